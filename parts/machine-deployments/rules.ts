import type { Rule } from '../../intent/rules/rule.ts';
import { MACHINE_RULES } from '../machines/rules.ts';

export const RULES: Rule[] = [
  ...MACHINE_RULES,
  {
    id: 'capacity-missing',
    waivable: true,
    why: 'The autoscaler cannot grow an empty group unless it knows what one machine offers.',
    fix: 'add capacity: {cpu: 4, memory: 16Gi} with the figures of one machine, or raise min',
    pool(pool, report) {
      const empty = pool.placements.find(({ size }) => typeof size === 'object' && size.min === 0);
      if (!empty || pool.spec.capacity || pool.cluster.dialect.machines?.capacity?.(pool)) return;
      report(
        pool.sizePath,
        `${pool.title} can scale to zero${empty.zone ? ` in ${empty.zone}` : ''}, but has no capacity`,
      );
    },
  },
];
