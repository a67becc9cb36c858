import type { Setting } from '../../intent/node-settings.ts';
import type { NodeFile } from '../../intent/node-setup.ts';
import type { JsonObject } from '../../lib/json.ts';
import type { Chart } from '../addons/chart.ts';
import { ON_CONTROL_PLANE, proxyEnvironment, TOLERATE_ALL } from '../addons/cloud.ts';
import { cloudOf, type OpenStackCluster } from './schema.ts';
import { isUuid } from './types.ts';

const REPO = 'https://kubernetes.github.io/cloud-provider-openstack';
const FOLDER = '/etc/openstack';
const CLOUDS_FILE = `${FOLDER}/clouds.yaml`;
export const CA_FILE = `${FOLDER}/cacert`;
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
  const { externalNetwork } = cluster.settings;
  const values = {
    cluster: { name: uniqueName(cluster) },
    tolerations: TOLERATE_ALL,
    enabledControllers: ['cloud-node', 'cloud-node-lifecycle', 'service'],
    extraEnv: proxyEnvironment(cluster),
  };
  if (!onHostFile) return { ...values, secret: { create: false } };
  const loadBalancer =
    externalNetwork && isUuid(externalNetwork) ? { 'floating-network-id': externalNetwork } : undefined;
  return {
    ...values,
    cloudConfig: { global: login(cluster), loadBalancer },
    // Only root can read the file.
    podSecurityContext: { runAsUser: 0 },
    extraVolumes: [VOLUME],
    extraVolumeMounts: [MOUNT],
  };
}

function cinderValues(cluster: OpenStackCluster, onHostFile: boolean): JsonObject {
  const clusterID = uniqueName(cluster);
  const plugin = { extraEnv: proxyEnvironment(cluster), controllerPlugin: ON_CONTROL_PLANE };
  if (!onHostFile) return { clusterID, secret: { enabled: true, name: 'cloud-config' }, csi: { plugin } };
  // The node plugin exits if its configuration names a clouds.yaml that workers lack, so the login has its own file.
  const lines = Object.entries(login(cluster)).map(([key, value]) => `${key}=${String(value)}\n`);
  const data = { 'cloud.conf': '[BlockStorage]\n', 'auth.conf': `[Global]\n${lines.join('')}` };
  return {
    clusterID,
    secret: { enabled: true, create: true, name: 'cinder-config', data },
    csi: {
      plugin: {
        ...plugin,
        controllerPlugin: { ...ON_CONTROL_PLANE, extraArgs: '- --cloud-config=/etc/config/auth.conf' },
        volumes: [VOLUME],
        volumeMounts: [MOUNT, { name: 'cloud-config', mountPath: '/etc/config', readOnly: true }],
      },
    },
  };
}

export function controllerChart(cluster: OpenStackCluster): Chart {
  const resourceSet = cluster.addon('cloudController')?.resourceSet;
  const values = controllerValues(cluster, !resourceSet);
  return { repo: REPO, chart: 'openstack-cloud-controller-manager', namespace: 'kube-system', resourceSet, values };
}

export function csiChart(cluster: OpenStackCluster): Chart {
  const resourceSet = cluster.addon('csi')?.resourceSet;
  const values = cinderValues(cluster, !resourceSet);
  return { repo: REPO, chart: 'openstack-cinder-csi', namespace: 'kube-system', resourceSet, values };
}
