import { isOfKind, type KubeObject } from '../lib/kube.ts';
import { valueAt } from '../lib/paths.ts';
import { Kinds, typeNamedBy } from './kinds.ts';
import type { Provider } from './provider.ts';

/** The providers that a run knows, and through them every kind. */
export class Registry {
  readonly kinds: Kinds;

  constructor(readonly providers: readonly Provider[]) {
    this.kinds = new Kinds(providers.flatMap(({ kinds }) => kinds));
  }

  named(name: string): Provider | undefined {
    return this.providers.find((provider) => provider.name === name);
  }

  /** The provider whose cluster a Cluster's references describe. */
  ofCluster(cluster: KubeObject | undefined): Provider | undefined {
    const declares = (provider: Provider, field: string) => {
      const type = typeNamedBy(valueAt(cluster?.spec, [field]));
      return type !== undefined && provider.kinds.some((kind) => isOfKind(type, kind));
    };
    const candidates = this.providers.filter((provider) => declares(provider, 'infrastructureRef'));
    return candidates.find((provider) => declares(provider, 'controlPlaneRef')) ?? candidates[0];
  }

  /** The provider of one cluster's objects. */
  of(objects: readonly KubeObject[]): Provider | undefined {
    const infrastructure = this.kinds.find(objects, 'infrastructure');
    return (
      this.ofCluster(this.kinds.find(objects, 'cluster')) ??
      this.providers.find(({ kinds }) => infrastructure && kinds.some((kind) => isOfKind(infrastructure, kind)))
    );
  }
}
