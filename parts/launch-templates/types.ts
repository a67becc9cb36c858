import { list, someOf, struct, TEXT, textMap, type TypeOf } from '../../lib/shape.ts';
import { instanceFields, resourceRefShape } from '../aws/types.ts';

// The fields that an AWSMachinePool and an AWSManagedMachinePool have alike, as far as capifold writes or reads them.

export const cloudPoolFields = () => ({
  availabilityZones: list(TEXT),
  availabilityZoneSubnetType: TEXT,
  subnets: list(resourceRefShape()),
  subnetIDs: list(TEXT),
  additionalTags: textMap(),
  awsLaunchTemplate: someOf({ ...instanceFields(), marketType: TEXT }),
  lifecycleHooks: list(
    struct(
      { name: TEXT, lifecycleTransition: TEXT },
      { heartbeatTimeout: TEXT, defaultResult: TEXT, roleARN: TEXT, notificationTargetARN: TEXT },
    ),
  ),
});
export const cloudPoolShape = () => someOf(cloudPoolFields());
export type CloudPoolSpec = TypeOf<typeof cloudPoolShape>;
export type LaunchTemplate = NonNullable<CloudPoolSpec['awsLaunchTemplate']>;
