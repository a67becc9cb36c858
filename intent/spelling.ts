import { CONTROL_PLANE_TAINT } from '../lib/cluster-api.ts';
import { memoized } from '../lib/collections.ts';
import type { Json, JsonObject } from '../lib/json.ts';
import { below, matchingPaths, removeAt, valueAt } from '../lib/paths.ts';
import { nonEmpty, unless } from '../lib/sparse.ts';
import { expandGroups, type Defaults } from './defaults.ts';
import type { Dialect } from './dialect.ts';
import { parseTaint, taintText } from './labels.ts';

/** By the pattern of a field: the one spelling of its value, or undefined where leaving it out means the same. */
export type Spellings = Readonly<Record<string, (value: Json, parent: JsonObject) => Json | undefined>>;

/** For the fields of a map whose defaults, when they are written out, would show in the objects. */
export function impliedBy(defaults: Defaults, map: string): Spellings {
  const entries = Object.entries(defaults).flatMap(([pattern, implied]) =>
    expandGroups(pattern).map((each) => [each, (value: Json) => unless(implied, value)] as const),
  );
  return Object.fromEntries(entries.filter(([pattern]) => pattern.startsWith(`${map}.`)));
}

const FILE: Spellings = {
  mode: (mode, { secret }) => (!secret && /^0?644$/.test(mode as string) ? undefined : mode),
  owner: (owner) => (owner === 'root' || owner === 'root:root' ? undefined : owner),
};

const isKubeadmTaint = (taint: string) => taintText(parseTaint(taint)) === CONTROL_PLANE_TAINT;

const COMMON: Spellings = {
  ...below('nodes.files.*', FILE),
  ...below('<group>.nodes.files.*', FILE),
  'api.oidc.usernameClaim': (claim) => unless('sub', claim),
  'controlPlane.taints': (taints) => (nonEmpty(taints as string[])?.every(isKubeadmTaint) ? undefined : taints),
};

const spellingsOf = memoized(({ parts }: Dialect) =>
  [COMMON, ...parts.map(({ spellings = {} }) => spellings)]
    .flatMap((table) => Object.entries(table))
    .flatMap(([pattern, respell]) => expandGroups(pattern).map((each) => [each, respell] as const)),
);

/** Rewrites a spec that the schema has passed, so that no hash depends on how a meaning was spelt. */
export function respell(spec: JsonObject, dialect: Dialect): void {
  for (const [pattern, spell] of spellingsOf(dialect)) {
    for (const path of matchingPaths(spec, pattern)) {
      const [parent, key] = [valueAt(spec, path.slice(0, -1)) as JsonObject, String(path.at(-1))];
      const value = spell(parent[key] ?? null, parent);
      if (value === undefined) removeAt(spec, path);
      else parent[key] = value;
    }
  }
}
