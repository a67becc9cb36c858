import { ineffective, type Edit, type Review, type Verdict } from '../../contract/review.ts';
import { boundsOf } from '../../intent/group.ts';
import { versionOf } from '../../lib/cluster-api.ts';
import { findObject } from '../../lib/kube.ts';
import { minorOf, minorsAhead } from '../../lib/versions.ts';
import { launchTemplateIn } from '../launch-templates/kinds.ts';
import { launchReviews } from '../launch-templates/reviews.ts';
import { controlPlaneVersion, MACHINE_POOL, NEW_VERSION } from '../machines/kinds.ts';
import { IS_FROZEN, NODE_GROUP } from './kinds.ts';

/** That moves nearly every field, and one cause says it better. */
function launchTemplateSwitch({ old, next, verdicts }: Edit): Verdict[] {
  const has = launchTemplateIn(next) !== undefined;
  if (!old || has === (launchTemplateIn(old) !== undefined)) return verdicts;
  const cause = has
    ? `it would get a launch template, which an image, a node setup, security groups and disk options need (${IS_FROZEN})`
    : 'it would lose its launch template (a node group cannot; set launchTemplate: true)';
  return [{ effect: 'refused', causes: [cause] }];
}

/** The provider sends the present size along with the new bounds, and EKS refuses a size outside them. */
function newBounds({ old, next, before, after, verdicts }: Edit): Verdict[] {
  const to = after.sizeOf(next);
  if (!old || typeof to === 'number') return verdicts;
  const from = boundsOf(before.sizeOf(old));
  if (from.min >= to.min && from.max <= to.max) return verdicts;
  const isSure = from.max < to.min || from.min > to.max;
  const cause = `EKS refuses bounds that exclude the group's present size, and then takes no other change of the group; set a fixed size within the new range in one commit, and the range in the next`;
  return [
    ...verdicts.map((verdict) => (verdict.isResize ? { ...verdict, machines: 0 } : verdict)),
    { effect: isSure ? 'ineffective' : 'in-place', causes: [cause] },
  ];
}

function ownVersion({ old, next, after, verdicts }: Edit): Verdict[] {
  const group = findObject(after.targetsOf(next), NODE_GROUP);
  const [from, to, ofCluster] = [versionOf(old), versionOf(next), controlPlaneVersion(after)];
  if (!group || launchTemplateIn(group) || !to) return verdicts;
  // The provider only ever moves a group to a later minor release.
  if (old) return from && minorsAhead(to, from) <= 0 ? verdicts.filter(({ rule }) => rule !== NEW_VERSION) : verdicts;
  const isBehind = ofCluster !== undefined && minorsAhead(to, ofCluster) < 0;
  return [
    ...verdicts,
    ...ineffective([
      isBehind ? `a new node group starts at the cluster's ${minorOf(ofCluster)}, not at ${minorOf(to)}` : undefined,
    ]),
  ];
}

export const REVIEWS: Review[] = [
  ...launchReviews(NODE_GROUP),
  { of: MACHINE_POOL, revise: ownVersion },
  { of: NODE_GROUP, revise: newBounds },
  { of: NODE_GROUP, revise: launchTemplateSwitch },
];
