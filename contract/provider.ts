import type { Cluster } from '../intent/cluster.ts';
import type { Dialect } from '../intent/dialect.ts';
import type { Fields } from '../intent/schema/spec.ts';
import type { JsonObject } from '../lib/json.ts';
import type { KubeObject } from '../lib/kube.ts';
import type { ScaffoldData } from '../templates/index.js';
import type { Draft, Existing } from './importing.ts';
import type { Kind, Role } from './kinds.ts';

export interface Chart {
  repo: string;
  chart: string;
  namespace: string;
  values: JsonObject;
  /** A resource-set Secret to deliver with it. */
  resourceSet?: string;
}

export interface Prerequisite {
  category:
    'provider' | 'feature-gate' | 'policy' | 'namespace' | 'secret' | 'identity' | 'iam' | 'cloud' | 'image' | 'add-on';
  text: string;
  command?: string;
}

export interface Subnet {
  label: string;
  /** The label of its gateway. */
  gateway?: string;
  public?: boolean;
}

/** What `diagram` draws and `list` sums up. */
export interface Topology {
  network: string;
  /** The range of the machines' addresses, where the intent has it. */
  range?: string;
  endpoint: string;
  /** With `undefined` for the machines that have no zone. */
  zone(name: string | undefined): { note?: string; subnets: Subnet[] };
}

/** All that one provider means. A new one is a folder that implements this, and a line in index.ts. */
export interface Provider<F extends Fields = Fields> extends Dialect<F> {
  kinds: readonly Kind[];
  objects(cluster: Cluster<F>): KubeObject[];
  /** A Machine's `failureDomain`, if not the name of its zone. */
  failureDomain?(cluster: Cluster<F>, zone: string): string;
  chart?(cluster: Cluster<F>, addon: 'cloudController' | 'csi'): Chart;
  /** What must still hold after patches and foreign functions. */
  verify?(objects: readonly KubeObject[], report: (object: KubeObject, message: string) => void): void;
  /** The admission policy, among those under kustomize/, without which these objects do not work. */
  policy?(objects: readonly KubeObject[]): string | undefined;
  prerequisites(objects: readonly KubeObject[]): Prerequisite[];
  topology(cluster: Cluster<F>): Topology;
  /** Control planes that belong to the provider and that capifold does not build, with what people call them. */
  notImported?: Readonly<Record<string, string>>;
  draft(existing: Existing): Draft;
  scaffold(data: ScaffoldData): string;
}

/** A provider's kind in one of these roles. */
export function kindIn({ name, kinds }: Pick<Provider, 'name' | 'kinds'>, ...roles: Role[]): Kind {
  const kind = kinds.find(({ role }) => roles.includes(role));
  if (!kind) throw new Error(`no part of ${name} declares a kind with the role ${roles.join(' or ')}`);
  return kind;
}
