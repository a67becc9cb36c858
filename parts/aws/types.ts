import { GROUP } from '../../lib/cluster-api.ts';
import type { Labels } from '../../lib/kube.ts';
import type { IdentityRef } from './account.ts';

// The fields of the provider's v1beta2 that capifold writes or reads.

export const API_VERSION = `${GROUP.infrastructure}/v1beta2`;
export const TAG_PREFIX = 'sigs.k8s.io/cluster-api-provider-aws';

/** An existing VPC's subnets are listed by id alone, so this records which is which, as `id=zone/tier,…`. */
export const SUBNET_ZONES = 'capifold.dev/subnets';

export type SubnetSpec = { id: string; availabilityZone?: string; cidrBlock?: string; isPublic?: boolean };

export type IngressRule = {
  description: string;
  protocol: string;
  fromPort: number;
  toPort: number;
  cidrBlocks?: string[];
  sourceSecurityGroupRoles?: string[];
};

export type ClusterSpec = {
  region: string;
  sshKeyName?: string;
  identityRef?: IdentityRef;
  additionalTags?: Labels;
  controlPlaneLoadBalancer?: {
    loadBalancerType?: string;
    scheme?: string;
    healthCheckProtocol?: string;
    crossZoneLoadBalancing?: boolean;
    subnets?: string[];
    ingressRules?: IngressRule[];
  };
  network?: {
    vpc?: { id?: string; cidrBlock?: string; secondaryCidrBlocks?: { ipv4CidrBlock: string }[]; tags?: Labels };
    subnets?: SubnetSpec[];
    cni?: { cniIngressRules?: IngressRule[] };
    additionalControlPlaneIngressRules?: IngressRule[];
    additionalNodeIngressRules?: IngressRule[];
  };
};

export type Volume = {
  deviceName?: string;
  size: number;
  type?: string;
  iops?: number;
  throughput?: number;
  encrypted?: boolean;
  encryptionKey?: string;
};

export type ResourceRef = { id?: string; filters?: { name: string; values: string[] }[] };

export type MachineSpec = {
  instanceType: string;
  iamInstanceProfile?: string;
  sshKeyName?: string;
  ami?: { id?: string };
  imageLookupOrg?: string;
  imageLookupFormat?: string;
  rootVolume?: Volume;
  nonRootVolumes?: Volume[];
  instanceMetadataOptions?: { httpTokens: string; httpPutResponseHopLimit: number };
  subnet?: ResourceRef;
  publicIP?: boolean;
  additionalSecurityGroups?: ResourceRef[];
  spotMarketOptions?: { maxPrice?: string };
};

/** The controller writes the id of a VPC that it created too, so an id alone does not tell. */
export function isExistingVpc({ network }: ClusterSpec): boolean {
  const { vpc, subnets = [] } = network ?? {};
  const isOwned = Object.entries(vpc?.tags ?? {}).some(
    ([key, value]) => key.startsWith(TAG_PREFIX) && value === 'owned',
  );
  return vpc?.id !== undefined && !isOwned && subnets.every(({ id }) => id.startsWith('subnet-'));
}
