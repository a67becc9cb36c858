import type { core } from 'zod/mini';
import { own } from '../../lib/collections.ts';
import type { RuleInfo } from '../../lib/diagnostics.ts';
import type { Json } from '../../lib/json.ts';
import { dotted, valueAt, type Path } from '../../lib/paths.ts';
import { chooseFrom, hiddenCharacter, listed, nearest, show } from '../../lib/wording.ts';
import { nodeAt, type Node } from '../../lib/yaml/tree.ts';
import type { Problem, Schema } from './kit.ts';

export const SCHEMA_RULES = {
  unknownKey: {
    id: 'unknown-key',
    why: 'A key that capifold does not know would be ignored, and a default would apply in its place.',
    fix: 'correct or remove the key',
  },
  missing: { id: 'field-missing', why: 'A required field is absent.', fix: 'add it here or in a profile' },
  invalid: {
    id: 'value-invalid',
    why: 'A value has the wrong type, format or size.',
    fix: 'correct the value; docs/intent.md lists every field',
  },
} satisfies Record<string, RuleInfo>;

export interface Mistake {
  rule: RuleInfo;
  path: Path;
  part?: 'key';
  message: string;
  fix: string;
  /** For an unknown key, the one that was probably meant. */
  meant?: string;
}

type Issue = core.$ZodIssue;

/** A union reports on all its forms. The one whose type the value has is the one that the user meant. */
function flatten(issue: Issue, above: Path): (Issue & { path: Path })[] {
  const path = [...above, ...issue.path] as (string | number)[];
  if (issue.code !== 'invalid_union') return [{ ...issue, path }];
  const isOfAnotherType = (inner: Issue) =>
    inner.path.length === 0 && (inner.code === 'invalid_type' || inner.message === 'false');
  const meant = issue.errors.find((issues) => !issues.some(isOfAnotherType));
  return meant ? meant.flatMap((inner) => flatten(inner, path)) : [{ ...issue, path }];
}

function fixFor(issue: Issue, value: Json, typed: string): string {
  const expected = issue.message;
  const stated = issue.code === 'custom' ? (issue.params as Problem | undefined)?.fix : undefined;
  if (typeof value === 'string' && hiddenCharacter(value)) return 'type the value again, without that character';
  if (stated) return stated;
  if (issue.code === 'invalid_value') return chooseFrom(typed, issue.values.map(String));
  if (typeof value === 'number' && expected.includes('unit'))
    return `add the unit, as in ${typed}${expected.includes('Gi') ? 'Gi' : 's'}`;
  if (expected.includes('true') && typeof value === 'string') return `write ${String(/^(?:y|on|true)/i.test(value))}`;
  if (expected.includes('whole number') && typeof value === 'string' && /^\d+$/.test(value)) return 'remove the quotes';
  if (expected === 'a list' && typeof value === 'string')
    return 'put it in brackets, or on a line that starts with a dash';
  const wantsText = issue.code === 'invalid_type' && issue.expected === 'string';
  if (wantsText && typeof value !== 'object' && !expected.includes('unit')) {
    return `write "${typed}${expected.includes('three numbers') && /^\d+\.\d+$/.test(typed) ? '.0' : ''}", in quotes`;
  }
  return `write ${expected}`;
}

/** Our keys, by what Cluster API, its providers and eksctl call them. */
const OTHERS_WORDS: Readonly<Record<string, string[]>> = {
  machine: ['instanceType', 'flavor'],
  replicas: ['desiredCapacity', 'desiredSize'],
  disk: ['volumeSize', 'diskSize', 'rootVolume'],
  image: ['ami'],
  os: ['amiFamily', 'amiType'],
  zones: ['availabilityZones', 'failureDomains'],
  pools: ['nodeGroups', 'managedNodeGroups', 'machineDeployments'],
  irsa: ['withOIDC', 'associateOIDCProvider'],
};

function unknownKey(path: Path, key: string, known: string[], field: string): Mistake {
  const meant =
    known.find((word) => own(OTHERS_WORDS, word)?.includes(key)) ??
    nearest(key, known) ??
    known.find((word) => key.length > 3 && word.toLowerCase().includes(key.toLowerCase()));
  const hidden = hiddenCharacter(key);
  const message = `unknown key ${show(key)} in ${field}${hidden ? `, which holds ${hidden}` : ''}`;
  return {
    rule: SCHEMA_RULES.unknownKey,
    path: [...path, key],
    part: 'key',
    message: meant ? `${message}; did you mean ${meant}?` : message,
    fix: meant ? `rename it to ${meant}` : `remove it, or use one of ${listed(known, 40)}`,
    meant,
  };
}

function explain(issue: Issue & { path: Path }, root: Json, node: Node, name: string): Mistake[] {
  const path: Path = issue.path;
  const fieldOf = (at: Path) => dotted(at) || name;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => unknownKey(path, key, issue.message.split(','), fieldOf(path)));
  }
  const key = String(path.at(-1));
  if (issue.code === 'invalid_key') {
    const expected = issue.issues[0]?.message ?? 'text';
    const hidden = hiddenCharacter(key);
    const message = `a key of ${fieldOf(path.slice(0, -1))} must be ${expected}, not ${show(key)}${hidden ? `, which holds ${hidden}` : ''}`;
    return [{ rule: SCHEMA_RULES.invalid, path, part: 'key', message, fix: `rename it to ${expected}` }];
  }
  const value = valueAt(root, path);
  if (value === undefined) {
    return [
      { rule: SCHEMA_RULES.missing, path, message: `${fieldOf(path)} is missing`, fix: `add ${key}: ${issue.message}` },
    ];
  }
  const source = nodeAt(node, path);
  const typed =
    (source?.type === 'scalar' && (source.ambiguous ?? source.padded)) ||
    (typeof value === 'string' ? value : show(value));
  const hidden = typeof value === 'string' ? hiddenCharacter(value) : undefined;
  const found = typeof value === 'number' ? `the number ${typed}` : show(value);
  const message = `${fieldOf(path)} must be ${issue.message}, not ${found}${hidden ? `, which holds ${hidden}` : ''}`;
  return [{ rule: SCHEMA_RULES.invalid, path, message, fix: fixFor(issue, value, typed) }];
}

/** Everything that is wrong with a value, once for each place. `name` is what to call the value itself. */
export function findMistakes(schema: Schema, value: Json, node: Node, name: string): Mistake[] {
  const { error } = schema.safeParse(value);
  if (!error) return [];
  const all = error.issues.flatMap((issue) => flatten(issue, [])).flatMap((issue) => explain(issue, value, node, name));
  // A misspelt key is one mistake, not also a missing one.
  const taken = new Set(
    all.flatMap(({ path, meant }) =>
      meant && valueAt(value, [...path.slice(0, -1), meant]) === undefined
        ? [dotted([...path.slice(0, -1), meant])]
        : [],
    ),
  );
  return all.filter(({ path }) => !taken.has(dotted(path)) && taken.add(dotted(path)));
}
