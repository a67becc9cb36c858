import { stalled, type Edit, type Review, type Verdict } from '../../contract/review.ts';
import { equal } from '../../lib/json.ts';
import { findObject, specOf } from '../../lib/kube.ts';
import { MACHINE_POOL, NEW_VERSION } from '../machines/kinds.ts';
import type { PoolSpec } from '../rosa/types.ts';
import { ROSA_POOL } from './kinds.ts';

/** The provider sends no size up to this, which is the least that ROSA allows. */
const UNSENT_GI = 75;

/** An upgrade takes another call, which the controller reaches only while nothing else differs. */
function withVolumeSize({ old, next, before, after, verdicts }: Edit): Verdict[] {
  const pool = findObject([next, ...after.targetsOf(next)], ROSA_POOL);
  const { volumeSize = 0 } = pool ? specOf<PoolSpec>(pool) : {};
  const isSent = ({ effect, isResize }: Verdict) => effect === 'in-place' && (pool === next || isResize === true);
  if (!old || volumeSize <= UNSENT_GI) return verdicts;
  if (!verdicts.some(isSent) && equal(before.sizeOf(old), after.sizeOf(next))) return verdicts;
  const because =
    "ROSA refuses each update of a pool that has a disk, because the provider sends its size again; remove the pool's disk first, which leaves its nodes as they are";
  return verdicts.map((verdict) =>
    isSent(verdict) || verdict.effect === 'rolls' ? stalled(verdict, because) : verdict,
  );
}

function versionElsewhere({ verdicts }: Edit): Verdict[] {
  return verdicts.map((verdict) =>
    verdict.rule === NEW_VERSION ? { effect: 'in-place', causes: verdict.causes } : verdict,
  );
}

export const REVIEWS: Review[] = [
  // ROSA reads a pool's version from its own object alone.
  { of: MACHINE_POOL, revise: versionElsewhere },
  ...[ROSA_POOL, MACHINE_POOL].map((of) => ({ of, revise: withVolumeSize })),
];
