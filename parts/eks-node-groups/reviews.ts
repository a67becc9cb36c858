import { harmsOf, ineffective, type ClusterView, type Edit, type Review, type Verdict } from '../../contract/review.ts';
import { boundsOf } from '../../intent/group.ts';
import { versionOf } from '../../lib/cluster-api.ts';
import { findObject, type KubeObject } from '../../lib/kube.ts';
import { minorOf, minorsAhead } from '../../lib/versions.ts';
import { launchTemplateIn } from '../launch-templates/kinds.ts';
import { launchReviews } from '../launch-templates/reviews.ts';
import { controlPlaneVersion, MACHINE_POOL, NEW_BOOTSTRAP, NEW_VERSION } from '../machines/kinds.ts';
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

const groupIn = (side: ClusterView, pool: KubeObject | undefined) =>
  pool && findObject(side.targetsOf(pool), NODE_GROUP);

/** A group cannot get or lose a launch template, so neither does it get or lose its bootstrap data. */
function refusedBootstrap({ old, next, before, after, verdicts }: Edit): Verdict[] {
  const [had, has] = [groupIn(before, old), groupIn(after, next)].map((group) => group && !!launchTemplateIn(group));
  return had === undefined || has === undefined || had === has
    ? verdicts
    : verdicts.filter(({ rule }) => rule !== NEW_BOOTSTRAP);
}

function versionOnOldImage({ old, next, before, after }: Edit): (string | undefined)[] {
  const [from, to] = [versionOf(old), versionOf(next)];
  const [was, is] = [groupIn(before, old), groupIn(after, next)].map((group) => group && NODE_GROUP.imageOf?.(group));
  return from && to && minorsAhead(to, from) > 0 && was !== undefined && was === is
    ? ['EKS refuses a version for a group with an image of its own, and then takes no other change of the group']
    : [];
}

/** Without a launch template, the provider only ever moves a group to a later minor release. */
function ownVersion({ old, next, before, after, verdicts }: Edit): Verdict[] {
  const group = groupIn(after, next);
  const [from, to, ofCluster] = [versionOf(old), versionOf(next), controlPlaneVersion(old ? before : after)];
  if (!group || launchTemplateIn(group) || !to) return verdicts;
  if (from) return minorsAhead(to, from) <= 0 ? verdicts.filter(({ rule }) => rule !== NEW_VERSION) : verdicts;
  const ahead = ofCluster === undefined ? 0 : minorsAhead(to, ofCluster);
  if (!old) {
    const cause = `a new node group starts at the cluster's ${minorOf(ofCluster ?? to)}, not at ${minorOf(to)}`;
    return [...verdicts, ...ineffective([ahead < 0 ? cause : undefined])];
  }
  const cause = `the old side states no version, and the nodes are replaced if they run one before ${minorOf(to)}`;
  return [...verdicts, { effect: ahead > 0 ? 'rolls' : 'unknown', causes: [cause], machines: before.sizeOf(old) }];
}

export const REVIEWS: Review[] = [
  ...launchReviews(NODE_GROUP),
  { of: MACHINE_POOL, revise: refusedBootstrap },
  { of: MACHINE_POOL, revise: ownVersion },
  harmsOf(MACHINE_POOL, versionOnOldImage),
  { of: NODE_GROUP, revise: newBounds },
  { of: NODE_GROUP, revise: launchTemplateSwitch },
];
