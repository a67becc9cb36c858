import { referenceFinder } from '../functions/kinds.ts';
import type { Size } from '../intent/schema/machines.ts';
import { AUTOSCALER, GROUP, LABEL } from '../lib/cluster-api.ts';
import { groupBy } from '../lib/collections.ts';
import { annotation, groupOf, markedCluster, specOf, titleOf, type KubeObject } from '../lib/kube.ts';
import { valueAt } from '../lib/paths.ts';
import { PROVIDERS } from '../providers/index.ts';
import type { Provider, Reference } from '../providers/provider.ts';

export const GROUP_KINDS = ['KubeadmControlPlane', 'MachineDeployment', 'MachinePool'];

/** One cluster's objects, before or after a change. */
export class Side {
  readonly #byTitle: Map<string, KubeObject>;
  readonly referencesOf: (object: KubeObject) => Reference[];

  constructor(
    readonly objects: readonly KubeObject[],
    readonly provider: Provider,
  ) {
    this.#byTitle = new Map(objects.map((object) => [titleOf(object), object]));
    this.referencesOf = referenceFinder(objects, provider);
  }

  find(kind: string, name: string): KubeObject | undefined {
    return this.#byTitle.get(`${kind}/${name}`);
  }

  /** The machine template of a group, or the provider's half of a MachinePool. */
  templateOf(owner: KubeObject): KubeObject | undefined {
    const [reference] = this.referencesOf(owner);
    return reference && this.find(reference.kind, reference.name);
  }

  /** The machines of a group, or of the MachinePool that an object is the provider's half of. */
  sizeOf(object: KubeObject): Size {
    if (!GROUP_KINDS.includes(object.kind)) {
      const pool = this.objects.find((each) => each.kind === 'MachinePool' && this.templateOf(each) === object);
      return pool ? this.sizeOf(pool) : 0;
    }
    const [min, max] = [annotation(object, AUTOSCALER.min), annotation(object, AUTOSCALER.max)];
    if (min !== undefined && max !== undefined) return { min: Number(min), max: Number(max) };
    const template = object.kind === 'MachinePool' ? this.templateOf(object) : undefined;
    return (
      (template && this.provider.updates.sizeOf?.(template)) ?? specOf<{ replicas?: number }>(object).replicas ?? 1
    );
  }
}

export function declaredCluster(object: KubeObject): string | undefined {
  const name =
    object.kind === 'Cluster'
      ? object.metadata.name
      : (valueAt(object.spec, ['clusterName']) ?? object.metadata.labels?.[LABEL.cluster]);
  return (
    markedCluster(object) ??
    (typeof name === 'string' ? `${object.metadata.namespace ?? 'default'}/${name}` : undefined)
  );
}

/** Sorts earlier manifests by cluster. Those that others wrote may say nothing of theirs, and are found by name. */
export class Earlier {
  readonly clusters: Map<string, KubeObject[]>;
  readonly #byName = new Map<string, KubeObject>();

  constructor(objects: readonly KubeObject[]) {
    // Other projects have a Cluster too.
    const relevant = objects.filter((object) => object.kind !== 'Cluster' || groupOf(object) === GROUP.core);
    this.clusters = groupBy(relevant, (object) => declaredCluster(object) ?? '');
    this.clusters.delete('');
    for (const object of relevant) this.#byName.set(`${object.metadata.namespace ?? ''}/${titleOf(object)}`, object);
  }

  #find(namespace: string, title: string): KubeObject | undefined {
    return this.#byName.get(`${namespace}/${title}`) ?? this.#byName.get(`/${title}`);
  }

  /** All that belongs to a cluster: what says so, what has the name of a new object, and what those refer to. */
  sideOf(id: string, next: readonly KubeObject[], provider?: Provider): Side | undefined {
    const [namespace = ''] = id.split('/');
    const found = new Set([
      ...(this.clusters.get(id) ?? []),
      ...next.flatMap((object) => this.#find(namespace, titleOf(object)) ?? []),
    ]);
    const infrastructure = valueAt([...found].find(({ kind }) => kind === 'Cluster')?.spec, [
      'infrastructureRef',
      'kind',
    ]);
    const chosen = PROVIDERS.find(({ infrastructureKind }) => infrastructureKind === infrastructure) ?? provider;
    if (!chosen) return undefined;
    const referencesOf = referenceFinder([...found, ...next], chosen);
    for (const object of found) {
      for (const { kind, name } of referencesOf(object)) {
        const target = this.#find(namespace, `${kind}/${name}`);
        if (target) found.add(target);
      }
    }
    return new Side([...found], chosen);
  }
}
