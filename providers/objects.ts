import type { Cluster } from '../intent/cluster.ts';
import type { Group } from '../intent/group.ts';
import { LABEL, type ObjectRef } from '../lib/cluster-api.ts';
import { copy, isObject, type Json, type JsonObject } from '../lib/json.ts';
import { MARK, type KubeObject, type Labels } from '../lib/kube.ts';
import { valueAt, type Path } from '../lib/paths.ts';
import type { Reference } from './provider.ts';

export interface ObjectOptions {
  apiVersion: string;
  kind: string;
  /** The generated name, which an adopted one replaces. */
  name: string;
  group?: Group;
  zone?: string;
  clusterScoped?: boolean;
  labels?: Labels;
  annotations?: Record<string, string | undefined>;
}

/** The one way to make an object: marked, named, and sharing no part with any other. */
export function newObject(cluster: Cluster, options: ObjectOptions, body: JsonObject): KubeObject {
  const { apiVersion, kind, name, group, zone, clusterScoped, labels, annotations } = options;
  const metadata = {
    name: cluster.nameOf(kind, name),
    namespace: clusterScoped ? undefined : cluster.namespace,
    labels: { [LABEL.cluster]: cluster.name, ...labels },
    annotations: {
      [MARK.cluster]: cluster.name,
      [MARK.namespace]: clusterScoped ? cluster.namespace : undefined,
      [MARK.pool]: group?.pool,
      [MARK.zone]: zone,
      ...annotations,
    } as Labels,
  };
  return copy({ apiVersion, kind, metadata, ...body });
}

export function refTo(cluster: Cluster, apiGroup: string, kind: string, generated: string): ObjectRef {
  return { apiGroup, kind, name: cluster.nameOf(kind, generated) };
}

/** The reference at a path of an object, if there is one. */
export function referenceAt(object: KubeObject, path: Path, kind: string): Reference[] {
  const holder = valueAt(object, path.slice(0, -1)) as Record<string, Json> | undefined;
  const key = String(path.at(-1));
  const name = holder?.[key];
  return holder && typeof name === 'string' ? [{ kind, name, rename: (next) => void (holder[key] = next) }] : [];
}

/** A reference that names its target's kind itself. */
export function objectReferenceAt(object: KubeObject, path: Path): Reference[] {
  const ref = valueAt(object, path);
  return isObject(ref) && typeof ref.kind === 'string' ? referenceAt(object, [...path, 'name'], ref.kind) : [];
}
