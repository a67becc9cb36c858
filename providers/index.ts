import type { KubeObject } from '../lib/kube.ts';
import { aws } from './aws/index.ts';
import { openstack } from './openstack/index.ts';
import type { Provider } from './provider.ts';
import { rosa } from './rosa/index.ts';
import { vsphere } from './vsphere/index.ts';

export const PROVIDERS: readonly Provider[] = [openstack, aws, rosa, vsphere];

export function providerNamed(name: string): Provider | undefined {
  return PROVIDERS.find((provider) => provider.name === name);
}

/** The provider of one cluster's objects. */
export function providerOf(objects: readonly KubeObject[]): Provider | undefined {
  return PROVIDERS.find(({ kinds }) => objects.some(({ kind }) => Object.hasOwn(kinds, kind)));
}
