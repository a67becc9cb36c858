import type { Kind } from '../../contract/kinds.ts';
import { FROZEN_TEMPLATE, IN_PLACE, type FieldChange } from '../../contract/updates.ts';
import { overlaps } from '../../lib/cidr.ts';
import { isObject } from '../../lib/json.ts';
import { specOf, templateSpecOf, type KubeObject } from '../../lib/kube.ts';
import { templateOf } from '../../lib/shape.ts';
import { identityRef } from './account.ts';
import { FIELDS } from './schema.ts';
import {
  API_VERSION,
  clusterSpecShape,
  isExistingVpc,
  machineSpecShape,
  type ClusterSpec,
  type MachineSpec,
} from './types.ts';

const spec = (object: KubeObject) => specOf<ClusterSpec>(object);
const balancerType = (object: KubeObject) => spec(object).controlPlaneLoadBalancer?.loadBalancerType ?? 'classic';
const subnetFields = (...fields: string[]) => fields.map((field) => `network.subnets.*.${field}`);

function takesOldRange({ before, after }: FieldChange, old: KubeObject): boolean {
  const range = before === undefined && isObject(after) ? after.cidrBlock : undefined;
  return (
    typeof range === 'string' &&
    (spec(old).network?.subnets ?? []).some(({ cidrBlock }) => cidrBlock && overlaps(cidrBlock, range))
  );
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
    words: {
      additionalTags: 'tag',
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
        because: "the API's address stays that of the old load balancer",
      },
      {
        fields: ['secondaryControlPlaneLoadBalancer.scheme'],
        effect: 'refused',
        when: ({ before, after }) => before !== undefined || after === 'internal',
      },
      { fields: ['network.vpc.cidrBlock'], effect: 'ineffective', because: 'the VPC keeps its range' },
      {
        fields: subnetFields('cidrBlock', 'availabilityZone', 'isPublic'),
        effect: 'ineffective',
        because: 'the subnet stays as it is in AWS, and the controller writes the old value back',
      },
      {
        fields: ['network.subnets'],
        effect: 'ineffective',
        because:
          'its range is that of a subnet which stays in AWS until the cluster is deleted, so it is taken for that one or cannot be created; use a slot or range never used before',
        when: takesOldRange,
      },
      {
        fields: ['network.subnets'],
        effect: 'ineffective',
        because:
          'the subnet stays in AWS, with any NAT gateway, until the cluster is deleted; set retired: true on the zone instead',
        when: ({ path, after }, before) => path.length <= 3 && after === undefined && !isExistingVpc(spec(before)),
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
    },
    rules: [FROZEN_TEMPLATE],
    otherwise: IN_PLACE,
  },
};
