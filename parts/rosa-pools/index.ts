import type { Pools } from '../../contract/part.ts';
import { DEFAULTS } from '../../intent/defaults.ts';
import { impliedBy } from '../../intent/spelling.ts';
import { valueAt } from '../../lib/paths.ts';
import { MACHINE_POOL } from '../machines/kinds.ts';
import { SIZE_FIELDS } from '../machines/machine-pools.ts';
import type { Rosa } from '../rosa/schema.ts';
import { draftGroup } from './import.ts';
import { ROSA_POOL } from './kinds.ts';
import { objects } from './objects.ts';
import { REVIEWS } from './reviews.ts';
import { RULES } from './rules.ts';

export const rosaPools: Pools<Rosa> = {
  title: 'ROSA pools',
  type: 'managed',
  honours: [
    ...SIZE_FIELDS,
    'pools.*.labels',
    'pools.*.taints',
    'pools.*.drainTimeout',
    'pools.*.healthCheck',
    'pools.*.rollout.maxSurge',
    'pools.*.rollout.maxUnavailable',
  ],
  reasons: {
    'pools.*.capacity': "ROSA's autoscaler knows the instance types",
    'pools.*.healthCheck.*': 'ROSA repairs nodes by its own rules, so healthCheck is only true or false',
    'pools.*.rollout.after': 'ROSA replaces machines only for an upgrade',
  },
  spellings: {
    ...impliedBy(DEFAULTS, 'pools.*.rollout'),
    'pools.*.disk': (disk) => ((valueAt(disk, ['size']) ?? disk) === '300Gi' ? undefined : disk),
  },
  rules: RULES,
  kinds: [ROSA_POOL, MACHINE_POOL],
  // As released: a function between the stages sees all of ROSA after `infrastructure`.
  emits: { infrastructure: objects },
  reviews: REVIEWS,
  draftGroup,
};
