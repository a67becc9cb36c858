import { GROUP, type RollingUpdate, type Taint } from '../../lib/cluster-api.ts';
import type { Labels } from '../../lib/kube.ts';
import type { IdentityRef } from '../aws/account.ts';

// The fields of the provider's v1beta2 that capifold writes or reads.

export const API_VERSION = `${GROUP.infrastructure}/v1beta2`;
/** On a control plane whose network is kept elsewhere, its zones. Nothing in the spec names them. */
export const ZONES = 'capifold.dev/zones';

type Name = { name: string };
export type Autoscaling = { minReplicas: number; maxReplicas: number };

export type NetworkSpec = {
  stackName: string;
  region: string;
  cidrBlock: string;
  availabilityZones?: string[];
  availabilityZoneCount?: number;
  identityRef?: IdentityRef;
  stackTags?: Labels;
};

export type RoleConfigSpec = {
  accountRoleConfig: { prefix?: string; version?: string };
  operatorRoleConfig: { prefix?: string; oidcID?: string };
  oidcProviderType: string;
  credentialsSecretRef?: Name;
  identityRef?: IdentityRef;
};

export type ControlPlaneSpec = {
  rosaClusterName: string;
  domainPrefix?: string;
  region: string;
  version: string;
  channelGroup?: string;
  versionGate?: string;
  endpointAccess?: string;
  rosaNetworkRef?: Name;
  subnets?: string[];
  availabilityZones?: string[];
  rosaRoleConfigRef?: Name;
  oidcID?: string;
  installerRoleARN?: string;
  supportRoleARN?: string;
  workerRoleARN?: string;
  rolesRef?: Record<string, string>;
  credentialsSecretRef?: Name;
  identityRef?: IdentityRef;
  billingAccount?: string;
  etcdEncryptionKMSARN?: string;
  fips?: string;
  additionalTags?: Labels;
  network?: { machineCIDR?: string; podCIDR?: string; serviceCIDR?: string; hostPrefix?: number };
  defaultMachinePoolSpec?: { instanceType?: string; volumeSize?: number; autoscaling?: Autoscaling };
};

export type PoolSpec = {
  nodePoolName: string;
  instanceType: string;
  version?: string;
  subnet?: string;
  availabilityZone?: string;
  volumeSize?: number;
  autoRepair?: boolean;
  autoscaling?: Autoscaling;
  labels?: Labels;
  taints?: Taint[];
  additionalSecurityGroups?: string[];
  nodeDrainGracePeriod?: string;
  updateConfig?: { rollingUpdate?: RollingUpdate };
};
