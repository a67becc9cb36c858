import { own } from '../lib/collections.ts';
import type { Json, JsonObject } from '../lib/json.ts';
import type { KubeObject } from '../lib/kube.ts';
import type { Provider } from '../providers/provider.ts';
import type { FieldChange, KindUpdates } from '../providers/updates.ts';
import { COMMON_UPDATES } from './common-updates.ts';
import { diffSpecs } from './diff.ts';

export function updatesFor(kind: string, provider: Provider): KindUpdates {
  return own(provider.updates.kinds, kind) ?? own(COMMON_UPDATES, kind) ?? { rules: [] };
}

/** All of an object but its type, metadata and status. */
export function bodyOf(object: KubeObject): JsonObject {
  const body: JsonObject = { ...object };
  for (const field of ['apiVersion', 'kind', 'metadata', 'status']) Reflect.deleteProperty(body, field);
  return body;
}

/** The spec, or for a kind without one, such as a Role, what stands in its place. */
export function contentOf(object: KubeObject): Json {
  return object.spec ?? bodyOf(object);
}

/** Whether an object was read from an API server. */
export function isLive(object: KubeObject): boolean {
  return (
    'status' in object ||
    ['uid', 'resourceVersion', 'generation', 'managedFields'].some((field) => field in object.metadata)
  );
}

export function compareObjects(
  old: KubeObject,
  next: KubeObject,
  table: KindUpdates,
): { before: KubeObject; after: KubeObject; changes: FieldChange[] } {
  const [before, after] = [table.normalize?.(old) ?? old, table.normalize?.(next) ?? next];
  return {
    before,
    after,
    changes: diffSpecs(contentOf(before), contentOf(after), {
      defaulted: table.defaulted,
      written: table.written?.(before, after),
    }),
  };
}
