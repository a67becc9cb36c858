import { AUTOSCALER, LABEL, type MachineDeploymentSpec } from '../lib/cluster-api.ts';
import { annotation, specOf, type KubeObject } from '../lib/kube.ts';
import { valueAt } from '../lib/paths.ts';
import { nonEmpty } from '../lib/sparse.ts';
import { minorsAhead, withV } from '../lib/versions.ts';
import type { KindUpdates, UpdateRule } from '../providers/updates.ts';

// What may change in the kinds that every provider shares. Each provider has its own table in its folder.

const lacks = (object: KubeObject, field: string) => valueAt(object.spec, field.split('.')) === undefined;
const under = (prefix: string, fields: string[]) => fields.map((field) => `${prefix}.${field}`);
const within = <T>(prefix: string, table: Record<string, T>) =>
  Object.fromEntries(Object.entries(table).map(([field, value]) => [`${prefix}.${field}`, value]));

const BOOTSTRAP_WORDS = {
  files: 'file',
  preKubeadmCommands: 'commands.before',
  postKubeadmCommands: 'commands.after',
  users: 'SSH user',
  '*.nodeRegistration.kubeletExtraArgs': 'kubelet flag',
  '*.nodeRegistration.kubeletExtraArgs.node-labels': 'labels',
  '*.nodeRegistration.taints': 'taints',
  'clusterConfiguration.apiServer.certSANs': 'api.names',
  'clusterConfiguration.apiServer.extraArgs': 'apiServer flag',
  'clusterConfiguration.controllerManager.extraArgs': 'controllerManager flag',
  'clusterConfiguration.scheduler.extraArgs': 'scheduler flag',
  'clusterConfiguration.etcd.local.extraArgs': 'etcd flag',
  'clusterConfiguration.*.extraVolumes': 'mount',
};

const BOOTSTRAP_DEFAULTS = { format: 'cloud-config', '*.nodeRegistration.imagePullPolicy': 'IfNotPresent' };
const ROLLOUT_DEFAULTS = within('rollout.strategy', {
  type: 'RollingUpdate',
  'rollingUpdate.maxSurge': 1,
  'rollingUpdate.maxUnavailable': 0,
});
const ROLL_AFTER: UpdateRule = {
  fields: ['rollout.after'],
  effect: 'rolls',
  because: 'at that time, every older machine',
  when: ({ after }) => after !== undefined,
};
const FROZEN_CLUSTER_NAME: UpdateRule = { fields: ['clusterName'], effect: 'refused' };

const POD_DEFAULTS = {
  dnsPolicy: 'ClusterFirst',
  restartPolicy: 'Always',
  schedulerName: 'default-scheduler',
  terminationGracePeriodSeconds: 30,
  'containers.*.terminationMessagePath': '/dev/termination-log',
  'containers.*.terminationMessagePolicy': 'File',
  'volumes.*.secret.defaultMode': 420,
};
const podWritten = (prefix: string) =>
  under(prefix, ['metadata.creationTimestamp', 'spec.serviceAccount', 'spec.containers.*.imagePullPolicy']);

/** As the webhook leaves it: with a `v` before the version, and with the labels that it adds. */
function normalizeDeployment(object: KubeObject): KubeObject {
  const spec = specOf<Partial<MachineDeploymentSpec>>(object);
  const { selector, template, clusterName = '' } = spec;
  if (!template) return object;
  const selectsNothing = !nonEmpty(selector?.matchLabels) && !selector?.matchExpressions?.length;
  const added = { [LABEL.cluster]: clusterName, ...(selectsNothing && { [LABEL.deployment]: object.metadata.name }) };
  const { version } = template.spec;
  return {
    ...object,
    spec: {
      ...spec,
      selector: { ...selector, matchLabels: { ...selector?.matchLabels, ...added } },
      template: {
        metadata: { ...template.metadata, labels: { ...template.metadata?.labels, ...added } },
        spec: { ...template.spec, version: version && withV(version) },
      },
    },
  };
}

