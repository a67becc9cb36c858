import { ineffective, type Edit, type Review, type Verdict } from '../../contract/review.ts';
import { boundsOf } from '../../intent/group.ts';
import { GROUP } from '../../lib/cluster-api.ts';
import { sortedSet } from '../../lib/collections.ts';
import { groupOf, specOf, type KubeObject } from '../../lib/kube.ts';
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
  return `load balancer subnet ${gone.join(', ')} → ${added.join(', ')} is ignored (the controller compares only their number; change controlPlane.zones in two commits, one that adds a zone and one that drops one, or for another subnet in the same zone the other way round)`;
}

function droppedZones(old: KubeObject, next: KubeObject): string | undefined {
  const kept = new Set(listedSubnets(next).flatMap(({ zone, tier }) => (tier === 'private' ? zone : [])));
  const dropped = sortedSet(balancerSubnets(old).map(({ zone }) => zone)).filter((zone) => !kept.has(zone));
  if (dropped.length === 0) return undefined;
  return `${dropped.join(', ')} stays a failure domain of the control plane (a later rollout stalls there; take it out of controlPlane.zones in one commit, and out of zones in the next)`;
}

/** The load balancer leaves a zone at once, and no machine moves for that. */
function leftZones(old: KubeObject, { next, after }: Edit): Verdict[] {
  const [from, to] = [old, next].map((each) => balancerSubnets(each).map(({ zone }) => zone)) as [string[], string[]];
  const left = from.filter((zone) => !to.includes(zone));
  if (left.length === 0 || from.length === to.length) return [];
  const controlPlane = after.objects.find((object) => groupOf(object) === GROUP.controlPlane);
  const size = controlPlane ? boundsOf(after.sizeOf(controlPlane)).max : 0;
  const mayBeAll = size <= left.length || left.length === from.length;
  const way = mayBeAll
    ? 'which may be all of it; first spread the control plane over a zone that stays'
    : 'until controlPlane.rollout.after replaces it';
  const cause = `a control-plane machine in ${left.join(', ')} is cut off from the load balancer, ${way}`;
  return [{ effect: mayBeAll ? 'ineffective' : 'in-place', causes: [cause] }];
}

function inExistingVpc(edit: Edit): Verdict[] {
  const { old, next, verdicts } = edit;
  if (!old || ![old, next].every((each) => isExistingVpc(specOf<ClusterSpec>(each)))) return verdicts;
  return [...verdicts, ...ineffective([swappedSubnets(old, next), droppedZones(old, next)]), ...leftZones(old, edit)];
}

export const REVIEWS: Review[] = [{ of: AWS_CLUSTER, revise: inExistingVpc }];
