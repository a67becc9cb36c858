import type { Endpoint } from '../../lib/cluster-api.ts';

// The fields of the provider's v1beta1 that capifold writes or reads. api-versions.ts derives v1beta2.

export type Param = { id?: string; filter?: { name?: string } };

export type Port = {
  description?: string;
  network?: Param;
  fixedIPs?: { subnet?: Param }[];
  allowedAddressPairs?: { ipAddress: string }[];
};

export type Volume = { type?: string; availabilityZone?: { from?: string; name?: string } };

export type MachineSpec = {
  flavor?: string;
  flavorID?: string;
  image?: Param;
  sshKeyName?: string;
  configDrive?: boolean;
  rootVolume?: Volume & { sizeGiB: number };
  additionalBlockDevices?: { name: string; sizeGiB: number; storage: { type: string; volume?: Volume } }[];
  ports?: Port[];
  securityGroups?: Param[];
  serverGroup?: Param;
};

export type SecurityGroupRule = {
  name: string;
  direction: string;
  etherType?: string;
  protocol?: string;
  portRangeMin?: number;
  portRangeMax?: number;
  remoteManagedGroups?: string[];
  remoteIPPrefix?: string;
};

export type SecurityGroups = {
  allowAllInClusterTraffic?: boolean;
  allNodesSecurityGroupRules?: SecurityGroupRule[];
  controlPlaneNodesSecurityGroupRules?: SecurityGroupRule[];
  workerNodesSecurityGroupRules?: SecurityGroupRule[];
};

export type ClusterSpec = {
  identityRef: { type?: string; name: string; cloudName: string };
  externalNetwork?: Param;
  disableExternalNetwork?: boolean;
  network?: Param;
  subnets?: Param[];
  managedSubnets?: { cidr: string; dnsNameservers?: string[]; allocationPools?: { start: string; end: string }[] }[];
  networkMTU?: number;
  controlPlaneAvailabilityZones?: string[];
  controlPlaneOmitAvailabilityZone?: boolean;
  controlPlaneEndpoint?: Endpoint;
  apiServerPort?: number;
  disableAPIServerFloatingIP?: boolean;
  apiServerLoadBalancer?: {
    enabled?: boolean;
    provider?: string;
    allowedCIDRs?: string[];
    monitor?: { delay?: number; timeout?: number; maxRetries?: number; maxRetriesDown?: number };
  };
  managedSecurityGroups?: SecurityGroups;
  tags?: string[];
};

export function isUuid(reference: string): boolean {
  return /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(reference);
}

export function param(reference: string): Param;
export function param(reference: string | undefined): Param | undefined;
export function param(reference: string | undefined): Param | undefined {
  if (reference === undefined) return undefined;
  return isUuid(reference) ? { id: reference } : { filter: { name: reference } };
}

export function referenceIn(value: Param | undefined): string | undefined {
  return value?.id ?? value?.filter?.name;
}
