import type { Kind } from '../../contract/kinds.ts';
import { FROZEN_TEMPLATE, IN_PLACE, isReplaced, type FieldChange } from '../../contract/updates.ts';
import { overlaps } from '../../lib/cidr.ts';
import { LABEL } from '../../lib/cluster-api.ts';
import { isObject } from '../../lib/json.ts';
import { specOf, templateSpecOf, type KubeObject } from '../../lib/kube.ts';
import { templateOf } from '../../lib/shape.ts';
import { identityRef, NEW_IDENTITY } from './account.ts';
import { FIELDS } from './schema.ts';
import {
  API_VERSION,
  clusterSpecShape,
  isExistingVpc,
  machineSpecShape,
  type ClusterSpec,
  type MachineSpec,
} from './types.ts';
import { isEdge } from './zones.ts';

const spec = (object: KubeObject) => specOf<ClusterSpec>(object);
const balancerType = (object: KubeObject) => spec(object).controlPlaneLoadBalancer?.loadBalancerType ?? 'classic';
const subnetFields = (...fields: string[]) => fields.map((field) => `network.subnets.*.${field}`);

/** The controller takes a subnet of the VPC for an entry as soon as their ranges are equal, whatever their names. */
function takesOldRange({ path, before, after }: FieldChange, old: KubeObject): boolean {
  const others = (spec(old).network?.subnets ?? []).flatMap(({ cidrBlock }) => cidrBlock ?? []);
  if (path.at(-1) === 'cidrBlock') return others.some((range) => range === after);
  const added = before === undefined && isObject(after) ? after.cidrBlock : undefined;
  return typeof added === 'string' && others.some((range) => overlaps(range, added));
}

const dropsCreatedSubnet = ({ path, after }: FieldChange, old: KubeObject) =>
  path.length <= 3 && after === undefined && !isExistingVpc(spec(old));

const isInRegularZone = ({ before }: FieldChange) =>
  isObject(before) && typeof before.availabilityZone === 'string' && !isEdge(before.availabilityZone);

/** Its tags and names in AWS have the cluster's name, and no namespace. */
function namedInAws(object: KubeObject): string {
  const name = object.metadata.labels?.[LABEL.cluster] ?? object.metadata.name;
  return isExistingVpc(spec(object))
    ? `the security groups of ${name} in ${spec(object).network?.vpc?.id}`
    : `the account's VPC of ${name} in ${spec(object).region}`;
}

