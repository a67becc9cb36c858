import type { Prerequisite } from '../../contract/part.ts';
import { ofKind, specOf, type KubeObject } from '../../lib/kube.ts';
import { inCloud, inIam, passRole } from '../aws/ec2-prerequisites.ts';
import { ADD_ROLES_GATE } from '../eks/prerequisites.ts';
import { forCloudPools } from '../launch-templates/prerequisites.ts';
import { DEFAULT_ROLE, NODE_GROUP } from './kinds.ts';
import type { NodeGroupSpec } from './types.ts';

function forGroup({ roleName, roleAdditionalPolicies, remoteAccess }: NodeGroupSpec): Prerequisite[] {
  const ofProvider = `The role ${DEFAULT_ROLE}, which clusterawsadm creates only with eks.managedMachinePool.disable: false; or else CAPA_EKS_IAM=true and eks.iamRoleCreation: true, for a role of each group's own`;
  return [
    ...(roleName
      ? [inIam(`The role ${roleName}, with the policies of an EKS node`), ...passRole(roleName)]
      : [inIam(ofProvider)]),
    ...(roleAdditionalPolicies?.length ? [ADD_ROLES_GATE] : []),
    ...(remoteAccess?.sshKeyName ? [inCloud(`EC2 key pair ${remoteAccess.sshKeyName}`)] : []),
  ];
}

export function prerequisites(objects: readonly KubeObject[]): Prerequisite[] {
  return [
    ...forCloudPools(objects, NODE_GROUP),
    ...ofKind(objects, NODE_GROUP).flatMap((group) => forGroup(specOf(group))),
  ];
}
