import type { Rule } from '../../intent/rules/rule.ts';
import { minorsAhead } from '../../lib/versions.ts';
import { MACHINE_RULES, WIDEST_SKEW } from '../machines/rules.ts';

export const RULES: Rule[] = [
  ...MACHINE_RULES,
  {
    id: 'pool-version-behind',
    severity: 'warning',
    why: "With kubeadm, Cluster API creates no machine whose minor release differs from the control plane's.",
    fix: 'upgrade the pool soon',
    pool(pool, report) {
      const ahead = minorsAhead(pool.version, pool.cluster.version);
      if (ahead < 0 && ahead >= -WIDEST_SKEW && !pool.spec.retired) {
        report(
          pool.at('version'),
          `${pool.title} is behind the control plane, so it can neither grow nor replace a machine`,
        );
      }
    },
  },
  {
    id: 'capacity-missing',
    waivable: true,
    why: 'The autoscaler cannot grow an empty group unless it knows what one machine offers.',
    fix: 'add capacity: {cpu: 4, memory: 16Gi} with the figures of one machine, or raise min',
    pool(pool, report) {
      const empty = pool.placements.find(({ size }) => typeof size === 'object' && size.min === 0);
      if (!empty || pool.spec.capacity || pool.cluster.dialect.machines?.capacity?.(pool)) return;
      const field = pool.spec.perZone === undefined ? 'replicas' : 'perZone';
      report(
        pool.at(field),
        `${pool.title} can scale to zero${empty.zone ? ` in ${empty.zone}` : ''}, but has no capacity`,
      );
    },
  },
];
