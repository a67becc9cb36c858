import { BOOLEAN, list, NUMBER, someOf, struct, TEXT, type TypeOf } from '../../lib/shape.ts';
import { cloudPoolFields } from '../launch-templates/types.ts';

// The fields of an AWSMachinePool that capifold writes or reads.

export const groupSpecShape = () =>
  someOf({
    ...cloudPoolFields(),
    minSize: NUMBER,
    maxSize: NUMBER,
    refreshPreferences: someOf({
      disable: BOOLEAN,
      instanceWarmup: NUMBER,
      minHealthyPercentage: NUMBER,
      maxHealthyPercentage: NUMBER,
    }),
    mixedInstancesPolicy: someOf({
      instancesDistribution: someOf({
        onDemandAllocationStrategy: TEXT,
        spotAllocationStrategy: TEXT,
        onDemandBaseCapacity: NUMBER,
        onDemandPercentageAboveBaseCapacity: NUMBER,
      }),
      overrides: list(struct({ instanceType: TEXT }, {})),
    }),
    ignition: someOf({ version: TEXT, storageType: TEXT }),
  });
export type GroupSpec = TypeOf<typeof groupSpecShape>;
