import type { Kind } from '../../contract/kinds.ts';
import {
  harmsOf,
  ineffective,
  isRoll,
  stalled,
  type ClusterView,
  type Edit,
  type Review,
  type Verdict,
} from '../../contract/review.ts';
import { boundsOf, totalSize } from '../../intent/group.ts';
import { versionOf } from '../../lib/cluster-api.ts';
import { sortedSet } from '../../lib/collections.ts';
import { equal } from '../../lib/json.ts';
import { annotation, findObject, MARK, type KubeObject, type ObjectType } from '../../lib/kube.ts';
import { valueAt } from '../../lib/paths.ts';
import { minorsAhead } from '../../lib/versions.ts';
import { listed } from '../../lib/wording.ts';
import { architectureHarm, imageIn } from '../aws/images.ts';
import { controlPlaneVersion, MACHINE_POOL, NEW_VERSION } from '../machines/kinds.ts';
import { launchesAnew, launchTemplateIn } from './kinds.ts';

const refreshes = (pool: KubeObject) => valueAt(pool.spec, ['refreshPreferences', 'disable']) !== true;

function unlessDisabled(pool: KubeObject, verdicts: Verdict[]): Verdict[] {
  const because = 'refreshPreferences.disable is set, so it reaches only machines launched later';
  return refreshes(pool)
    ? verdicts
    : verdicts.map((verdict) => (isRoll(verdict) ? stalled(verdict, because) : verdict));
}

/** No preflight check holds these machines back, as one does those of a MachineDeployment. */
function aheadOfControlPlane({ old, next, before }: Edit): string | undefined {
  const [from, to, running] = [versionOf(old), versionOf(next), controlPlaneVersion(before)];
  if (!to || !running || minorsAhead(to, running) <= 0) return undefined;
  return `machines at ${to} start while the control plane is still at ${running} (upgrade in two commits: first with the pool at version: ${from ?? running} and its old image, and then the pool)`;
}

function reviewMachinePool(edit: Edit, kind: Kind): Verdict[] {
  const { old, next, before, after } = edit;
  const [from, to] = [old && findObject(before.targetsOf(old), kind), findObject(after.targetsOf(next), kind)];
  const launch = to && launchTemplateIn(to);
  if (!launch) return edit.verdicts;
  const rollsItself = from !== undefined && launchesAnew(from, to);
  const verdicts = edit.verdicts.map((verdict): Verdict => {
    if (verdict.rule === NEW_VERSION && imageIn(launch) !== undefined)
      return { effect: 'in-place', causes: verdict.causes };
    if (!isRoll(verdict) || !rollsItself) return verdict;
    // Its machines are counted once, with the launch template.
    const because = 'this may arrive after the change to the launch template, and replace the machines a second time';
    return { ...verdict, machines: 0, causes: [...verdict.causes, because] };
  });
  const launches = (!old || rollsItself || verdicts.some(isRoll)) && boundsOf(after.sizeOf(next)).max > 0;
  return [...unlessDisabled(to, verdicts), ...ineffective([launches ? aheadOfControlPlane(edit) : undefined])];
}

/** For a kind of cloud pool that can have a launch template. */
export function launchReviews(kind: Kind): Review[] {
  return [
    { of: MACHINE_POOL, revise: (edit) => reviewMachinePool(edit, kind) },
    {
      of: kind,
      revise: ({ old, next, verdicts }) => (old && launchesAnew(old, next) ? unlessDisabled(next, verdicts) : verdicts),
    },
    harmsOf(kind, ({ old, next }) => [
      architectureHarm((old && launchTemplateIn(old)) ?? {}, launchTemplateIn(next) ?? {}),
    ]),
  ];
}

const launching = ({ objects }: ClusterView) =>
  objects.filter((object) => launchTemplateIn(object) && refreshes(object));

/** For the kind that holds a cluster's tags, which every launch template has too. */
export const tagsReview = (of: ObjectType): Review => ({
  of,
  revise({ old, next, before, after, verdicts }) {
    const [from, to] = [old, next].map((object) => valueAt(object?.spec, ['additionalTags']) ?? {});
    if (!old || equal(from, to)) return verdicts;
    const pools = launching(before).filter((pool) => findObject(launching(after), pool, pool.metadata.name));
    if (pools.length === 0) return verdicts;
    const names = sortedSet(pools.map((pool) => annotation(pool, MARK.pool) ?? pool.metadata.name));
    const cause = `tags are part of each launch template, so the machines of ${listed(names)} are replaced`;
    return [
      ...verdicts,
      { effect: 'rolls', causes: [cause], machines: totalSize(pools.map((pool) => before.sizeOf(pool))) },
    ];
  },
});
