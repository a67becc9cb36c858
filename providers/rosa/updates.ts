import { specOf } from '../../lib/kube.ts';
import { isOlder, isVersion, minorsAhead } from '../../lib/versions.ts';
import { isReplaced, type FieldChange, type UpdateRule, type Updates } from '../updates.ts';
import { KIND, type PoolSpec } from './types.ts';

const compared =
  (test: (before: string, after: string) => boolean) =>
  ({ before, after }: FieldChange) =>
    typeof before === 'string' &&
    typeof after === 'string' &&
    isVersion(before) &&
    isVersion(after) &&
    test(before, after);

const DOWNGRADE: UpdateRule = {
  fields: ['version'],
  effect: 'ineffective',
  because: 'ROSA does not downgrade, so the version stays',
  when: compared((before, after) => isOlder(after, before)),
};

export const updates: Updates = {
  sizeOf(pool) {
    const { autoscaling } = specOf<PoolSpec>(pool);
    return autoscaling && { min: autoscaling.minReplicas, max: autoscaling.maxReplicas };
  },
  kinds: {
    [KIND.cluster]: { written: () => ['controlPlaneEndpoint'], rules: [] },
    [KIND.network]: {
      words: { cidrBlock: 'network.nodes', availabilityZones: 'zones', stackTags: 'tag' },
      rules: [
        {
          fields: ['stackName', 'region', 'availabilityZones', 'availabilityZoneCount'],
          effect: 'refused',
          when: isReplaced,
        },
        { fields: ['identityRef'], effect: 'in-place' },
        { fields: [''], effect: 'ineffective', because: "the network's stack is never updated" },
      ],
    },
    [KIND.roles]: {
      defaulted: {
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
        { fields: ['identityRef', 'credentialsSecretRef'], effect: 'in-place' },
        { fields: [''], effect: 'ineffective', because: 'the roles are created once, and the cluster keeps them' },
      ],
    },
    [KIND.controlPlane]: {
      defaulted: {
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
      rules: [
        { fields: ['fips', 'enableExternalAuthProviders'], effect: 'refused' },
        {
          fields: ['rosaClusterName', 'domainPrefix', 'oidcID', 'billingAccount', 'provisionShardID'],
          effect: 'refused',
          when: isReplaced,
        },
        DOWNGRADE,
        {
          fields: ['version'],
          effect: 'ineffective',
          because: 'it skips a minor release: the object is admitted, but ROSA offers no such upgrade',
          when: compared((before, after) => minorsAhead(after, before) > 1),
        },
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
    },
    [KIND.pool]: {
      defaulted: {
        autoRepair: true,
        nodeDrainGracePeriod: '0s',
        updateConfig: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } },
      },
      written: () => ['providerIDList', 'availabilityZone'],
      words: {
        instanceType: 'instance type',
        volumeSize: 'disk (Gi)',
        additionalSecurityGroups: 'securityGroups',
        nodeDrainGracePeriod: 'drainTimeout',
        labels: 'label',
      },
      rules: [
        { fields: ['nodePoolName', 'subnet'], effect: 'refused', when: isReplaced },
        { fields: ['additionalTags', 'additionalSecurityGroups'], effect: 'refused' },
        DOWNGRADE,
        { fields: ['version'], effect: 'rolls' },
        {
          fields: ['subnet', 'instanceType', 'volumeSize'],
          effect: 'ineffective',
          because: 'a node pool keeps what it was created with; add a pool of another name',
        },
      ],
    },
  },
};
