import { isOfKind, type KubeObject } from '../lib/kube.ts';
import { valueAt } from '../lib/paths.ts';
import { Kinds } from './kinds.ts';
import { declares, type Provider } from './provider.ts';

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
    const isNamedIn = (field: string) => (provider: Provider) => declares(provider, valueAt(cluster?.spec, [field]));
    const candidates = this.providers.filter(isNamedIn('infrastructureRef'));
    return candidates.find(isNamedIn('controlPlaneRef')) ?? candidates[0];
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
