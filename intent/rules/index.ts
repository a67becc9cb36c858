import type { Dialect } from '../dialect.ts';
import { ADDON_RULES } from './addons.ts';
import { KUBEADM_RULES } from './kubeadm.ts';
import { NETWORK_RULES, RANGE_RULES } from './network.ts';
import { NODE_RULES } from './nodes.ts';
import { POOL_RULES } from './pools.ts';
import type { Rule } from './rule.ts';

const EVERYWHERE = [...POOL_RULES, ...RANGE_RULES, ...ADDON_RULES];

export const COMMON_RULES: readonly Rule[] = [...EVERYWHERE, ...KUBEADM_RULES, ...NETWORK_RULES, ...NODE_RULES];

export function rulesFor(dialect: Dialect): Rule[] {
  return [...(dialect.kubeadm ? COMMON_RULES : EVERYWHERE), ...dialect.rules];
}