export const AWS_CLUSTER: Kind = {
  apiVersion: API_VERSION,
  kind: 'AWSCluster',
  shape: clusterSpecShape,
  role: 'infrastructure',
  fields: { of: FIELDS, scope: 'cluster' },
  hashed: false,
  prune: 'never',
  serverSideApply: true,
  references: [],
  updates: {
    defaulted: {
      bastion: { enabled: false, allowedCIDRBlocks: ['0.0.0.0/0', '::/0'] },
      'bastion.enabled': false,
      identityRef: identityRef(),
      'controlPlaneLoadBalancer.scheme': 'internet-facing',
      'controlPlaneLoadBalancer.loadBalancerType': 'classic',
      'controlPlaneLoadBalancer.crossZoneLoadBalancing': false,
      'network.vpc.availabilityZoneSelection': 'Ordered',
      'network.vpc.availabilityZoneUsageLimit': 3,
      'network.vpc.subnetSchema': 'PreferPrivate',
      'network.subnets.*.isPublic': false,
    },
    written: (object, after) => [
      ...(['vpc', 'subnets', 'cni'] as const)
        .filter((field) => !spec(after).network?.[field])
        .map((field) => `network.${field}`),
      'controlPlaneEndpoint',
      'partition',
      ...['tags', 'ipv6', 'internetGatewayId', 'carrierGatewayId'].map((field) => `network.vpc.${field}`),
      ...subnetFields(
        'resourceID',
        'routeTableId',
        'natGatewayId',
        'zoneType',
        'parentZoneName',
        'tags',
        'isIpv6',
        'ipv6CidrBlock',
      ),
      ...(isExistingVpc(spec(object))
        ? [
            'network.vpc.cidrBlock',
            'network.vpc.secondaryCidrBlocks',
            ...subnetFields('availabilityZone', 'cidrBlock', 'isPublic'),
          ]
        : ['network.vpc.id']),
    ],
    takes: namedInAws,
    words: {
      identityRef: 'aws.credentials',
      additionalTags: 'tag',
      sshKeyName: 'bastion.sshKeyName',
      'bastion.allowedCIDRBlocks': 'bastion.allowedCIDRs',
      'bastion.instanceType': 'bastion.machine',
      'bastion.ami': 'bastion.image',
      's3Bucket.name': 'aws.bucket',
      s3Bucket: 'bucket for Ignition',
      'controlPlaneLoadBalancer.ingressRules': 'api.allowedCIDRs',
      'controlPlaneLoadBalancer.subnets': 'load balancer subnets',
      controlPlaneLoadBalancer: 'load balancer',
      'network.vpc.cidrBlock': 'network.nodes',
      'network.vpc.id': 'aws.vpc',
      'network.subnets': 'subnet',
      'network.cni.cniIngressRules': 'firewall rule',
      'network.additionalNodeIngressRules': 'firewall rule',
      'network.additionalControlPlaneIngressRules': 'firewall rule',
    },
    rules: [
      { fields: ['region', 'controlPlaneEndpoint'], effect: 'refused' },
      { fields: ['network.vpc.id'], effect: 'refused', because: "a cluster's VPC cannot change once it has one" },
      {
        fields: ['scheme', 'name', 'targetGroupIPType'].map((field) => `controlPlaneLoadBalancer.${field}`),
        effect: 'refused',
      },
      {
        fields: ['controlPlaneLoadBalancer.healthCheckProtocol'],
        effect: 'refused',
        when: (_, before) => balancerType(before) !== 'classic',
      },
      {
        fields: ['controlPlaneLoadBalancer.loadBalancerType'],
        effect: 'refused',
        when: ({ before, after }) => before === 'disabled' || after === 'disabled',
      },
      {
        fields: ['controlPlaneLoadBalancer.loadBalancerType'],
        effect: 'ineffective',
        because: 'the controller makes none beside the old load balancer, and fails until the edit is undone',
      },
      {
        fields: ['secondaryControlPlaneLoadBalancer.scheme'],
        effect: 'refused',
        when: ({ before, after }) => before !== undefined || after === 'internal',
      },
      NEW_IDENTITY,
      {
        fields: ['sshKeyName', 'bastion.instanceType', 'bastion.ami'],
        effect: 'ineffective',
        because: 'a running bastion is never changed; set enabled: false in one commit, and true in the next',
        when: (_, before, after) => [before, after].every((each) => spec(each).bastion?.enabled),
      },
      {
        fields: ['s3Bucket'],
        effect: 'ineffective',
        because:
          'machines that booted with Ignition cannot be deleted without it, and it stays in AWS; set aws.bucket to its name, and keep that',
        when: (_, before, after) => spec(before).s3Bucket !== undefined && spec(after).s3Bucket === undefined,
      },
      {
        fields: ['s3Bucket.name'],
        effect: 'in-place',
        because: 'the old bucket stays in AWS',
        when: isReplaced,
      },
      { fields: ['network.vpc.cidrBlock'], effect: 'ineffective', because: 'the VPC keeps its range' },
      {
        fields: ['network.subnets'],
        effect: 'ineffective',
        because:
          'its range is that of a subnet which stays in AWS until the cluster is deleted, so it is taken for that one for good or cannot be created; use a slot or range never used before',
        when: takesOldRange,
      },
      {
        fields: subnetFields('cidrBlock', 'availabilityZone', 'isPublic'),
        effect: 'ineffective',
        because: 'the subnet stays as it is in AWS, and the controller writes the old value back',
      },
      {
        fields: ['network.subnets'],
        effect: 'ineffective',
        because:
          'the subnet stays in AWS, with any NAT gateway, and the next rollout of the control plane can stall in its zone; set retired: true on the zone instead',
        when: (change, old) => dropsCreatedSubnet(change, old) && isInRegularZone(change),
      },
      {
        fields: ['network.subnets'],
        effect: 'ineffective',
        because: 'the subnet stays in AWS until the cluster is deleted; set retired: true on the zone instead',
        when: dropsCreatedSubnet,
      },
      {
        fields: ['additionalTags'],
        effect: 'ineffective',
        because: 'it stays on the network and the security groups; remove it there yourself',
        when: ({ after }) => after === undefined,
      },
    ],
    otherwise: IN_PLACE,
  },
};

export const MACHINE_TEMPLATE: Kind = {
  apiVersion: API_VERSION,
  kind: 'AWSMachineTemplate',
  shape: templateOf(machineSpecShape),
  role: 'machine-template',
  fields: { of: FIELDS, scope: 'group', at: 'template.spec' },
  hashed: true,
  prune: 'freely',
  imageOf(template) {
    const { ami, imageLookupFormat } = templateSpecOf<MachineSpec>(template);
    return ami?.id ?? (imageLookupFormat?.includes('K8sVersion') ? undefined : imageLookupFormat);
  },
  references: [],
  updates: {
    defaulted: {
      'template.spec.hostAffinity': 'default',
      'template.spec.instanceMetadataOptions.httpEndpoint': 'enabled',
      'template.spec.instanceMetadataOptions.httpProtocolIpv6': 'disabled',
      'template.spec.instanceMetadataOptions.instanceMetadataTags': 'disabled',
      'template.spec.instanceMetadataOptions.httpTokens': 'optional',
      'template.spec.instanceMetadataOptions.httpPutResponseHopLimit': 1,
      'template.spec.ami': {},
      'template.spec.cloudInit': {},
      'template.metadata': {},
    },
    words: {
      'template.spec.ami': 'image',
      'template.spec.imageLookupFormat': 'image',
      'template.spec.rootVolume.size': 'disk (Gi)',
      'template.spec.rootVolume': 'disk',
      'template.spec.nonRootVolumes': 'disk',
      'template.spec.ignition': 'Ignition',
    },
    rules: [FROZEN_TEMPLATE],
    otherwise: IN_PLACE,
  },
};
