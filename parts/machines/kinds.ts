import type { Kind, Link } from '../../contract/kinds.ts';
import { AFTER_PAUSE, IN_PLACE, type UpdateRule } from '../../contract/updates.ts';
import { AUTOSCALER, CORE_API, healthCheckSpecShape, machinePoolSpecShape } from '../../lib/cluster-api.ts';
import { annotation } from '../../lib/kube.ts';
import { below } from '../../lib/paths.ts';

// What the kinds of Cluster API's own machine groups have in common.

export const ROLLOUT_DEFAULTS = below('rollout.strategy', {
  type: 'RollingUpdate',
  'rollingUpdate.maxSurge': 1,
  'rollingUpdate.maxUnavailable': 0,
});

export const ROLL_AFTER: UpdateRule = {
  fields: ['rollout.after'],
  effect: 'rolls',
  because: 'at that time, every older machine',
  when: ({ after }) => after !== undefined,
};

export const UNPAUSE: UpdateRule = {
  fields: ['paused'],
  effect: 'in-place',
  because: AFTER_PAUSE,
  when: ({ before }) => before === true,
};

export const FROZEN_CLUSTER_NAME: UpdateRule = { fields: ['clusterName'], effect: 'refused' };

export const MACHINE_LINKS: Link[] = [
  { at: 'spec.template.spec.infrastructureRef' },
  { at: 'spec.template.spec.bootstrap.configRef' },
];

export const MACHINE_POOL: Kind = {
  apiVersion: CORE_API,
  kind: 'MachinePool',
  shape: machinePoolSpecShape,
  role: 'pool',
  hashed: false,
  prune: 'freely',
  references: MACHINE_LINKS,
  updates: {
    defaulted: { 'template.metadata': {}, 'template.spec.deletion.nodeDeletionTimeoutSeconds': 10 },
    written: (_, after) => ['providerIDList', ...(annotation(after, AUTOSCALER.external) ? ['replicas'] : [])],
    rules: [FROZEN_CLUSTER_NAME],
    otherwise: IN_PLACE,
  },
};

export const HEALTH_CHECK: Kind = {
  apiVersion: CORE_API,
  kind: 'MachineHealthCheck',
  shape: healthCheckSpecShape,
  role: 'health-check',
  hashed: false,
  prune: 'freely',
  references: [],
  updates: {
    defaulted: { 'checks.nodeStartupTimeoutSeconds': 600 },
    words: {
      'checks.nodeStartupTimeoutSeconds': 'startupTimeout (s)',
      'checks.unhealthyNodeConditions.*.timeoutSeconds': 'unhealthyAfter (s)',
      'remediation.triggerIf.unhealthyLessThanOrEqualTo': 'maxUnhealthy',
    },
    rules: [FROZEN_CLUSTER_NAME],
    otherwise: IN_PLACE,
  },
};
