import { CORE_API, LABEL } from '../../lib/cluster-api.ts';
import { read } from '../support/project.ts';
import { eventually, freePorts, start } from '../support/servers.ts';
import { ApiServer } from './api-server.ts';
import { requireIsolation } from './isolation.ts';
import { binary, buildPrograms, crdsOf, serveWebhooks } from './modules.ts';

/** Starts one of upstream's own controller managers, and gives the port of its webhooks. */
export async function startManager(server, program, flags = [], env = {}) {
  requireIsolation();
  const [port] = await freePorts(1);
  const manager = start(
    program,
    [
      `--webhook-port=${port}`,
      `--webhook-cert-dir=${server.folder}`,
      '--health-addr=0',
      '--diagnostics-address=0',
      ...flags,
    ],
    { KUBECONFIG: server.kubeconfig, ...env },
  );
  server.processes.push(manager);
  await eventually(program, () => manager.log().includes('Starting workers'), manager.log);
  return { ...manager, port };
}

const MANAGERS = ['core', 'bootstrap', 'controlplane'];

export const buildManagement = () => buildPrograms('core', 'webhooks', ...MANAGERS);

/** A management cluster: a real API server with Cluster API's webhooks and its three managers, and further CRDs. */
export async function startManagement(crds) {
  const server = await ApiServer.start([...crdsOf('core'), ...crds]);
  await serveWebhooks(server, 'core');
  const flags = ['--skip-crd-migration-phases=StorageVersionMigration,CleanupManagedFields'];
  const gates = '--feature-gates=KubeadmBootstrapFormatIgnition=true';
  await Promise.all(MANAGERS.map((name) => startManager(server, binary('core', name), [...flags, gates])));
  return server;
}

export const objectsOfCluster = (server, name, kind, apiVersion = CORE_API) =>
  server.list(apiVersion, kind, `${LABEL.cluster}=${name}`);

/**
 * Lets the management cluster's API server stand in for that of a cluster which has no real control plane. Call it
 * before the cluster is applied.
 */
export function standIn(server, name) {
  const authority = `certificate-authority-data: ${btoa(server.ca)}`;
  const metadata = { name: `${name}-kubeconfig`, namespace: 'fleet', labels: { [LABEL.cluster]: name } };
  const value = read(server.kubeconfig).replace(/certificate-authority: .*/, authority);
  return server.applyAll([{ apiVersion: 'v1', kind: 'Secret', metadata, stringData: { value } }]);
}

/** A control plane counts as initialized once this exists. If it is there too early, the first machine tries to join. */
export const KUBEADM_CONFIG = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'kubeadm-config', namespace: 'kube-system' },
  data: { ClusterConfiguration: 'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n' },
};
