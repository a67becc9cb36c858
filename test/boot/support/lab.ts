import { request } from 'node:https';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { parse } from 'yaml';
import { intentOf, objectsOf, pick, renamed } from '../../support/intents.ts';
import { folderWith, output, read } from '../../support/project.ts';
import { patiently } from '../../support/servers.ts';
import { KUBEADM_CONFIG, objectsOfCluster, standIn, startManagement } from '../../upstream/management.ts';
import { crdsOf } from '../../upstream/modules.ts';
import { HOST } from './network.ts';
import { VERSION } from './prepare.ts';
import { startMachine } from './qemu.ts';

// Cluster API's own controllers turn our objects into user data. The suite plays only the infrastructure provider.

const KEY = join(folderWith(), 'key');
output('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', KEY]);
export const SSH_KEY = read(`${KEY}.pub`).trim();

export function ssh(user, { address }, command) {
  const options = ['IdentityAgent=none', 'BatchMode=yes', 'StrictHostKeyChecking=no', 'UserKnownHostsFile=/dev/null'];
  return output('ssh', [
    '-F',
    'none',
    '-i',
    KEY,
    ...options.map((option) => `-o${option}`),
    `${user}@${address}`,
    command,
  ]);
}

/** Health checks would judge a machine by the host's clock, which is not its own. */
const MACHINE = { machine: 'm1.large', replicas: 1, healthCheck: false };

/** One control-plane machine, and one worker in the pool `general`. */
export function labCluster(name, ...edits) {
  const site = { version: VERSION, zones: null, api: { endpoint: `${HOST.balancer}:6443` }, controlPlane: MACHINE };
  return objectsOf(
    renamed(intentOf('openstack-zones', { pools: null }, site, { pools: { general: MACHINE } }, ...edits), name),
  );
}

export const startLab = () => startManagement(crdsOf('openstack'));

export async function create(server, objects) {
  await server.applyAll(objects);
  await server.patch(pick(objects, 'OpenStackCluster'), { status: { ready: true } }, '/status');
}

export async function secretValue(server, name) {
  const { data } = await server.get({ apiVersion: 'v1', kind: 'Secret', metadata: { namespace: 'fleet', name } });
  return Buffer.from(data.value, 'base64');
}

/** The Machine of `control-plane` or a pool, once it has its user data. A pool's waits for a control plane. */
export const machineOf = (server, cluster, group) =>
  patiently(`the user data of ${cluster}-${group}`, async () =>
    (await objectsOfCluster(server, cluster, 'Machine')).find(
      ({ metadata, spec }) => metadata.name.startsWith(`${cluster}-${group}-`) && spec.bootstrap.dataSecretName,
    ),
  );

export async function boot(server, { spec }, options = {}) {
  const { name, kind, apiGroup } = spec.infrastructureRef;
  const machine = await startMachine(name, await secretValue(server, spec.bootstrap.dataSecretName), options);
  server.processes.push(machine);
  const object = { apiVersion: `${apiGroup}/v1beta1`, kind, metadata: { namespace: 'fleet', name } };
  await server.patch(object, { spec: { providerID: `openstack:///${machine.uuid}` } });
  const addresses = [{ type: 'InternalIP', address: machine.address }];
  await server.patch(object, { status: { ready: true, addresses } }, '/status');
  return machine;
}

/** Boots a group's machine as far as its files, users and commands, with a kubeadm that only notes its call. */
export async function bootCheaply(server, objects, group, options = {}) {
  const { name } = objects[0].metadata;
  if (group !== 'control-plane') await Promise.all([standIn(server, name), server.delete(KUBEADM_CONFIG)]);
  await create(server, objects);
  await machineOf(server, name, 'control-plane');
  if (group !== 'control-plane') await server.applyAll([KUBEADM_CONFIG]);
  return boot(server, await machineOf(server, name, group), { ...options, cheap: true });
}

/**
 * What went wrong in a boot. cloud-init carries on after a failed command and reports only the last, so kubeadm's
 * success is read from Cluster API's own marker.
 */
export async function faultsOf(machine) {
  const { errors } = JSON.parse(await machine.run('cat /run/cloud-init/result.json')).v1;
  const marker = await machine.run('cat /run/cluster-api/bootstrap-success.complete');
  return marker === 'success\n' ? errors : [...errors, `kubeadm failed:\n${machine.log().slice(-3000)}`];
}

/** Calls a workload cluster as its administrator or with a token. This process is its load balancer, so none may block. */
export async function clientOf(server, name) {
  const { clusters, users } = parse(String(await secretValue(server, `${name}-kubeconfig`)));
  const [{ cluster }, { user }] = [clusters[0], users[0]];
  const [ca, cert, key] = [
    cluster['certificate-authority-data'],
    user['client-certificate-data'],
    user['client-key-data'],
  ].map(atob);
  return (path, body, token) =>
    new Promise((done, fail) => {
      const credentials = token ? { headers: { authorization: `Bearer ${token}` } } : { cert, key };
      request(cluster.server + path, { method: body ? 'POST' : 'GET', ca, ...credentials }, (response) =>
        done(json(response)),
      )
        .on('error', fail)
        .end(JSON.stringify(body));
    });
}
