import { annotation, specOf, type KubeObject } from '../../lib/kube.ts';
import type { Tier } from './layout.ts';
import { isExistingVpc, SUBNET_ZONES, type ClusterSpec } from './types.ts';

export interface ListedSubnet {
  zone: string;
  tier: Tier;
  /** Its id in an existing VPC, and else its range. */
  address: string;
}

/** The subnets of an AWSCluster whose zones can be told, from our annotation or from what the controller wrote. */
export function listedSubnets(cluster: KubeObject): ListedSubnet[] {
  const spec = specOf<ClusterSpec>(cluster);
  const recorded = [...(annotation(cluster, SUBNET_ZONES) ?? '').matchAll(/([^=,]+)=([^/]+)\/(private|public)/g)];
  if (recorded.length)
    return recorded.map(([, address = '', zone = '', tier]) => ({ zone, tier: tier as Tier, address }));
  return (spec.network?.subnets ?? []).flatMap(
    ({ id, availabilityZone: zone, cidrBlock, isPublic }): ListedSubnet[] => {
      const address = isExistingVpc(spec) ? id : cidrBlock;
      return zone && address ? [{ zone, tier: isPublic ? 'public' : 'private', address }] : [];
    },
  );
}
