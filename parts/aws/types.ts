import { GROUP } from '../../lib/cluster-api.ts';
import { BOOLEAN, list, NUMBER, someOf, struct, TEXT, textMap, type TypeOf } from '../../lib/shape.ts';
import { identityRefShape } from './account.ts';

// The fields of the provider's v1beta2 that capifold writes or reads.

export const API_VERSION = `${GROUP.infrastructure}/v1beta2`;
export const TAG_PREFIX = 'sigs.k8s.io/cluster-api-provider-aws';

/** An existing VPC's subnets are listed by id alone, so this records which is which, as `id=zone/tier,…`. */
export const SUBNET_ZONES = 'capifold.dev/subnets';

const subnetSpecShape = () => struct({ id: TEXT }, { availabilityZone: TEXT, cidrBlock: TEXT, isPublic: BOOLEAN });

const ingressRuleShape = () =>
  struct(
    { description: TEXT, protocol: TEXT, fromPort: NUMBER, toPort: NUMBER },
    { cidrBlocks: list(TEXT), sourceSecurityGroupRoles: list(TEXT) },
  );
export type IngressRule = TypeOf<typeof ingressRuleShape>;

/** An EKS control plane has these as an AWSCluster does. */
export const networkHolderFields = () => ({
  region: TEXT,
  sshKeyName: TEXT,
  identityRef: identityRefShape(),
  additionalTags: textMap(),
  bastion: someOf({ enabled: BOOLEAN, allowedCIDRBlocks: list(TEXT), instanceType: TEXT, ami: TEXT }),
  network: someOf({
    vpc: someOf({
      id: TEXT,
      cidrBlock: TEXT,
      secondaryCidrBlocks: list(struct({ ipv4CidrBlock: TEXT }, {})),
      tags: textMap(),
    }),
    subnets: list(subnetSpecShape()),
    cni: someOf({ cniIngressRules: list(ingressRuleShape()) }),
    additionalControlPlaneIngressRules: list(ingressRuleShape()),
    additionalNodeIngressRules: list(ingressRuleShape()),
  }),
});

export const clusterSpecShape = () =>
  someOf({
    ...networkHolderFields(),
    s3Bucket: struct({ name: TEXT }, { controlPlaneIAMInstanceProfile: TEXT, nodesIAMInstanceProfiles: list(TEXT) }),
    controlPlaneLoadBalancer: someOf({
      loadBalancerType: TEXT,
      scheme: TEXT,
      healthCheckProtocol: TEXT,
      crossZoneLoadBalancing: BOOLEAN,
      subnets: list(TEXT),
      ingressRules: list(ingressRuleShape()),
    }),
  });
export type ClusterSpec = TypeOf<typeof clusterSpecShape>;

const volumeShape = () =>
  struct(
    { size: NUMBER },
    { deviceName: TEXT, type: TEXT, iops: NUMBER, throughput: NUMBER, encrypted: BOOLEAN, encryptionKey: TEXT },
  );
export type Volume = TypeOf<typeof volumeShape>;

export const resourceRefShape = () =>
  someOf({ id: TEXT, filters: list(struct({ name: TEXT, values: list(TEXT) }, {})) });
export type ResourceRef = TypeOf<typeof resourceRefShape>;

/** A launch template has these as a machine does. */
export const instanceFields = () => ({
  instanceType: TEXT,
  iamInstanceProfile: TEXT,
  sshKeyName: TEXT,
  ami: someOf({ id: TEXT, eksLookupType: TEXT }),
  imageLookupOrg: TEXT,
  imageLookupFormat: TEXT,
  rootVolume: volumeShape(),
  nonRootVolumes: list(volumeShape()),
  instanceMetadataOptions: someOf({ httpTokens: TEXT, httpPutResponseHopLimit: NUMBER }),
  additionalSecurityGroups: list(resourceRefShape()),
  spotMarketOptions: someOf({ maxPrice: TEXT }),
});

export const machineSpecShape = () =>
  someOf({
    ...instanceFields(),
    subnet: resourceRefShape(),
    publicIP: BOOLEAN,
    ignition: someOf({ version: TEXT, storageType: TEXT }),
    cloudInit: someOf({ insecureSkipSecretsManager: BOOLEAN }),
  });
export type MachineSpec = TypeOf<typeof machineSpecShape>;

/** The controller writes the id of a VPC that it created too, so an id alone does not tell. */
export function isExistingVpc({ network }: ClusterSpec): boolean {
  const { vpc, subnets = [] } = network ?? {};
  const isOwned = Object.entries(vpc?.tags ?? {}).some(
    ([key, value]) => key.startsWith(TAG_PREFIX) && value === 'owned',
  );
  return vpc?.id !== undefined && !isOwned && subnets.every(({ id }) => id.startsWith('subnet-'));
}
