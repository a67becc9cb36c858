import type { Prerequisite } from '../../contract/part.ts';
import type { MachineDeploymentSpec } from '../../lib/cluster-api.ts';
import { toList } from '../../lib/collections.ts';
import { findObject, ofKind, specOf, templateSpecOf, type KubeObject } from '../../lib/kube.ts';
import { counted } from '../../lib/wording.ts';
import { hasChart } from '../addons/chart.ts';
import { bootstrapConfigs, fileAt } from '../kubeadm-bootstrap/objects.ts';
import type { KubeadmConfigSpec } from '../kubeadm-bootstrap/types.ts';
import { MACHINE_DEPLOYMENT } from '../machine-deployments/kinds.ts';
import { PROXY_FILE } from '../machines/containerd.ts';
import { mountsDisk } from '../machines/disks.ts';
import { identityPrerequisites, PROVIDER_RELEASE } from './account.ts';
import { EBS_CHART } from './addons.ts';
import { BUCKET_PREFIX } from './bucket.ts';
import { AWS_CLUSTER, MACHINE_TEMPLATE } from './kinds.ts';
import { DEFAULT_PROFILES } from './schema.ts';
import { isExistingVpc, type ClusterSpec, type MachineSpec } from './types.ts';
import { parseZone } from './zones.ts';

/** The policy of clusterawsadm lets the provider pass only roles whose names end like this. */
const DEFAULT_PROFILE_SUFFIX = '.cluster-api-provider-aws.sigs.k8s.io';

const inIam = (text: string): Prerequisite => ({ category: 'iam', text });
const inCloud = (text: string): Prerequisite => ({ category: 'cloud', text });

