import { memoized } from '../lib/collections.ts';
import { isObject, type Json, type JsonObject } from '../lib/json.ts';
import type { KubeObject } from '../lib/kube.ts';
import { dotted, valueAt, type Path } from '../lib/paths.ts';
import { someOf, struct, TEXT, textMap, type Shaped } from '../lib/shape.ts';
import type { Kinds } from './kinds.ts';

// Manifests that others wrote, or that a server returned, on their way to the parts' readers.

/** The API server drops them too. */
export function withoutNulls<T extends Json>(value: T): T {
  if (Array.isArray(value)) return value.map(withoutNulls) as T;
  if (!isObject(value)) return value;
  const result: JsonObject = {};
  for (const [key, member] of Object.entries(value)) {
    if (member !== null && member !== undefined && key !== '__proto__') result[key] = withoutNulls(member);
  }
  return result as T;
}

const shapeOf = memoized((spec: () => Shaped) =>
  struct({ metadata: someOf({ namespace: TEXT, labels: textMap(), annotations: textMap() }), spec: spec() }, {}),
);

const ANY_SPEC = () => someOf({});

/**
 * The first field of an object that is not as its kind promises, which no API server would have taken. An API version
 * that capifold does not read is held only to having a map as its spec.
 */
export function faultIn(given: KubeObject, kinds: Kinds): { path: Path; message: string } | undefined {
  const kind = kinds.of(given);
  if (!kind) return undefined;
  const object = given.apiVersion !== kind.apiVersion && isObject(given.spec ?? {}) ? kinds.converted(given) : given;
  const shape = (object.apiVersion === kind.apiVersion && kind.shape) || ANY_SPEC;
  const [issue] = shapeOf(shape).safeParse({ spec: {}, ...object }).error?.issues ?? [];
  if (!issue) return undefined;
  const path = issue.path as (string | number)[];
  const found = valueAt(object, path);
  // The value is not repeated, since it may be a credential.
  return { path, message: `${dotted(path)} ${found === undefined ? 'is missing' : `must be ${issue.message}`}` };
}
