import { cpSync, existsSync, mkdirSync } from 'node:fs';
import * as http from 'node:http';
import * as https from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse, parseAllDocuments } from 'yaml';
import { bootstrapConfigs } from '../../../parts/kubeadm-bootstrap/objects.ts';
import { folderWith, output, read, write } from '../../support/project.ts';
import { eventually, start } from '../../support/servers.ts';
import { requireIsolation } from '../../upstream/isolation.ts';
import { bootstrapData } from '../../upstream/user-data.ts';
import { ETCD } from './prepare.ts';

// kubeadm's static pods without a virtual machine: a folder is the machine, and each program runs at the host's speed,
// with kubeadm's command line, in a sandbox that has only its pod's mounts.

const ADDRESS = '203.0.113.1';
/** conda-forge's programs are static, yet name glibc's loader. */
const LOADER = '/lib64/ld-linux-x86-64.so.2';
const PROGRAMS = {
  apiServer: 'kube-apiserver',
  controllerManager: 'kube-controller-manager',
  scheduler: 'kube-scheduler',
  etcd: 'etcd',
};

requireIsolation();
output('ip', ['address', 'add', ADDRESS, 'dev', 'lo']);

function kubeadm(root, objects, phases) {
  const documents = parseAllDocuments(bootstrapData(objects)[0].kubeadm[1]);
  documents[1].set('localAPIEndpoint', { advertiseAddress: ADDRESS });
  documents[1].set('nodeRegistration', { name: 'node-1' });
  write(root, { 'kubeadm.yaml': documents.join('') });
  for (const phase of phases)
    output('kubeadm', ['init', 'phase', ...phase.split(' '), '--rootfs', root, '--config', '/kubeadm.yaml']);
}

let certified;

/** The root of a cluster's first machine, once kubeadm has written its pods. All machines share their certificates. */
export function machineOf(objects) {
  if (!certified) kubeadm((certified = folderWith()), objects, ['certs all', 'kubeconfig all']);
  const { files = [] } = bootstrapConfigs(objects)[0];
  const root = folderWith(
    Object.fromEntries(
      files.map(({ path, content = '', encoding = 'utf8' }) => [path, Buffer.from(content, encoding)]),
    ),
  );
  cpSync(certified, root, { recursive: true });
  kubeadm(root, objects, ['control-plane all', 'etcd local']);
  return root;
}

export const podOf = (root, component) => parse(read(root, `etc/kubernetes/manifests/${PROGRAMS[component]}.yaml`));

function ask(url, options = {}, body) {
  const { request } = url.startsWith('https') ? https : http;
  return new Promise((done, fail) => {
    request(url, { rejectUnauthorized: false, agent: false, ...options }, async (response) =>
      done({ status: response.statusCode, body: await text(response).catch(fail) }),
    )
      .on('error', fail)
      .end(body && JSON.stringify(body));
  });
}

/** Calls the API server with one of kubeadm's kubeconfigs, with a token, or as nobody. */
export function callApi(root, { kubeconfig, token }, path, body) {
  const { user } = kubeconfig ? parse(read(root, `etc/kubernetes/${kubeconfig}.conf`)).users[0] : {};
  const options = {
    method: body ? 'POST' : 'GET',
    headers: token && { authorization: `Bearer ${token}` },
    ...(user && { cert: atob(user['client-certificate-data']), key: atob(user['client-key-data']) }),
  };
  return ask(`https://${ADDRESS}:6443${path}`, options, body);
}

export const ADMIN = { kubeconfig: 'super-admin' };

const IS_UP = {
  apiServer: async (root) => (await callApi(root, ADMIN, '/readyz')).status === 200,
  // It answers before it has started its controllers, and lists them afterwards.
  controllerManager: async () => (await ask('https://127.0.0.1:10257/healthz?verbose')).body.includes('node-ipam'),
  scheduler: async () => (await ask('https://127.0.0.1:10259/readyz')).status === 200,
  etcd: async () => (await ask('http://127.0.0.1:2381/readyz')).status === 200,
};

/** An API server that cannot read what is stored never gets ready. */
export const isAlive = async (root) =>
  (await callApi(root, ADMIN, '/readyz/poststarthook/rbac/bootstrap-roles')).status === 200;

function startPod(root, component) {
  const { containers, volumes } = podOf(root, component).spec;
  const [program, ...flags] = containers[0].command;
  const mounts = containers[0].volumeMounts.flatMap(({ name, mountPath, readOnly }) => {
    const source = join(root, volumes.find((volume) => volume.name === name).hostPath.path);
    if (!existsSync(source)) mkdirSync(source, { recursive: true });
    return [readOnly ? '--ro-bind' : '--bind', source, mountPath];
  });
  const file = program === 'etcd' ? join(ETCD.folder, program) : output('which', [program]).trim();
  return start('bwrap', [
    ...['--die-with-parent', '--unshare-pid', '--proc', '/proc', '--dev', '/dev', '--ro-bind', LOADER, LOADER],
    ...[...mounts, '--ro-bind', file, '/program', '/program', ...flags],
  ]);
}

/** Starts a component, does `work` if it comes up, and ends it. Gives the result, or else `{exit}` with its log. */
export async function whileRunning(root, component, work = () => ({}), isUp = IS_UP[component]) {
  const pod = startPod(root, component);
  try {
    await eventually(component, () => pod.hasEnded() || isUp(root), pod.log);
    return pod.hasEnded() ? { exit: pod.log() } : await work();
  } finally {
    pod.stop();
    await eventually(`the end of ${component}`, () =>
      IS_UP[component](root).then(
        () => false,
        () => true,
      ),
    );
  }
}
