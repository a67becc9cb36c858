import { sortedSet } from '../../lib/collections.ts';
import type { JsonObject } from '../../lib/json.ts';
import { nonEmpty, shared } from '../../lib/sparse.ts';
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

/** By itself the controller asks for amphora and round robin, and OVN has neither. */
export function balancerChoice({ settings: { loadBalancer } }: OpenStackCluster): JsonObject {
  return { 'lb-provider': loadBalancer, 'lb-method': loadBalancer === 'ovn' ? 'SOURCE_IP_PORT' : undefined };
}

export function cloudConfigSections(cluster: OpenStackCluster): JsonObject {
  const { externalNetwork } = cluster.settings;
  return {
    networking: cluster.has('nodeAddress') && groupWithFurtherNetworks(cluster) ? addressChoice(cluster) : undefined,
    loadBalancer: nonEmpty({
      'floating-network-id': externalNetwork && isUuid(externalNetwork) ? externalNetwork : undefined,
      ...(cluster.has('serviceBalancers') && balancerChoice(cluster)),
    }),
  };
}
