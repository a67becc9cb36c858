import { GROUP, rollingUpdateShape, taintShape } from '../../lib/cluster-api.ts';
import { BOOLEAN, list, NUMBER, someOf, struct, TEXT, textMap, type TypeOf } from '../../lib/shape.ts';
import { identityRefShape } from '../aws/account.ts';

// The fields of the provider's v1beta2 that capifold writes or reads.

export const API_VERSION = `${GROUP.infrastructure}/v1beta2`;
/** On a control plane whose network is kept elsewhere, its zones. Nothing in the spec names them. */
export const ZONES = 'capifold.dev/zones';

/** On a control plane whose default pool has objects of its own, their names. */
export const DEFAULT_POOL_OBJECTS = 'capifold.dev/default-pool';

const nameShape = () => someOf({ name: TEXT });

const autoscalingShape = () => someOf({ minReplicas: NUMBER, maxReplicas: NUMBER });
export type Autoscaling = TypeOf<typeof autoscalingShape>;

export const networkSpecShape = () =>
  struct(
    { stackName: TEXT, region: TEXT, cidrBlock: TEXT },
    {
      availabilityZones: list(TEXT),
      availabilityZoneCount: NUMBER,
      identityRef: identityRefShape(),
      stackTags: textMap(),
    },
  );
export type NetworkSpec = TypeOf<typeof networkSpecShape>;

export const roleConfigSpecShape = () =>
  struct(
    {
      accountRoleConfig: someOf({ prefix: TEXT, version: TEXT }),
      operatorRoleConfig: someOf({ prefix: TEXT, oidcID: TEXT }),
    },
    { oidcProviderType: TEXT, credentialsSecretRef: nameShape(), identityRef: identityRefShape() },
  );
export type RoleConfigSpec = TypeOf<typeof roleConfigSpecShape>;

export const controlPlaneSpecShape = () =>
  struct(
    { rosaClusterName: TEXT, version: TEXT },
    {
      region: TEXT,
      domainPrefix: TEXT,
      channelGroup: TEXT,
      versionGate: TEXT,
      endpointAccess: TEXT,
      rosaNetworkRef: nameShape(),
      subnets: list(TEXT),
      availabilityZones: list(TEXT),
      rosaRoleConfigRef: nameShape(),
      oidcID: TEXT,
      installerRoleARN: TEXT,
      supportRoleARN: TEXT,
      workerRoleARN: TEXT,
      rolesRef: textMap(),
      credentialsSecretRef: nameShape(),
      identityRef: identityRefShape(),
      billingAccount: TEXT,
      etcdEncryptionKMSARN: TEXT,
      fips: TEXT,
      additionalTags: textMap(),
      network: someOf({ machineCIDR: TEXT, podCIDR: TEXT, serviceCIDR: TEXT, hostPrefix: NUMBER }),
      defaultMachinePoolSpec: someOf({ instanceType: TEXT, volumeSize: NUMBER, autoscaling: autoscalingShape() }),
    },
  );
export type ControlPlaneSpec = TypeOf<typeof controlPlaneSpecShape>;

export const poolSpecShape = () =>
  struct(
    { nodePoolName: TEXT },
    {
      instanceType: TEXT,
      version: TEXT,
      subnet: TEXT,
      availabilityZone: TEXT,
      volumeSize: NUMBER,
      autoRepair: BOOLEAN,
      autoscaling: autoscalingShape(),
      labels: textMap(),
      taints: list(taintShape()),
      additionalSecurityGroups: list(TEXT),
      nodeDrainGracePeriod: TEXT,
      updateConfig: someOf({ rollingUpdate: rollingUpdateShape() }),
    },
  );
export type PoolSpec = TypeOf<typeof poolSpecShape>;

/** The API server leaves out a bound of zero. */
export function sizeIn(autoscaling: Autoscaling | undefined): { min: number; max: number } | undefined {
  return autoscaling && { min: autoscaling.minReplicas ?? 0, max: autoscaling.maxReplicas ?? 0 };
}
