import type { Cluster } from '../intent/cluster.ts';
import type { Group, Placement } from '../intent/group.ts';
import type { Fields } from '../intent/schema/own-fields.ts';
import { LABEL, type ObjectRef } from '../lib/cluster-api.ts';
import { copy, type JsonObject } from '../lib/json.ts';
import { groupOf, MARK, type KubeObject, type Labels } from '../lib/kube.ts';
import type { Kind } from './kinds.ts';
import { writePlainFields } from './plain-fields.ts';

export interface ObjectOptions {
  /** The generated name, which an adopted one replaces. */
  name: string;
  group?: Group;
  zone?: string;
  labels?: Labels;
  annotations?: Record<string, string | undefined>;
}

/** The one way to make an object: marked, named, with its plain fields, and sharing no part with any other. */
export function newObject(cluster: Cluster, type: Kind, options: ObjectOptions, body: JsonObject): KubeObject {
  const { apiVersion, kind, clusterScoped } = type;
  const { name, group, zone, labels, annotations } = options;
  const metadata = {
    name: cluster.nameOf(type, name),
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
  const spec = type.fields ? writePlainFields(type.fields, body.spec, cluster, group) : body.spec;
  return copy({ apiVersion, kind, metadata, ...body, spec });
}

export function refTo(cluster: Cluster, type: Kind, generated: string): ObjectRef {
  return { apiGroup: groupOf(type), kind: type.kind, name: cluster.nameOf(type, generated) };
}

/** One template for the control plane, and one for each pool of single machines in each of its zones. */
export function machineTemplates<F extends Fields>(
  cluster: Cluster<F>,
  type: Kind,
  specFor: (placement: Placement<F>) => JsonObject,
): KubeObject[] {
  return cluster.groups
    .flatMap((group) => (group.hasTemplate ? group.placements : []))
    .map((placement) => newObject(cluster, type, placement, { spec: { template: { spec: specFor(placement) } } }));
}
