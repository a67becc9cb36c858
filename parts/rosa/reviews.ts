import type { Edit, Review, Verdict } from '../../contract/review.ts';
import { versionOf } from '../../lib/cluster-api.ts';
import { specOf } from '../../lib/kube.ts';
import { minorsAhead } from '../../lib/versions.ts';
import { ROSA_CONTROL_PLANE } from './kinds.ts';
import type { ControlPlaneSpec } from './types.ts';

/** Only Red Hat's service knows which upgrades have a gate, so this is no verdict of its own. */
function versionGate({ old, next, verdicts }: Edit): Verdict[] {
  const [from, to] = [versionOf(old), versionOf(next)];
  const { versionGate = 'WaitForAcknowledge' } = specOf<ControlPlaneSpec>(next);
  if (!from || !to || minorsAhead(to, from) !== 1 || versionGate !== 'WaitForAcknowledge') return verdicts;
  const cause =
    "a minor upgrade stalls at any of Red Hat's version gates until you acknowledge it, and GitOps reverts an acknowledgement in the object; set rosa.acknowledgeUpgrades: true";
  return [...verdicts, { effect: 'in-place', causes: [cause] }];
}

export const REVIEWS: Review[] = [{ of: ROSA_CONTROL_PLANE, revise: versionGate }];
