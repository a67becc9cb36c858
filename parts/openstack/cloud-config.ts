import { sortedSet } from '../../lib/collections.ts';
import type { JsonObject } from '../../lib/json.ts';
import { valueAt } from '../../lib/paths.ts';
import { nonEmpty, shared } from '../../lib/sparse.ts';
import { kubeletOf } from '../flags/command-line.ts';
import { attachmentOf } from './layout.ts';
import type { OpenStackCluster, OpenStackGroup } from './schema.ts';
import { isUuid } from './types.ts';

// What the cloud controller's cloud.conf says beside its login.

/** The provider's name for a network that it creates, and the start of the names of all else that it makes. */
export const resourceName = ({ namespace, name }: OpenStackCluster): string =>
  `k8s-clusterapi-cluster-${namespace}-${name}`;

export const groupWithFurtherNetworks = ({ groups }: OpenStackCluster): OpenStackGroup | undefined =>
  groups.find(({ spec }) => spec.networks?.length);

/**
 * The controller lists a node's addresses in Neutron's order, and the first becomes its InternalIP. It takes one network
 * by name, or ranges to put first. Undefined where the intent has neither.
 */
export function addressChoice(cluster: OpenStackCluster): JsonObject | undefined {
  const zones = cluster.zoneNames.length ? cluster.zoneNames : [undefined];
  const network = shared(zones.map((zone) => attachmentOf(cluster, zone).network ?? resourceName(cluster)));
  if (network !== undefined && !isUuid(network)) return { 'internal-network-name': network };
  const ranges = zones.flatMap((zone) => cluster.zone(zone).cidr ?? []);
  return ranges.length === zones.length ? { 'address-sort-order': sortedSet(ranges).join() } : undefined;
}

/** Whether the user's values set one of these keys, and so have decided the matter. */
export function setsOwn(cluster: OpenStackCluster, section: string, ...keys: string[]): boolean {
  const { values } = cluster.addon('cloudController') ?? {};
  return keys.some((key) => valueAt(values, ['cloudConfig', section, key]) !== undefined);
}

/** Whether nothing of the user's says which address a node has. */
export function leavesAddressOpen(cluster: OpenStackCluster): boolean {
  return (
    !setsOwn(cluster, 'networking', 'internal-network-name', 'address-sort-order') &&
    !cluster.groups.some((group) => kubeletOf(group).has('node-ip'))
  );
}

/**
 * By itself the controller asks for amphora and round robin, and OVN has neither. OVN also keeps a client's address,
 * which the provider's rules for NodePorts do not admit.
 */
function balancerChoice({ settings: { loadBalancer } }: OpenStackCluster): JsonObject {
  const forOvn = { 'lb-method': 'SOURCE_IP_PORT', 'manage-security-groups': true };
  return { 'lb-provider': loadBalancer, ...(loadBalancer === 'ovn' && forOvn) };
}

export function cloudConfigSections(cluster: OpenStackCluster): JsonObject {
  const { externalNetwork } = cluster.settings;
  const choosesAddress = cluster.has('nodeAddress') && groupWithFurtherNetworks(cluster) && leavesAddressOpen(cluster);
  const choosesBalancer = cluster.has('serviceBalancers') && !setsOwn(cluster, 'loadBalancer', 'lb-provider');
  return {
    networking: choosesAddress ? addressChoice(cluster) : undefined,
    loadBalancer: nonEmpty({
      'floating-network-id': externalNetwork && isUuid(externalNetwork) ? externalNetwork : undefined,
      ...(choosesBalancer && balancerChoice(cluster)),
    }),
  };
}