function forMachine(machine: MachineSpec, region: string): Prerequisite[] {
  const image = machine.ami?.id ?? `${machine.imageLookupFormat} of the account ${machine.imageLookupOrg}`;
  const groups = machine.additionalSecurityGroups ?? [];
  const { iamInstanceProfile: profile = '', rootVolume, nonRootVolumes = [] } = machine;
  const keys = [rootVolume, ...nonRootVolumes].flatMap((volume) => volume?.encryptionKey ?? []);
  const resources = [
    machine.sshKeyName && `key pair ${machine.sshKeyName}`,
    ...groups.map(({ id, filters }) => `security group ${id ?? filters?.[0]?.values[0]}`),
  ];
  return [
    { category: 'image', text: `AMI ${image} in ${region}` },
    { category: 'iam', text: `Instance profile ${profile}` },
    ...(profile.endsWith(DEFAULT_PROFILE_SUFFIX)
      ? []
      : [inIam(`For the provider: iam:PassRole on the role of ${profile}`)]),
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

function forCreatedVpc({ region, network, controlPlaneLoadBalancer }: ClusterSpec): Prerequisite[] {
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
  if (controlPlaneLoadBalancer?.scheme === 'internal')
    found.push(
      inCloud(`Once the VPC exists: a route from the management cluster to ${network?.vpc?.cidrBlock ?? 'it'}`),
    );
  return found;
}

function forExistingVpc({ network, controlPlaneLoadBalancer: balancer }: ClusterSpec): Prerequisite[] {
  const vpc = network?.vpc?.id;
  const found = [
    inCloud(`VPC ${vpc} with its gateways and routes; each public subnet needs a route table of its own`),
    inCloud(
      `In the DHCP options of ${vpc}: Amazon's own domain name, or nodes get names that the cloud controller cannot find`,
    ),
  ];
  if (balancer?.ingressRules && balancer.scheme !== 'internal')
    found.push(inCloud(`The NAT gateways of ${vpc} in subnets that the intent lists, or the API is open to all`));
  return found;
}

function forCloudInit(configs: KubeadmConfigSpec[]): Prerequisite[] {
  if (configs.length === 0) return [];
  const found: Prerequisite[] = [
    { category: 'image', text: 'In the AMIs: the AWS CLI, with which a machine fetches its bootstrap data' },
  ];
  if (configs.some((config) => fileAt(config, PROXY_FILE)))
    found.push(
      inCloud(
        'A way to Secrets Manager without the proxy, such as a VPC endpoint: machines ask it before they know of one',
      ),
    );
  return found;
}

function forIgnition({ s3Bucket: bucket }: ClusterSpec, configs: KubeadmConfigSpec[]): Prerequisite[] {
  if (!bucket) return [];
  const { name, controlPlaneIAMInstanceProfile: first, nodesIAMInstanceProfiles: others = [] } = bucket;
  const prefix = name.startsWith(BUCKET_PREFIX) ? '' : `, with a namePrefix that fits ${name}`;
  return [
    {
      category: 'feature-gate',
      text: 'BootstrapFormatIgnition on the AWS provider (EXP_BOOTSTRAP_FORMAT_IGNITION=true)',
    },
    inIam(`For the provider: s3Buckets.enable in the configuration of clusterawsadm${prefix}`),
    inCloud(`The name ${name} free in S3, where the provider creates that bucket; or else aws.bucket`),
    ...[...toList(first), ...others].map((profile) =>
      inIam(`A role with the same name as the instance profile ${profile}, since the bucket's policy names it so`),
    ),
    ...(configs.some((config) => fileAt(config, PROXY_FILE))
      ? [inCloud('A way to S3 without the proxy, such as a VPC endpoint: machines ask it before they know of one')]
      : []),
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

export function prerequisites(objects: readonly KubeObject[]): Prerequisite[] {
  const infrastructure = findObject(objects, AWS_CLUSTER);
  if (!infrastructure) return [];
  const spec = specOf<ClusterSpec>(infrastructure);
  const { region = '', identityRef, network } = spec;
  const zones = [
    ...(network?.subnets ?? []).map(({ availabilityZone }) => availabilityZone),
    ...ofKind(objects, MACHINE_DEPLOYMENT).map(
      (object) => specOf<MachineDeploymentSpec>(object).template.spec.failureDomain,
    ),
  ];
  const machines = ofKind(objects, MACHINE_TEMPLATE).map((template) => templateSpecOf<MachineSpec>(template));
  const configs = bootstrapConfigs(objects);
  const found: Prerequisite[] = [
    { category: 'provider', text: PROVIDER_RELEASE },
    {
      ...inIam("The provider's IAM policies, roles and default instance profiles"),
      command: 'clusterawsadm bootstrap iam create-cloudformation-stack',
    },
    ...identityPrerequisites(identityRef, infrastructure.metadata.namespace),
    ...zones.flatMap(optIn),
    ...machines.flatMap((machine) => forMachine(machine, region)),
    ...forCloudInit(configs.filter(({ format }) => format !== 'ignition')),
    ...forIgnition(
      spec,
      configs.filter(({ format }) => format === 'ignition'),
    ),
    ...forBastion(spec),
    ...(network?.vpc?.id && !network.vpc.cidrBlock ? forExistingVpc(spec) : forCreatedVpc(spec)),
  ];
  if (configs.some(({ format, preKubeadmCommands }) => format !== 'ignition' && preKubeadmCommands?.some(mountsDisk)))
    found.push({
      category: 'image',
      text: 'In the AMIs, for disks on NVMe: python3, or udev rules that link their names',
    });
  if (machines.some(({ iamInstanceProfile }) => iamInstanceProfile === DEFAULT_PROFILES.controlPlane))
    found.push(
      inIam(
        "Trust in every pod on the control plane, whose default instance profile has the provider's own policy; or a narrower controlPlane.instanceProfile",
      ),
    );
  if (hasChart(objects, EBS_CHART))
    found.push(
      inIam(
        "On the control plane's instance profile: the EBS driver's own policy, since that of clusterawsadm lacks some of its actions",
      ),
    );
  return found;
}
