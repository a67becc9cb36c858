import { memoized } from '../lib/collections.ts';
import { isObject, type JsonObject } from '../lib/json.ts';
import { dotted, isAt, removeAt, withParents, type Path } from '../lib/paths.ts';
import { expandGroups } from './defaults.ts';
import { builtInAddons, honouredBy, type Dialect, type DialectPart } from './dialect.ts';
import { INPUT_RULES } from './input-rules.ts';
import { asPool } from './merge.ts';
import { SCHEMA_RULES, type Mistake } from './schema/issues.ts';
import { minorVersion, version } from './schema/formats.ts';
import { poolTypeShape } from './schema/machines.ts';
import { hasField, type Cut, type Schema } from './schema/kit.ts';
import { specSchema } from './schema/spec.ts';

// A provider's schema has only the fields that its parts list, so a field that none of them reads cannot be ignored.

/** The places of the keys that parts list or add. */
const FIELD_PLACES = [
  '*',
  'api.*',
  'network.*',
  'nodes.*',
  'zones.*.*',
  'addons.*.*',
  'bastion.*',
  '<group>.*',
  '<group>.nodes.*',
  '<group>.rollout.*',
  '<group>.healthCheck.*',
];

function cutFor({ parts, pools }: Dialect): Cut {
  const listed = new Set(parts.flatMap(honouredBy).flatMap(withParents));
  for (const section of ['api', 'network']) if (parts.some(({ fields }) => fields?.at(section))) listed.add(section);
  return (at, common) => {
    const own = parts.flatMap(({ fields }) => Object.entries(fields?.at(at) ?? {}));
    const honoured = Object.entries(common).filter(([key]) => listed.has(at ? `${at}.${key}` : key));
    const type = at === 'pools.*' && pools.length > 1 ? poolTypeShape(pools.map((part) => part.type)) : {};
    return Object.fromEntries([...Object.entries(type), ...own, ...honoured]) as typeof common;
  };
}

export const schemaOf = memoized((dialect: Dialect): Schema =>
  specSchema(cutFor(dialect), dialect.hasMinorVersions ? minorVersion : version),
);

function statedReason(path: Path, { parts }: Dialect): string | undefined {
  const reasons = parts.flatMap((part) => Object.entries({ ...part.reasons, ...part.fields?.reasons }));
  return reasons.find(([pattern]) => expandGroups(pattern).some((each) => isAt(path, each)))?.[1];
}

/** The part whose counterpart in another provider honours a common field. */
function partAtFault(path: Path, dialect: Dialect, owners: readonly Dialect[]): DialectPart | undefined {
  // A group's `nodes` has the fields of the cluster's.
  const shared = expandGroups('<group>.nodes.*').some((pattern) => isAt(path, pattern)) ? path.slice(-2) : path;
  const lists = (part?: DialectPart) => part && honouredBy(part).some((field) => isAt(shared, field));
  const role = Object.keys(dialect.roles).find((each) => owners.some(({ roles }) => lists(roles[each])));
  return role === undefined ? undefined : dialect.roles[role];
}

/** Why a provider lacks a field that `owners` have. Undefined for a key that means nothing anywhere. */
function refusal(path: Path, dialect: Dialect, owners: readonly Dialect[]): Mistake | undefined {
  const part = partAtFault(asPool(path), dialect, owners);
  const elsewhere = owners.length ? `it is for ${owners.map(({ title }) => title).join(' and ')}` : undefined;
  const reason =
    statedReason(asPool(path), dialect) ?? (part ? `its part ${part.title} does not honour it` : elsewhere);
  if (reason === undefined) return undefined;
  const message = `${dotted(path)} is not available on ${dialect.title}: ${reason}`;
  return { rule: INPUT_RULES.unavailable, path, part: 'key', message, fix: INPUT_RULES.unavailable.fix };
}

/** A key that another provider has is no misspelling, and deserves to be told so. */
export function explainUnknownKey(mistake: Mistake, dialect: Dialect, dialects: readonly Dialect[]): Mistake {
  const { path, rule } = mistake;
  if (rule !== SCHEMA_RULES.unknownKey) return mistake;
  // Below a field, a key may belong to another form of it, and then the keys of this form are the better answer.
  const isField = FIELD_PLACES.flatMap(expandGroups).some((pattern) => isAt(asPool(path), pattern));
  const owners = isField ? dialects.filter((other) => hasField(schemaOf(other), path)) : [];
  return refusal(path, dialect, owners) ?? mistake;
}

/** Any name can be an add-on's, so the schema cannot refuse a built-in one that no part installs. This removes them. */
export function takeForeignAddons(spec: JsonObject, dialect: Dialect, dialects: readonly Dialect[]): Mistake[] {
  return Object.keys(isObject(spec.addons) ? spec.addons : {}).flatMap((name) => {
    if (builtInAddons(dialect).includes(name)) return [];
    const owners = dialects.filter((other) => builtInAddons(other).includes(name));
    const mistake = refusal(['addons', name], dialect, owners);
    if (mistake) removeAt(spec, mistake.path);
    return mistake ?? [];
  });
}