export const COMMON_UPDATES: Readonly<Record<string, KindUpdates>> = {
  Cluster: {
    written: () => ['controlPlaneEndpoint'],
    words: {
      'clusterNetwork.pods': 'network.pods',
      'clusterNetwork.services': 'network.services',
      'clusterNetwork.apiServerPort': 'api.port',
    },
    rules: [
      {
        fields: ['infrastructureRef', 'controlPlaneRef', 'topology'],
        effect: 'refused',
        when: ({ path }, _before, after) => lacks(after, String(path[0])),
      },
      {
        fields: ['infrastructureRef', 'controlPlaneRef'],
        effect: 'ineffective',
        because: 'the old object keeps running, and the new one builds a second cluster',
      },
      {
        fields: ['clusterNetwork.apiServerPort', 'controlPlaneEndpoint'],
        effect: 'ineffective',
        because: 'certificates and kubeconfigs keep the old address',
      },
      {
        fields: ['clusterNetwork'],
        effect: 'ineffective',
        because: 'kubeadm read it when the cluster was made, so nodes and Services keep their addresses',
      },
    ],
  },
  KubeadmControlPlane: {
    defaulted: { replicas: 1, ...ROLLOUT_DEFAULTS, ...within('kubeadmConfigSpec', BOOTSTRAP_DEFAULTS) },
    words: {
      ...within('kubeadmConfigSpec', BOOTSTRAP_WORDS),
      'rollout.before.certificatesExpiryDays': 'renewCertificatesDays',
      'machineTemplate.metadata.labels': 'label',
      'machineTemplate.spec.deletion.nodeDrainTimeoutSeconds': 'drainTimeout (s)',
    },
    rules: [
      {
        fields: ['version'],
        effect: 'refused',
        because: 'a control plane cannot skip a minor release',
        when: ({ before, after }) =>
          typeof before === 'string' && typeof after === 'string' && minorsAhead(after, before) > 1,
      },
      {
        fields: under('kubeadmConfigSpec.clusterConfiguration', [
          'controlPlaneEndpoint',
          'certificatesDir',
          'caCertificateValidityPeriodDays',
        ]),
        effect: 'refused',
      },
      {
        fields: ['kubeadmConfigSpec.clusterConfiguration.etcd.external'],
        effect: 'refused',
        because: 'etcd cannot move between local and external',
        when: (_, ...sides) =>
          new Set(sides.map((side) => lacks(side, 'kubeadmConfigSpec.clusterConfiguration.etcd.external'))).size > 1,
      },
      {
        fields: under('kubeadmConfigSpec', ['clusterConfiguration', 'initConfiguration', 'joinConfiguration']),
        effect: 'refused',
        because: 'the block cannot be removed whole',
        when: ({ path }, _before, after) => lacks(after, path.slice(0, 2).join('.')),
      },
      {
        fields: under('kubeadmConfigSpec', ['clusterConfiguration.dns', 'joinConfiguration.discovery', '*.timeouts']),
        effect: 'in-place',
      },
      { fields: ['version', 'kubeadmConfigSpec', 'machineTemplate.spec.infrastructureRef'], effect: 'rolls' },
      ROLL_AFTER,
    ],
  },
  MachineDeployment: {
    normalize: normalizeDeployment,
    defaulted: ROLLOUT_DEFAULTS,
    written: () => ['replicas'],
    words: {
      'template.metadata.labels': 'label',
      'template.spec.deletion.nodeDrainTimeoutSeconds': 'drainTimeout (s)',
    },
    rules: [
      FROZEN_CLUSTER_NAME,
      {
        fields: ['selector'],
        effect: 'ineffective',
        because: 'machines that no longer match are left running, unmanaged',
      },
      {
        fields: under('template.spec', ['version', 'failureDomain', 'infrastructureRef', 'bootstrap']),
        effect: 'rolls',
      },
      ROLL_AFTER,
    ],
  },
  MachinePool: {
    defaulted: { 'template.metadata': {}, 'template.spec.deletion.nodeDeletionTimeoutSeconds': 10 },
    written: (_, after) => ['providerIDList', ...(annotation(after, AUTOSCALER.external) ? ['replicas'] : [])],
    rules: [FROZEN_CLUSTER_NAME],
  },
  KubeadmConfigTemplate: {
    defaulted: within('template.spec', BOOTSTRAP_DEFAULTS),
    words: within('template.spec', BOOTSTRAP_WORDS),
    rules: [
      {
        fields: ['template.spec'],
        effect: 'ineffective',
        because: 'under the same name it reaches only machines made later',
      },
    ],
  },
  MachineHealthCheck: {
    defaulted: { 'checks.nodeStartupTimeoutSeconds': 600 },
    words: {
      'checks.nodeStartupTimeoutSeconds': 'startupTimeout (s)',
      'checks.unhealthyNodeConditions.*.timeoutSeconds': 'unhealthyAfter (s)',
      'remediation.triggerIf.unhealthyLessThanOrEqualTo': 'maxUnhealthy',
    },
    rules: [FROZEN_CLUSTER_NAME],
  },
  HelmChartProxy: {
    defaulted: {
      'options.enableClientCache': false,
      'options.install.createNamespace': true,
      'options.upgrade.maxHistory': 10,
      'options.timeout': '10m0s',
    },
    words: { valuesTemplate: 'values', repoURL: 'repo', chartName: 'chart' },
    rules: [
      { fields: ['reconcileStrategy'], effect: 'refused' },
      {
        fields: ['repoURL', 'chartName', 'releaseName', 'namespace'],
        effect: 'ineffective',
        because: 'the release is uninstalled and then reinstalled, which for a CNI is an outage',
      },
      {
        fields: ['clusterSelector'],
        effect: 'ineffective',
        because: 'a cluster that is no longer selected has the release uninstalled',
      },
      {
        fields: ['options', 'credentials', 'tlsConfig'],
        effect: 'ineffective',
        because: 'it is ignored until the version or the values change',
        when: (_, before, after) =>
          ['version', 'valuesTemplate'].every(
            (field) => valueAt(before.spec, [field]) === valueAt(after.spec, [field]),
          ),
      },
    ],
  },
  ClusterResourceSet: {
    defaulted: { strategy: 'ApplyOnce' },
    rules: [{ fields: ['clusterSelector', 'strategy'], effect: 'refused' }],
  },
  Deployment: {
    defaulted: {
      progressDeadlineSeconds: 600,
      revisionHistoryLimit: 10,
      strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%', maxUnavailable: '25%' } },
      ...within('template.spec', POD_DEFAULTS),
    },
    written: () => [...podWritten('template'), 'template.metadata.annotations'],
    words: { 'template.spec.containers': 'container' },
    rules: [{ fields: ['selector'], effect: 'refused' }],
  },
  CronJob: {
    defaulted: { suspend: false, failedJobsHistoryLimit: 1, ...within('jobTemplate.spec.template.spec', POD_DEFAULTS) },
    written: () => [
      'jobTemplate.metadata',
      'jobTemplate.spec.template.metadata',
      ...podWritten('jobTemplate.spec.template'),
    ],
    words: { 'jobTemplate.spec.template.spec.containers': 'container' },
    rules: [],
  },
  ServiceAccount: { written: () => ['secrets', 'imagePullSecrets'], rules: [] },
  RoleBinding: { rules: [{ fields: ['roleRef'], effect: 'refused' }] },
};
