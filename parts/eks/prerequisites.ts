import type { Prerequisite } from '../../contract/part.ts';
import { own, toList } from '../../lib/collections.ts';
import { annotation, findObject, MARK, specOf, type KubeObject } from '../../lib/kube.ts';
import { minorOf, withoutV } from '../../lib/versions.ts';
import { missingCni } from '../addons/cni.ts';
import { inCloud, inIam, instancesIn, onEc2, passRole } from '../aws/ec2-prerequisites.ts';
import { isExistingVpc } from '../aws/types.ts';
import { DEFAULT_ROLE, EKS_CONTROL_PLANE } from './kinds.ts';
import type { ControlPlaneSpec } from './types.ts';

export const ADD_ROLES_GATE: Prerequisite = {
  category: 'feature-gate',
  text: 'EKSEnableIAM and EKSAllowAddRoles on the AWS provider (CAPA_EKS_IAM=true, CAPA_EKS_ADD_ROLES=true)',
};

function inAccount(spec: ControlPlaneSpec): Prerequisite[] {
  const { roleName, roleAdditionalPolicies, associateOIDCProvider, encryptionConfig, accessEntries = [] } = spec;
  const found = roleName
    ? [inIam(`The role ${roleName}, with AmazonEKSClusterPolicy`), ...passRole(roleName)]
    : [
        inIam(
          `The role ${DEFAULT_ROLE} from clusterawsadm; or else CAPA_EKS_IAM=true, for a role of the cluster's own`,
        ),
      ];
  if (roleAdditionalPolicies?.length) found.push(ADD_ROLES_GATE);
  if (associateOIDCProvider)
    found.push(
      { category: 'feature-gate', text: 'EKSEnableIAM on the AWS provider (CAPA_EKS_IAM=true), for irsa' },
      inIam('For the provider: eks.iamRoleCreation: true in the configuration of clusterawsadm'),
    );
  if (encryptionConfig?.provider)
    found.push(
      inIam(
        `For the provider: the KMS key ${encryptionConfig.provider}, which clusterawsadm permits under an alias cluster-api-provider-aws-…`,
      ),
    );
  for (const { principalARN } of accessEntries)
    found.push(
      inIam(`${principalARN}, which must not be the provider's own: EKS makes an access entry for that itself`),
    );
  return found;
}

/** By region. A zone's name stands for another id in each account. */
const ZONES_WITHOUT_EKS: Readonly<Record<string, string>> = {
  'us-east-1': 'use1-az3',
  'us-west-1': 'usw1-az2',
  'ca-central-1': 'cac1-az3',
};

function inRegion({ region = '' }: ControlPlaneSpec): Prerequisite[] {
  return toList(own(ZONES_WITHOUT_EKS, region)).map((id) => ({
    ...inCloud(`None of the cluster's zones with the id ${id} in this account, since EKS refuses a subnet there`),
    command: `aws ec2 describe-availability-zones --region ${region} --zone-ids ${id}`,
  }));
}

function inNetwork(spec: ControlPlaneSpec): Prerequisite[] {
  if (!isExistingVpc(spec)) return [];
  const vpc = spec.network?.vpc?.id;
  return [
    inCloud(`In ${vpc}: DNS resolution and DNS host names, by which nodes find the private endpoint`),
    inCloud(
      `In ${vpc}: no IPv6 range, which the provider takes for a change of the cluster's IP family, and then cannot update or delete it`,
    ),
  ];
}

/** Those whose pods call AWS from outside the host's network, where a node's own role may be out of reach. */
const ADDON_POLICIES: Readonly<Record<string, string>> = {
  'aws-ebs-csi-driver': 'AmazonEBSCSIDriverPolicy',
  'aws-efs-csi-driver': 'AmazonEFSCSIDriverPolicy',
};

function addonRoles({ addons = [] }: ControlPlaneSpec): Prerequisite[] {
  return addons.flatMap(({ name, serviceAccountRoleARN: role }) => {
    const policy = own(ADDON_POLICIES, name);
    if (role)
      return inIam(
        `The role ${role}, which trusts the cluster's OIDC provider and has ${policy ?? `what ${name} needs`}`,
      );
    return policy ? inIam(`For ${name}: a role with ${policy}, as its role or by a Pod Identity association`) : [];
  });
}

function forAddons({ addons = [], version, region }: ControlPlaneSpec): Prerequisite[] {
  const release = withoutV(minorOf(version ?? ''));
  return addons.map((addon) => ({
    category: 'add-on',
    text: `${addon.name} ${addon.version} among EKS's add-ons for ${release}: while one fails, no node of an Auto Scaling group or single machine can join`,
    command: `aws eks describe-addon-versions --region ${region} --kubernetes-version ${release} --addon-name ${addon.name}`,
  }));
}

export function prerequisites(objects: readonly KubeObject[]): Prerequisite[] {
  const controlPlane = findObject(objects, EKS_CONTROL_PLANE);
  if (!controlPlane) return [];
  const spec = specOf<ControlPlaneSpec>(controlPlane);
  const profiles = instancesIn(objects).flatMap(({ iamInstanceProfile }) => iamInstanceProfile ?? []);
  const hasCilium = objects.some((object) => annotation(object, MARK.addon) === 'cilium');
  const lacking = [
    missingCni(objects, 'none'),
    spec.kubeProxy?.disable && !hasCilium && "A CNI that takes kube-proxy's place, and is told the API's address",
  ];
  return [
    ...onEc2(objects, controlPlane, spec.endpointAccess?.public === false),
    { category: 'feature-gate', text: 'EKS on the AWS provider, which is on unless CAPA_EKS=false' },
    ...inAccount(spec),
    ...profiles.map((profile) =>
      inIam(
        `A role with the same name as the instance profile ${profile} and the policies of an EKS node, since the provider admits nodes by that name`,
      ),
    ),
    ...addonRoles(spec),
    ...inRegion(spec),
    ...inNetwork(spec),
    ...forAddons(spec),
    ...lacking.flatMap((text): Prerequisite[] => (text ? [{ category: 'add-on', text }] : [])),
  ];
}
