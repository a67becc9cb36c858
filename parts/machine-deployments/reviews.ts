import { isRoll, stalled, type Edit, type Review, type Verdict } from '../../contract/review.ts';
import { boundsOf } from '../../intent/group.ts';
import { versionOf } from '../../lib/cluster-api.ts';
import type { Json } from '../../lib/json.ts';
import { annotation, type KubeObject } from '../../lib/kube.ts';
import { valueAt } from '../../lib/paths.ts';
import { isOlder, minorsAhead } from '../../lib/versions.ts';
import { controlPlaneVersion } from '../machines/kinds.ts';
import { MACHINE_DEPLOYMENT } from './kinds.ts';

// A MachineSet makes no machine while one of its preflight checks fails, but its deployment goes on removing old ones.

const SKIP_CHECKS = 'machineset.cluster.x-k8s.io/skip-preflight-checks';
const CONFIG_KIND = ['template', 'spec', 'bootstrap', 'configRef', 'kind'];

const strategyOf = ({ spec }: KubeObject, ...path: string[]) => valueAt(spec, ['rollout', 'strategy', ...path]);

function skips({ next, after }: Edit, check: string): boolean {
  const list = [next, ...after.targetsOf(next)].map((object) => annotation(object, SKIP_CHECKS)).find(Boolean);
  return list?.split(',').some((each) => ['All', check].includes(each.trim())) ?? false;
}

/** How many old machines may go before a new one is there, by the controller's rounding. */
function endingFirst(deployment: KubeObject, size: number): number {
  const count = (value: Json | undefined, round: (share: number) => number) =>
    typeof value === 'string' ? round((parseInt(value) * size) / 100) : Number(value);
  const surge = count(strategyOf(deployment, 'rollingUpdate', 'maxSurge') ?? 1, Math.ceil);
  const unavailable = count(strategyOf(deployment, 'rollingUpdate', 'maxUnavailable') ?? 0, Math.floor);
  return Math.min(size, unavailable || Number(surge === 0));
}

function machinesEndingFirst({ next, after }: Edit): string | undefined {
  const { min, max } = boundsOf(after.sizeOf(next));
  const count = endingFirst(next, max);
  if (count === 0) return undefined;
  const mayBeAll = endingFirst(next, Math.max(1, min)) >= min;
  return `up to ${count} of its machines${mayBeAll ? ', which may be all,' : ''} end at once`;
}

function onDelete({ next, verdicts }: Edit): Verdict[] {
  if (strategyOf(next, 'type') !== 'OnDelete') return verdicts;
  const because = 'under the strategy OnDelete, a machine is replaced only when you delete it';
  return verdicts.map((verdict) => (isRoll(verdict) ? stalled(verdict, because) : verdict));
}

function behindControlPlane(edit: Edit): Verdict[] {
  const { old, next, before, after, verdicts } = edit;
  const [own, wanted] = [versionOf(next), controlPlaneVersion(after)];
  const isChecked = valueAt(next.spec, CONFIG_KIND) === 'KubeadmConfigTemplate' && !skips(edit, 'KubeadmVersionSkew');
  if (!own || !wanted || minorsAhead(own, wanted) === 0 || !isChecked) return verdicts;
  const [from, to] = [boundsOf(old ? before.sizeOf(old) : 0), boundsOf(after.sizeOf(next))];
  const grows = to.min > from.min || to.max > from.max;
  const because = `no machine is created at ${own} while the control plane is at ${wanted}`;
  const fix = "give the pool the control plane's version";
  return verdicts.flatMap((verdict) => {
    if (isRoll(verdict) && to.max > 0) {
      const loss = machinesEndingFirst(edit);
      return { ...stalled(verdict, `${because}${loss ? `, though ${loss}` : ''}; ${fix}`), loses: loss !== undefined };
    }
    if (!grows || !(verdict.isResize || verdict.effect === 'creates')) return verdict;
    if (!old) return [stalled(verdict, `${because}; ${fix}`), { ...verdict, machines: 0 }];
    // A range that becomes a fixed size may grow or shrink, and nothing holds back the shrinking.
    return [stalled({ ...verdict, machines: 0 }, `${because}; ${fix}`), ...(verdict.machines ? [verdict] : [])];
  });
}

function duringUpgrade(edit: Edit): Verdict[] {
  const { before, after, verdicts } = edit;
  const [from, to] = [controlPlaneVersion(before), controlPlaneVersion(after)];
  const isHeldBack = from && to && isOlder(from, to) && verdicts.some(isRoll) && !skips(edit, 'ControlPlaneIsStable');
  const loss = isHeldBack && machinesEndingFirst(edit);
  if (!loss) return verdicts;
  const cause = `${loss}, as maxUnavailable allows, and no new one is created until the control plane is upgraded (upgrade in two commits: first with the pool at version: ${from} and its old image, and then the pool)`;
  return [...verdicts, { effect: 'ineffective', causes: [cause] }];
}

export const REVIEWS: Review[] = [onDelete, behindControlPlane, duringUpgrade].map((revise) => ({
  of: MACHINE_DEPLOYMENT,
  revise,
}));
