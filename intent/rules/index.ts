import { memoized } from '../../lib/collections.ts';
import type { Dialect } from '../dialect.ts';
import { NETWORK_RULES } from './network.ts';
import { NODE_RULES } from './nodes.ts';
import { POOL_RULES } from './pools.ts';
import type { Rule } from './rule.ts';
import { VALUE_RULES } from './values.ts';

const EVERYWHERE = [...POOL_RULES, ...NETWORK_RULES, ...VALUE_RULES];

export const COMMON_RULES: readonly Rule[] = [...EVERYWHERE, ...NODE_RULES];

export const rulesFor = memoized(({ machines, parts }: Dialect): Rule[] => [
  ...(machines ? COMMON_RULES : EVERYWHERE),
  ...parts.flatMap(({ rules }) => rules),
]);
