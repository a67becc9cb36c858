import { harmsOf, type Review } from '../../contract/review.ts';
import { sortedSet } from '../../lib/collections.ts';
import { specOf, type KubeObject } from '../../lib/kube.ts';
import { AWS_CLUSTER } from './kinds.ts';
import { listedSubnets, type ListedSubnet } from './listed-subnets.ts';
import { isExistingVpc, type ClusterSpec } from './types.ts';
import { isEdge } from './zones.ts';

// In an existing VPC, the control plane's zones are those of the load balancer's subnets.

function balancerSubnets(cluster: KubeObject): ListedSubnet[] {
  const { scheme, subnets: named } = specOf<ClusterSpec>(cluster).controlPlaneLoadBalancer ?? {};
  const wanted = scheme === 'internal' ? 'private' : 'public';
  return listedSubnets(cluster).filter(({ address, zone, tier }) =>
    named?.length ? named.includes(address) : tier === wanted && !isEdge(zone),
  );
}

function swappedSubnets(old: KubeObject, next: KubeObject): string | undefined {
  const [from, to] = [balancerSubnets(old), balancerSubnets(next)];
  const only = (these: ListedSubnet[], others: ListedSubnet[]) =>
    these.flatMap(({ address, zone }) =>
      others.some((each) => each.address === address) ? [] : `${address} (${zone})`,
    );
  const [gone, added] = [only(from, to), only(to, from)];
  if (from.length !== to.length || added.length === 0) return undefined;
  return `load balancer subnet ${gone.join(', ')} → ${added.join(', ')} is ignored (the controller compares only their number; change controlPlane.zones in two commits, one that adds a zone and one that drops a zone)`;
}

function droppedZones(old: KubeObject, next: KubeObject): string | undefined {
  const kept = new Set(listedSubnets(next).flatMap(({ zone, tier }) => (tier === 'private' ? zone : [])));
  const dropped = sortedSet(balancerSubnets(old).map(({ zone }) => zone)).filter((zone) => !kept.has(zone));
  if (dropped.length === 0) return undefined;
  return `${dropped.join(', ')} stays a failure domain of the control plane (a later rollout stalls there; take it out of controlPlane.zones in one commit, and out of zones in the next)`;
}

export const REVIEWS: Review[] = [
  harmsOf(AWS_CLUSTER, ({ old, next }) =>
    old && [old, next].every((each) => isExistingVpc(specOf<ClusterSpec>(each)))
      ? [swappedSubnets(old, next), droppedZones(old, next)]
      : [],
  ),
];
