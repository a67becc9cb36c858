import { GROUP, type Endpoint, type ObjectRef, type Selector } from '../../lib/cluster-api.ts';

// The fields of the provider's v1beta2 that capifold writes or reads.

export const API_VERSION = `${GROUP.infrastructure}/v1beta2`;
/** Annotations in the control plane's template, one for each zone. They bring the zones into its hash. */
export const ZONE_ANNOTATION = 'zone.capifold.dev/';

export type Device = {
  networkName: string;
  dhcp4?: boolean;
  addressesFromPools?: ObjectRef[];
  nameservers?: string[];
  mtu?: number;
};

export type ClusterSpec = {
  server: string;
  thumbprint?: string;
  identityRef?: { kind: string; name: string };
  controlPlaneEndpoint?: Endpoint;
  failureDomainSelector?: Selector;
};

export type MachineSpec = {
  server?: string;
  thumbprint?: string;
  datacenter?: string;
  resourcePool?: string;
  folder?: string;
  datastore?: string;
  storagePolicyName?: string;
  template?: string;
  cloneMode?: string;
  numCPUs?: number;
  memoryMiB?: number;
  diskGiB?: number;
  dataDisks?: { name: string; sizeGiB: number; provisioningMode?: string }[];
  os?: string;
  powerOffMode?: string;
  network?: { devices: Device[] };
};

type Tag = { name: string; type: string; tagCategory: string };

export type FailureDomainSpec = {
  region: Tag;
  zone: Tag;
  topology: {
    datacenter: string;
    computeCluster?: string;
    hosts?: { hostGroupName: string; vmGroupName: string };
    datastore?: string;
    networkConfigurations?: Device[];
  };
};

export type ZoneSpec = {
  server?: string;
  failureDomain: string;
  controlPlane?: boolean;
  placementConstraint?: { resourcePool?: string; folder?: string };
};

/** The compute cluster or host that owns a resource pool, where its path tells. */
export function ownerOfPool(resourcePool: string | undefined): string | undefined {
  return /^(\/.+?)\/Resources(?:\/|$)/.exec(resourcePool ?? '')?.[1];
}
