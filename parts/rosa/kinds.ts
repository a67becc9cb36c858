import type { Kind } from '../../contract/kinds.ts';
import { IN_PLACE, isReplaced, type FieldChange, type UpdateRule } from '../../contract/updates.ts';
import { GROUP } from '../../lib/cluster-api.ts';
import { annotation, specOf, type KubeObject } from '../../lib/kube.ts';
import { isOlder, isVersion, minorsAhead } from '../../lib/versions.ts';
import { identityRef, NEW_IDENTITY } from '../aws/account.ts';
import { DEFAULT_POOL, FIELDS } from './schema.ts';
import {
  API_VERSION,
  controlPlaneSpecShape,
  DEFAULT_POOL_OBJECTS,
  networkSpecShape,
  roleConfigSpecShape,
  type ControlPlaneSpec,
} from './types.ts';

const compared =
  (test: (before: string, after: string) => boolean) =>
  ({ before, after }: FieldChange) =>
    typeof before === 'string' &&
    typeof after === 'string' &&
    isVersion(before) &&
    isVersion(after) &&
    test(before, after);

export const DOWNGRADE: UpdateRule = {
  fields: ['version'],
  effect: 'ineffective',
  because: 'ROSA does not downgrade, so the version stays',
  when: compared((before, after) => isOlder(after, before)),
};

const managesDefaultPool = (_: FieldChange, _before: KubeObject, after: KubeObject) =>
  annotation(after, DEFAULT_POOL_OBJECTS) !== undefined;

/** On a running cluster the provider has made objects for the default pool, named as ROSA names its parts. */
function handoverOfDefaultPool(before: string | undefined, after: string | undefined): string | undefined {
  if (after === undefined)
    return "the default pool loses its objects (deleting them deletes ROSA's node pools; keep pools.workers and the edition)";
  if (before !== undefined) return undefined;
  const entries = after.split(',').flatMap((name, index, { length }) => {
    const taken = length > 1 ? `${DEFAULT_POOL}-${index}` : DEFAULT_POOL;
    return name === taken ? [] : `${name}: ${taken}`;
  });
  return entries.length > 0
    ? `the default pool gets objects beside those that the provider made for it (both would manage it, and deleting either deletes it; take them over with {${entries.join(', ')}} under both adopt.MachinePool and adopt.ROSAMachinePool)`
    : `the default pool is taken over (its machines exist already, and now get the intent's size and version; ROSA refuses each update until you remove spec.volumeSize from the ROSAMachinePools ${after})`;
}

export const ROSA_CLUSTER: Kind = {
  apiVersion: API_VERSION,
  kind: 'ROSACluster',
  role: 'infrastructure',
  hashed: false,
  prune: 'never',
  references: [],
  updates: { written: () => ['controlPlaneEndpoint'], rules: [], otherwise: IN_PLACE },
};

/** Never pruned, like the roles, because nothing upstream holds back its deletion while a cluster uses it. */
export const NETWORK: Kind = {
  apiVersion: API_VERSION,
  kind: 'ROSANetwork',
  shape: networkSpecShape,
  role: 'support',
  hashed: false,
  prune: 'never',
  references: [],
  updates: {
    defaulted: { identityRef: identityRef() },
    words: { cidrBlock: 'network.nodes', availabilityZones: 'zones', stackTags: 'tag' },
    rules: [
      {
        fields: ['stackName', 'region', 'availabilityZones', 'availabilityZoneCount'],
        effect: 'refused',
        when: isReplaced,
      },
      NEW_IDENTITY,
    ],
    otherwise: { effect: 'ineffective', because: "the network's stack is never updated" },
  },
};

