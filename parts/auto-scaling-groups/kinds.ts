import type { Kind } from '../../contract/kinds.ts';
import { IN_PLACE, lacks, under } from '../../contract/updates.ts';
import { specOf } from '../../lib/kube.ts';
import { below } from '../../lib/paths.ts';
import { CLOUD_POOL, LAUNCH_UPDATES, launchesAnew } from '../launch-templates/kinds.ts';
import { scaledSize } from '../machines/machine-pools.ts';
import { groupSpecShape, type GroupSpec } from './types.ts';

/** From such tags, the autoscaler learns what a node of an empty group would be like. */
export const NODE_TEMPLATE_TAG = 'k8s.io/cluster-autoscaler/node-template';

const SHARES = 'mixedInstancesPolicy.instancesDistribution';

export const AUTO_SCALING_GROUP: Kind = {
  ...CLOUD_POOL,
  kind: 'AWSMachinePool',
  shape: groupSpecShape,
  sizeOf: (pool, owner) => scaledSize(owner, specOf<GroupSpec>(pool).minSize, specOf<GroupSpec>(pool).maxSize),
  updates: {
    ...LAUNCH_UPDATES,
    defaulted: {
      ...LAUNCH_UPDATES.defaulted,
      minSize: 1,
      maxSize: 1,
      defaultCoolDown: '5m0s',
      defaultInstanceWarmup: '5m0s',
      ...below(SHARES, {
        onDemandAllocationStrategy: 'prioritized',
        spotAllocationStrategy: 'lowest-price',
        onDemandBaseCapacity: 0,
        onDemandPercentageAboveBaseCapacity: 100,
      }),
    },
    words: {
      ...LAUNCH_UPDATES.words,
      'mixedInstancesPolicy.overrides': 'instance types',
      [SHARES]: 'instance mix',
      ...below(SHARES, {
        onDemandBaseCapacity: 'onDemand.base',
        onDemandPercentageAboveBaseCapacity: 'share on demand (%)',
      }),
      'lifecycleHooks.*.heartbeatTimeout': 'drainTimeout',
      lifecycleHooks: 'lifecycle hook',
      refreshPreferences: 'rollout',
    },
    describe: (change) =>
      String(change.path[1]).startsWith(NODE_TEMPLATE_TAG)
        ? "the autoscaler's tags for labels and taints"
        : LAUNCH_UPDATES.describe(change),
    rules: [
      ...LAUNCH_UPDATES.rules,
      { fields: ['mixedInstancesPolicy'], effect: 'rolls', when: (_, ...sides) => launchesAnew(...sides) },
      {
        fields: under(SHARES, ['onDemandBaseCapacity', 'onDemandPercentageAboveBaseCapacity']),
        effect: 'rolls',
        because: 'AWS replaces as many as the new shares take',
        when: (_, __, after) => !lacks(after, 'mixedInstancesPolicy'),
      },
      { fields: ['mixedInstancesPolicy'], effect: 'in-place', because: 'running machines stay as they are' },
      {
        fields: ['subnets', 'availabilityZones', 'availabilityZoneSubnetType'],
        effect: 'ineffective',
        because:
          'the provider starts no refresh for it, so it reaches only machines launched later; add a pool of another name',
      },
      {
        fields: ['defaultCoolDown', 'defaultInstanceWarmup'],
        effect: 'ineffective',
        because: 'the provider sets it only when it creates the group',
      },
    ],
    otherwise: IN_PLACE,
  },
};
