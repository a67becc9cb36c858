import type { JsonObject } from '../lib/json.ts';
import { dotted, isWithin, matchingPaths, removeAt, type Path } from '../lib/paths.ts';
import { nearest } from '../lib/wording.ts';
import { YAML_RULES } from '../lib/yaml/rules.ts';
import { eachScalar, toJson, type Node } from '../lib/yaml/tree.ts';
import { expandGroups } from './defaults.ts';
import type { Dialect } from './dialect.ts';
import { INPUT_RULES } from './input-rules.ts';
import { makeUnreadable } from './rules/run.ts';
import { findMistakes, SCHEMA_RULES, type Mistake } from './schema/issues.ts';
import type { Schema } from './schema/kit.ts';
import { specSchema } from './schema/spec.ts';

/** Where no schema says whether a value is text, so that only its quotes can. */
const UNTYPED = /^(?:addons\..*\.values\.|patches\[\d+\]\.(?:merge\.|json\[\d+\]\.value))/;
const FLAG = /(?:kubeletArgs|\.args)\./;

const schemas = new WeakMap<Dialect, Schema>();

export function schemaOf(dialect: Dialect): Schema {
  const schema = schemas.get(dialect) ?? specSchema(dialect.name, dialect.schemas());
  schemas.set(dialect, schema);
  return schema;
}

function unavailable(path: Path, { title }: Dialect, reason: string): Mistake {
  const message = `${dotted(path)} is not available on ${title}: ${reason}`;
  return { rule: INPUT_RULES.unavailable, path, part: 'key', message, fix: INPUT_RULES.unavailable.fix };
}

function takeUnavailable(spec: JsonObject, dialect: Dialect): Mistake[] {
  const mistakes: Mistake[] = [];
  for (const [pattern, reason] of Object.entries(dialect.unavailable)) {
    for (const path of expandGroups(pattern).flatMap((field) => matchingPaths(spec, field))) {
      mistakes.push(unavailable(path, dialect, reason));
      removeAt(spec, path);
    }
  }
  return mistakes;
}

/** A key that another provider has is no misspelling, and deserves to be told so. */
function blameProvider(mistake: Mistake, dialect: Dialect, dialects: readonly Dialect[]): Mistake {
  const { path, rule } = mistake;
  const isIn = (pattern: string) => isWithin(path, pattern) && path.length === pattern.split('.').length;
  const part = isIn('zones.*.*') ? 'zone' : isIn('pools.*.*') || isIn('controlPlane.*') ? 'machine' : undefined;
  if (rule !== SCHEMA_RULES.unknownKey || !part) return mistake;
  const owners = dialects.filter((other) => Object.hasOwn(other.schemas()[part], String(path.at(-1))));
  return owners.length
    ? unavailable(path, dialect, `it is for ${owners.map(({ title }) => title).join(' and ')}`)
    : mistake;
}

function findAmbiguities(spec: Node): Mistake[] {
  const mistakes: Mistake[] = [];
  eachScalar(spec, ({ ambiguous, value }, path) => {
    if (ambiguous === undefined) return;
    const field = dotted(path);
    const isNumber = typeof value === 'number';
    if (!UNTYPED.test(field) && !(isNumber && (FLAG.test(field) || /^[-+]?0\d/.test(ambiguous)))) return;
    const reading = /^[a-z]/i.test(ambiguous) ? 'true or false' : 'the plain number';
    const message = `${field} is ${ambiguous} without quotes, which YAML readers take in different ways`;
    mistakes.push({
      rule: YAML_RULES.ambiguous,
      path,
      message,
      fix: `write "${ambiguous}" for text, or else ${reading}`,
    });
  });
  return mistakes;
}

export interface CheckedSpec {
  /** With each refused value made unreadable. */
  spec: JsonObject;
  mistakes: Mistake[];
}

export function checkSpec(node: Node, dialect: Dialect, dialects: readonly Dialect[]): CheckedSpec {
  const spec = toJson(node) as JsonObject;
  const taken = takeUnavailable(spec, dialect);
  const found = findMistakes(schemaOf(dialect), spec, node, 'spec').map((m) => blameProvider(m, dialect, dialects));
  const places = new Set([...taken, ...found].map(({ path }) => dotted(path)));
  const mistakes = [...found, ...findAmbiguities(node).filter(({ path }) => !places.has(dotted(path)))];

  const isStray = ({ rule }: Mistake) => rule === SCHEMA_RULES.unknownKey || rule === INPUT_RULES.unavailable;
  for (const { path } of mistakes.filter(isStray)) removeAt(spec, path);
  for (const mistake of mistakes) {
    const { path, meant } = mistake;
    if (!isStray(mistake)) makeUnreadable(spec, path);
    else if (meant) makeUnreadable(spec, [...path.slice(0, -1), meant]);
  }
  return { spec, mistakes: [...taken, ...mistakes] };
}

/** The providers that a spec names. One that is misspelt counts if there is no other, and its schema will say so. */
export function dialectsNamed<D extends Dialect>(spec: Node, dialects: readonly D[]): D[] {
  const keys = spec.type === 'map' ? [...spec.entries.keys()] : [];
  const named = dialects.filter(({ name }) => keys.includes(name));
  return named.length ? named : dialects.filter(({ name }) => nearest(name, keys, name.length > 4 ? 2 : 1));
}

/** What is wrong with a part of a spec on the provider that suits it best. */
export function checkFragment(node: Node, dialects: readonly Dialect[]): Mistake[] {
  const named = dialectsNamed(node, dialects);
  let best: Mistake[] | undefined;
  for (const dialect of named.length ? named : dialects) {
    const mistakes = checkSpec(node, dialect, dialects).mistakes.filter(({ rule }) => rule !== SCHEMA_RULES.missing);
    if (!best || mistakes.length < best.length) best = mistakes;
    if (best.length === 0) break;
  }
  return best ?? [];
}
