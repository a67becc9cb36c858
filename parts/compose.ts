import type { Provider, Roles } from '../contract/provider.ts';
import type { Defaults } from '../intent/defaults.ts';
import { defaultsOf } from '../intent/dialect.ts';
import { toList } from '../lib/collections.ts';
import { addonsPart } from './addons/index.ts';
import { usersAddon } from './addons/manifests.ts';
import { clusterPart } from './cluster/index.ts';
import { objectsPart } from './objects/index.ts';

export interface Combination extends Omit<Roles, 'pools'>, Pick<Provider, 'name' | 'title' | 'scaffold' | 'pools'> {}

export function compose({ name, title, scaffold, pools, ...others }: Combination): Provider {
  const { infrastructure, bootstrap, controlPlane } = others;
  // The order of their objects, and of the commands that they add to a machine. One part may have two roles.
  const parts = [
    ...new Set([clusterPart, infrastructure, ...toList(bootstrap), controlPlane, ...pools, addonsPart, objectsPart]),
  ];
  const builtIn = new Map(parts.flatMap(({ addons = [] }) => addons.map((addon) => [addon.name, addon] as const)));
  let defaults: Defaults | undefined;
  return {
    name,
    title,
    scaffold,
    parts,
    roles: { ...others, pools: pools[0] },
    pools,
    hasMinorVersions: controlPlane.hasMinorVersions,
    hasUrlAsHost: controlPlane.hasUrlAsHost,
    kinds: parts.flatMap(({ kinds }) => kinds),
    machines: infrastructure.machines,
    isDefaultZone: infrastructure.isDefaultZone,
    addon: (key) => builtIn.get(key) ?? usersAddon(key),
    get defaults() {
      return (defaults ??= Object.fromEntries(parts.flatMap((part) => Object.entries(defaultsOf(part)))));
    },
  };
}
