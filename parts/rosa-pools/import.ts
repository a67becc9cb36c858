import { gi, groupSize, type Existing, type ExistingGroup, type WorkerDraft } from '../../contract/importing.ts';
import { DEFAULTS as COMMON } from '../../intent/defaults.ts';
import { taintText } from '../../intent/labels.ts';
import { specOf } from '../../lib/kube.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { durationText, seconds } from '../../lib/units.ts';
import { sizeIn, type PoolSpec } from '../rosa/types.ts';

export function draftGroup(_: Existing, { owner, template }: ExistingGroup): WorkerDraft {
  const pool = specOf<PoolSpec>(template);
  const { maxSurge, maxUnavailable } = pool.updateConfig?.rollingUpdate ?? {};
  const drain = seconds(pool.nodeDrainGracePeriod ?? '');
  const fields = {
    version: pool.version,
    disk: gi(pool.volumeSize),
    labels: pool.labels,
    taints: pool.taints?.map(taintText),
    healthCheck: unless(true, pool.autoRepair),
    drainTimeout: drain ? durationText(drain) : undefined,
    rollout: nonEmpty({
      maxSurge: unless(COMMON['<group>.rollout.maxSurge'], maxSurge),
      maxUnavailable: unless(COMMON['pools.*.rollout.maxUnavailable'], maxUnavailable),
    }),
  };
  return { size: sizeIn(pool.autoscaling) ?? groupSize(owner), fields };
}