export const ROLE_CONFIG: Kind = {
  apiVersion: API_VERSION,
  kind: 'ROSARoleConfig',
  shape: roleConfigSpecShape,
  role: 'support',
  hashed: false,
  prune: 'never',
  references: [],
  updates: {
    defaulted: {
      identityRef: identityRef(),
      oidcProviderType: 'Managed',
      'accountRoleConfig.sharedVPCConfig': {},
      'operatorRoleConfig.sharedVPCConfig': {},
    },
    words: { 'accountRoleConfig.prefix': 'rosa.roles.prefix', 'accountRoleConfig.version': 'rosa.roles.version' },
    rules: [
      {
        fields: ['*.prefix', 'accountRoleConfig.version', 'operatorRoleConfig.oidcID'],
        effect: 'refused',
        when: isReplaced,
      },
      NEW_IDENTITY,
      { fields: ['credentialsSecretRef'], effect: 'in-place' },
    ],
    otherwise: { effect: 'ineffective', because: 'the roles are created once, and the cluster keeps them' },
  },
};

export const ROSA_CONTROL_PLANE: Kind = {
  apiVersion: `${GROUP.controlPlane}/v1beta2`,
  kind: 'ROSAControlPlane',
  shape: controlPlaneSpecShape,
  role: 'hosted-control-plane',
  fields: { of: FIELDS, scope: 'cluster' },
  hashed: false,
  prune: 'never',
  references: [
    { at: 'spec.rosaNetworkRef.name', to: NETWORK, mayBeElsewhere: true },
    { at: 'spec.rosaRoleConfigRef.name', to: ROLE_CONFIG, mayBeElsewhere: true },
  ],
  updates: {
    defaulted: {
      identityRef: identityRef(),
      enableExternalAuthProviders: false,
      fips: 'Disabled',
      // The defaulting webhook writes out Go's zero values.
      'rolesRef.*': '',
      endpointAccess: 'Public',
      versionGate: 'WaitForAcknowledge',
      'network.hostPrefix': 23,
      'network.networkType': 'OVNKubernetes',
      defaultMachinePoolSpec: {},
    },
    written: () => ['controlPlaneEndpoint'],
    words: {
      defaultMachinePoolSpec: 'pool workers',
      'network.machineCIDR': 'network.nodes',
      'network.podCIDR': 'network.pods',
      'network.serviceCIDR': 'network.services',
      additionalTags: 'tag',
    },
    takes: (object) => `the ROSA cluster ${specOf<ControlPlaneSpec>(object).rosaClusterName}`,
    marks: { [DEFAULT_POOL_OBJECTS]: handoverOfDefaultPool },
    rules: [
      { fields: ['fips', 'enableExternalAuthProviders'], effect: 'refused' },
      {
        fields: ['rosaClusterName', 'domainPrefix', 'oidcID', 'billingAccount', 'provisionShardID'],
        effect: 'refused',
        when: isReplaced,
      },
      NEW_IDENTITY,
      DOWNGRADE,
      {
        fields: ['version'],
        effect: 'ineffective',
        because: 'it skips a minor release: the object is admitted, but ROSA offers no such upgrade',
        when: compared((before, after) => minorsAhead(after, before) > 1),
      },
      { fields: ['version', 'defaultMachinePoolSpec.autoscaling'], effect: 'in-place', when: managesDefaultPool },
      {
        fields: ['version'],
        effect: 'in-place',
        because: 'ROSA upgrades the control plane; the default pool keeps its version',
      },
      {
        fields: ['defaultMachinePoolSpec'],
        effect: 'ineffective',
        because: 'the default pool is read once, at creation; add a pool of another name',
      },
      {
        fields: [
          'region',
          'network',
          'rosaNetworkRef',
          'subnets',
          'availabilityZones',
          'endpointAccess',
          'domainPrefix',
          'billingAccount',
          'additionalTags',
          'etcdEncryptionKMSARN',
          'oidcID',
          'rosaRoleConfigRef',
          'rolesRef',
          'installerRoleARN',
          'supportRoleARN',
          'workerRoleARN',
        ],
        effect: 'ineffective',
        because: 'ROSA reads it once, at creation, and the cluster keeps the old value',
      },
    ],
    otherwise: IN_PLACE,
  },
};
