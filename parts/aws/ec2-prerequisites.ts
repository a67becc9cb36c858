import type { Prerequisite } from '../../contract/part.ts';
import { annotation, MARK, specOf, type KubeObject } from '../../lib/kube.ts';
import { counted } from '../../lib/wording.ts';
import { identityPrerequisites, PROVIDER_RELEASE } from './account.ts';
import { instanceIn } from './kinds.ts';
import { isExistingVpc, type ClusterSpec, type MachineSpec } from './types.ts';
import { parseZone } from './zones.ts';

/** The policy of clusterawsadm lets the provider pass only roles whose names end like this. */
const DEFAULT_PROFILE_SUFFIX = '.cluster-api-provider-aws.sigs.k8s.io';

export const inIam = (text: string): Prerequisite => ({ category: 'iam', text });
export const inCloud = (text: string): Prerequisite => ({ category: 'cloud', text });

export const passRole = (name: string, title = `the role ${name}`): Prerequisite[] =>
  name.endsWith(DEFAULT_PROFILE_SUFFIX) ? [] : [inIam(`For the provider: iam:PassRole on ${title}`)];

/** Those of machine templates and of launch templates. */
export function instancesIn(objects: readonly KubeObject[]): MachineSpec[] {
  return objects.flatMap((object) => instanceIn(object) ?? []);
}

function forMachine(machine: MachineSpec, region: string): Prerequisite[] {
  const { ami, imageLookupFormat: name, imageLookupOrg: owner } = machine;
  const image = ami?.id ?? (name && `${name} of the account ${owner}`);
  const groups = machine.additionalSecurityGroups ?? [];
  const { iamInstanceProfile: profile, rootVolume, nonRootVolumes = [] } = machine;
  const keys = [rootVolume, ...nonRootVolumes].flatMap((volume) => volume?.encryptionKey ?? []);
  const resources = [
    machine.sshKeyName && `key pair ${machine.sshKeyName}`,
    ...groups.map(({ id, filters }) => `security group ${id ?? filters?.[0]?.values[0]}`),
  ];
  return [
    ...(image ? [{ category: 'image' as const, text: `AMI ${image} in ${region}` }] : []),
    ...(profile ? [inIam(`Instance profile ${profile}`), ...passRole(profile, `the role of ${profile}`)] : []),
    ...keys.map((key) => inIam(`For the provider: kms:CreateGrant and the use of the KMS key ${key}`)),
    ...resources.flatMap((text): Prerequisite[] =>
      text ? [{ category: 'cloud', text: `EC2 ${text} in ${region}` }] : [],
    ),
  ];
}

function optIn(name: string | undefined): Prerequisite[] {
  const { group, region } = parseZone(name) ?? {};
  if (!group) return [];
  const command = `aws ec2 modify-availability-zone-group --region ${region} --group-name ${group} --opt-in-status opted-in`;
  return [{ category: 'cloud', text: `Opt-in to the zone group ${group}`, command }];
}

function forCreatedVpc({ region, network }: ClusterSpec, isInternal: boolean): Prerequisite[] {
  const publics = network?.subnets?.filter(({ isPublic }) => isPublic) ?? [];
  const found = publics.length
    ? [
        inCloud(
          `Quota in ${region} for ${counted(publics.length, 'Elastic IP')}: one for each public subnet, at the edge too`,
        ),
      ]
    : [];
  if (publics.some(({ availabilityZone }) => parseZone(availabilityZone)?.type === 'wavelength'))
    found.push(
      inIam('For the provider: ec2:CreateCarrierGateway, ec2:DeleteCarrierGateway and ec2:DescribeCarrierGateways'),
    );
  if (isInternal)
    found.push(
      inCloud(`Once the VPC exists: a route from the management cluster to ${network?.vpc?.cidrBlock ?? 'it'}`),
    );
  return found;
}

function forExistingVpc(vpc: string): Prerequisite[] {
  return [
    inCloud(`VPC ${vpc} with its gateways and routes; each public subnet needs a route table of its own`),
    inCloud(
      `In the DHCP options of ${vpc}: Amazon's own domain name, or nodes get names that the cloud controller cannot find`,
    ),
  ];
}

function forBastion(spec: ClusterSpec): Prerequisite[] {
  const { bastion, sshKeyName, region } = spec;
  if (!bastion?.enabled) return [];
  return [
    ...(sshKeyName ? [inCloud(`EC2 key pair ${sshKeyName} in ${region}`)] : []),
    ...(bastion.ami ? [{ category: 'image' as const, text: `AMI ${bastion.ami} in ${region}` }] : []),
    ...(isExistingVpc(spec)
      ? [inCloud('For the bastion: public subnets that give each instance a public address')]
      : []),
  ];
}

/** For every cluster whose machines run on EC2. `holder` is the object that has its account and network. */
export function onEc2(objects: readonly KubeObject[], holder: KubeObject, isInternal: boolean): Prerequisite[] {
  const spec = specOf<ClusterSpec>(holder);
  const { region = '', identityRef, network } = spec;
  const zones = [
    ...(network?.subnets ?? []).map(({ availabilityZone }) => availabilityZone),
    ...objects.map((object) => annotation(object, MARK.zone)),
  ];
  const existing = network?.vpc?.cidrBlock ? undefined : network?.vpc?.id;
  return [
    { category: 'provider', text: PROVIDER_RELEASE },
    {
      ...inIam("The provider's IAM policies, roles and default instance profiles"),
      command: 'clusterawsadm bootstrap iam create-cloudformation-stack',
    },
    ...identityPrerequisites(identityRef, holder.metadata.namespace),
    ...zones.flatMap(optIn),
    ...instancesIn(objects).flatMap((machine) => forMachine(machine, region)),
    ...forBastion(spec),
    ...(existing ? forExistingVpc(existing) : forCreatedVpc(spec, isInternal)),
  ];
}
