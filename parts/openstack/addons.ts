import type { Reader } from '../../contract/addon.ts';
import { mapFrom } from '../../contract/importing.ts';
import type { Setting } from '../../intent/node-settings.ts';
import type { NodeFile } from '../../intent/node-setup.ts';
import type { Json, JsonObject } from '../../lib/json.ts';
import { valueAt } from '../../lib/paths.ts';
import { toYamlStream } from '../../lib/yaml/emit.ts';
import type { Chart } from '../addons/chart.ts';
import { onControlPlane, proxyEnvironment, TOLERATE_ALL } from '../addons/cloud.ts';
import { AS_DEFAULT_CLASS, classEntry, storageClassesOf, type ClassFields } from '../addons/storage-classes.ts';
import { cloudConfigSections } from './cloud-config.ts';
import { cloudOf, type OpenStackCluster } from './schema.ts';

const REPO = 'https://kubernetes.github.io/cloud-provider-openstack';
export const CONTROLLER_CHART = 'openstack-cloud-controller-manager';
const FOLDER = '/etc/openstack';
const CLOUDS_FILE = `${FOLDER}/clouds.yaml`;
export const CA_FILE = `${FOLDER}/cacert`;
/** What a resource set must deliver. It is also the name that the cloud controller's chart gives its own Secret. */
export const DELIVERED_SECRET = 'cloud-config';
const CLOUD_ADDONS = ['cloudController', 'csi'] as const;

const VOLUME = { name: 'clouds', hostPath: { path: FOLDER, type: 'DirectoryOrCreate' } };
const MOUNT = { name: 'clouds', mountPath: FOLDER, readOnly: true };

/** Without a resource set, an add-on reads the cluster's own Secret from a file on the control plane. */
export function addonOnHostFile(cluster: OpenStackCluster): string | undefined {
  return CLOUD_ADDONS.find((name) => cluster.addon(name) && !cluster.addon(name)?.resourceSet);
}

export function credentialFiles(cluster: OpenStackCluster): Setting<NodeFile>[] {
  const addon = addonOnHostFile(cluster);
  const { secret, caCert } = cluster.settings.credentials;
  if (addon === undefined || secret === undefined) return [];
  const file = (path: string, key: string) => ({ value: { path, secret, key }, cause: ['addons', addon] });
  return [file(CLOUDS_FILE, 'clouds.yaml'), ...(caCert ? [file(CA_FILE, 'cacert')] : [])];
}

function login(cluster: OpenStackCluster): Record<string, string | boolean> {
  const authority: Record<string, string> = cluster.settings.credentials.caCert ? { 'ca-file': CA_FILE } : {};
  return { 'use-clouds': true, 'clouds-file': CLOUDS_FILE, cloud: cloudOf(cluster), ...authority };
}

/** Clusters that share a project and this name would collide on the names of their load balancers. */
const uniqueName = ({ namespace, name }: OpenStackCluster) => `${namespace}-${name}`;

function controllerValues(cluster: OpenStackCluster, onHostFile: boolean): JsonObject {
  const values = {
    cluster: { name: uniqueName(cluster) },
    tolerations: TOLERATE_ALL,
    enabledControllers: ['cloud-node', 'cloud-node-lifecycle', 'service'],
    extraEnv: proxyEnvironment(cluster),
  };
  if (!onHostFile) return { ...values, secret: { create: false } };
  const makesSecret = valueAt(cluster.addon('cloudController')?.values, ['secret', 'create']) !== false;
  return {
    ...values,
    cloudConfig: { global: login(cluster), ...cloudConfigSections(cluster) },
    secret: cluster.has('separateSecrets') && makesSecret ? { name: 'cloud-controller-config' } : undefined,
    // Only root can read the file.
    podSecurityContext: { runAsUser: 0 },
    extraVolumes: [VOLUME],
    extraVolumeMounts: [MOUNT],
  };
}

function cinderValues(cluster: OpenStackCluster, onHostFile: boolean): JsonObject {
  const clusterID = uniqueName(cluster);
  const plugin = { extraEnv: proxyEnvironment(cluster), controllerPlugin: onControlPlane(cluster) };
  if (!onHostFile) return { clusterID, secret: { enabled: true, name: DELIVERED_SECRET }, csi: { plugin } };
  // The node plugin exits if its configuration names a clouds.yaml that workers lack, so the login has its own file.
  const lines = Object.entries(login(cluster)).map(([key, value]) => `${key}=${String(value)}\n`);
  const data = { 'cloud.conf': '[BlockStorage]\n', 'auth.conf': `[Global]\n${lines.join('')}` };
  return {
    clusterID,
    secret: { enabled: true, create: true, name: 'cinder-config', data },
    csi: {
      plugin: {
        ...plugin,
        controllerPlugin: { ...plugin.controllerPlugin, extraArgs: '- --cloud-config=/etc/config/auth.conf' },
        volumes: [VOLUME],
        volumeMounts: [MOUNT, { name: 'cloud-config', mountPath: '/etc/config', readOnly: true }],
      },
    },
  };
}

/** The chart's own two classes, but for their binding: those make a volume before its pod has a zone. */
function chartsClasses(cluster: OpenStackCluster): ClassFields[] | undefined {
  const given = (...path: string[]) => valueAt(cluster.addon('csi')?.values, ['storageClass', ...path]);
  if (!cluster.has('storageClasses') || (given('enabled') ?? given('custom')) !== undefined) return undefined;
  return ['Delete', 'Retain'].map((reclaimPolicy) => {
    const key = reclaimPolicy.toLowerCase();
    const allowVolumeExpansion = given(key, 'allowVolumeExpansion') ?? true;
    return {
      name: `csi-cinder-sc-${key}`,
      annotations: given(key, 'isDefault') ? AS_DEFAULT_CLASS : undefined,
      settings: { reclaimPolicy, allowVolumeExpansion, volumeBindingMode: 'WaitForFirstConsumer' },
    };
  });
}

const classManifest = ({ name, annotations, settings }: ClassFields) => ({
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name, annotations },
  provisioner: 'cinder.csi.openstack.org',
  ...settings,
});

export function controllerChart(cluster: OpenStackCluster): Chart {
  const resourceSet = cluster.addon('cloudController')?.resourceSet;
  const values = controllerValues(cluster, !resourceSet);
  return { repo: REPO, chart: CONTROLLER_CHART, namespace: 'kube-system', resourceSet, values };
}

export function csiChart(cluster: OpenStackCluster): Chart {
  const resourceSet = cluster.addon('csi')?.resourceSet;
  const classes = storageClassesOf(cluster);
  const replaced = classes ? undefined : chartsClasses(cluster);
  const all = classes ?? replaced;
  const storageClass = all && { enabled: false, custom: toYamlStream(all.map(classManifest)) };
  return {
    repo: REPO,
    chart: 'openstack-cinder-csi',
    namespace: 'kube-system',
    resourceSet,
    values: { ...cinderValues(cluster, !resourceSet), storageClass },
    replacesClasses: replaced?.map(({ name }) => name),
    classes,
  };
}

export function classesIn(values: Json | undefined, read: Reader): JsonObject | undefined {
  const text = valueAt(values, ['storageClass', 'custom']);
  const classes = typeof text === 'string' ? read({ file: 'storageClass.custom', text }) : [];
  return mapFrom(classes, (each) => classEntry(valueAt(each, ['metadata']), each));
}
