import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { textHash } from '../../../lib/names.ts';
import { filesIn, output, read, ROOT } from '../../support/project.ts';
import { eventually, freePorts, start } from '../../support/servers.ts';
import { manifestsAt } from './api-server.ts';

const SOURCES = join(ROOT, 'test/conformance/go');
const CACHE = process.env.CAPIFOLD_CACHE ?? join(homedir(), '.cache/capifold');

/** For each of our Go modules: the release that it pins, and where that keeps its CRDs and webhook configurations. */
const MODULES = {
  core: {
    path: 'sigs.k8s.io/cluster-api',
    configs: ['core/config', 'bootstrap/kubeadm/config', 'controlplane/kubeadm/config'],
    more: { userdata: './userdata' },
  },
  openstack: { path: 'sigs.k8s.io/cluster-api-provider-openstack', configs: ['config'] },
  aws: { path: 'sigs.k8s.io/cluster-api-provider-aws/v2', configs: ['config'] },
  vsphere: {
    path: 'sigs.k8s.io/cluster-api-provider-vsphere',
    configs: ['config'],
    crds: 'default/crd',
    webhook: 'govmomi/webhook',
    more: { vcenter: './vcenter', manager: 'sigs.k8s.io/cluster-api-provider-vsphere' },
  },
  helm: { path: 'sigs.k8s.io/cluster-api-addon-provider-helm', configs: ['config'] },
};
export const MODULE_NAMES = Object.keys(MODULES);

const folderOf = (name) =>
  join(
    CACHE,
    'go',
    `${name}-${textHash(JSON.stringify([filesIn(join(SOURCES, name)), filesIn(join(SOURCES, 'serve'))]))}`,
  );
export const binary = (name, program = 'webhooks') => join(folderOf(name), program);

/** Builds each module once for each state of its source. Without Go it builds nothing, and the tests say so. */
export function buildModules() {
  for (const [name, { path, more }] of Object.entries(MODULES)) {
    const go = (...args) => execFileSync('go', args, { cwd: join(SOURCES, name), stdio: 'inherit' });
    try {
      go('mod', 'download', path);
    } catch (error) {
      if (error.code === 'ENOENT') return;
      throw error;
    }
    if (existsSync(folderOf(name))) continue;
    console.log(`building ${name}`);
    const partial = `${folderOf(name)}.partial`;
    rmSync(partial, { recursive: true, force: true });
    mkdirSync(partial, { recursive: true });
    for (const [program, source] of Object.entries({ webhooks: '.', ...more }))
      go('build', '-o', join(partial, program), source);
    renameSync(partial, folderOf(name));
  }
}

export const releaseOf = (name) =>
  output('go', ['list', '-m', '-f', '{{.Dir}}', MODULES[name].path], { cwd: join(SOURCES, name) }).trim();

/** With the contract label that the providers' kustomizations add. */
export function crdsOf(...names) {
  return names.flatMap((name) => {
    const { configs, crds = 'crd' } = MODULES[name];
    const folders = configs.map((config) => join(releaseOf(name), config, crds, 'bases'));
    return manifestsAt(...folders.flatMap((folder) => readdirSync(folder).map((file) => join(folder, file)))).map(
      ({ apiVersion, kind, metadata, spec }) => {
        const labels = { 'cluster.x-k8s.io/v1beta2': spec.versions.find(({ storage }) => storage).name };
        return { apiVersion, kind, metadata: { name: metadata.name, labels }, spec };
      },
    );
  });
}

export async function registerWebhooks(server, name, port) {
  const { configs, webhook = 'webhook' } = MODULES[name];
  const configurations = manifestsAt(
    ...configs.map((config) => join(releaseOf(name), config, webhook, 'manifests.yaml')),
  );
  const caBundle = Buffer.from(read(server.folder, 'tls.crt')).toString('base64');
  await server.applyAll(
    configurations.map((configuration, index) => ({
      ...configuration,
      metadata: { name: `${name}-${index}` },
      webhooks: configuration.webhooks.map((hook) => ({
        ...hook,
        clientConfig: { url: `https://127.0.0.1:${port}${hook.clientConfig.service.path}`, caBundle },
      })),
    })),
  );
}

/** Serves a provider's own webhooks, and points the API server at them. */
export async function serveWebhooks(server, name, ...flags) {
  const [port] = await freePorts(1);
  const hooks = start(binary(name), [
    `--kubeconfig=${server.kubeconfig}`,
    `--webhook-port=${port}`,
    `--webhook-cert-dir=${server.folder}`,
    ...flags,
  ]);
  server.processes.push(hooks);
  await eventually(`the webhooks of ${name}`, () => hooks.log().includes('Serving webhook server'), hooks.log);
  await registerWebhooks(server, name, port);
  return hooks;
}
