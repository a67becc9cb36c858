import { get } from 'node:https';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { copy } from '../../lib/json.ts';
import { intentOf, objectsOf, pick, renamed } from '../support/intents.ts';
import { needing } from '../support/project.ts';
import { eventually, freePorts, start } from '../support/servers.ts';
import { ApiServer, TOOLS } from '../upstream/api-server.ts';
import { binary, crdsOf, registerWebhooks } from '../upstream/modules.ts';

const check = needing(test, 'go', ...TOOLS);
const COMPUTE_CLUSTERS = { a: '/DC0/host/DC0_C0', b: '/DC0/host/DC0_C1', c: '/DC1/host/DC1_C0' };
let server, manager, vcenter;

function clusterOf(name, edit = {}) {
  const zones = Object.entries(COMPUTE_CLUSTERS).map(([zone, path]) => [
    zone,
    { datacenter: path.split('/')[1], computeCluster: path.split('/')[3], zoneTag: path.split('/')[3] },
  ]);
  const vsphere = {
    server: `127.0.0.1:${vcenter.port}`,
    thumbprint: vcenter.thumbprint,
    credentials: { identity: null, secret: name },
    network: 'VM Network',
  };
  return objectsOf(
    renamed(intentOf('vsphere-zones', { zones: null }, { vsphere, zones: Object.fromEntries(zones) }, edit), name),
  );
}

/** Makes the Cluster own its infrastructure, as Cluster API's controller would. */
async function create(objects) {
  const { name, namespace } = objects[0].metadata;
  await server.applyAll([
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name, namespace },
      stringData: { username: 'user', password: 'pass' },
    },
  ]);
  const [
    {
      apiVersion,
      kind,
      metadata: { uid },
    },
  ] = await server.applyAll(objects);
  const infrastructure = pick(objects, 'VSphereCluster');
  await server.patch(infrastructure, { metadata: { ownerReferences: [{ apiVersion, kind, name, uid }] } });
  return infrastructure;
}

const modulesInVcenter = () =>
  new Promise((done, fail) => {
    get({ host: '127.0.0.1', port: vcenter.port, path: '/modules', rejectUnauthorized: false }, async (response) =>
      done(JSON.parse(Buffer.concat(await response.toArray()))),
    ).on('error', fail);
  });

async function modulesOf(objects, count) {
  const infrastructure = await create(objects);
  const { spec } = await eventually(
    'a provisioned VSphereCluster',
    async () => {
      const live = await server.get(infrastructure);
      return (
        live.status?.initialization?.provisioned &&
        live.spec.clusterModules?.length === count &&
        Object.keys(live.status.failureDomains ?? {}).length === 3 &&
        live
      );
    },
    async () => manager.log() + JSON.stringify((await server.get(infrastructure)).status),
  );
  const modules = await modulesInVcenter();
  return Object.fromEntries(
    spec.clusterModules.map(({ targetObjectName, moduleUUID }) => [targetObjectName, modules[moduleUUID]]),
  );
}

check('a template that leaves placement to its zone fails with "please specify a datacenter"', async () => {
  server = await ApiServer.start(crdsOf('core', 'vsphere'));
  const [port, webhooks, health] = await freePorts(3);
  const simulator = start(binary('vsphere', 'vcenter'), [`--port=${port}`]);
  vcenter = {
    port,
    thumbprint: await eventually('the simulator', () => /ready (\S+)/.exec(simulator.log())?.[1], simulator.log),
  };
  manager = start(
    binary('vsphere', 'manager'),
    [
      `--kubeconfig=${server.kubeconfig}`,
      '--leader-elect=false',
      '--feature-gates=NodeAntiAffinity=true',
      `--webhook-port=${webhooks}`,
      `--webhook-cert-dir=${server.folder}`,
      `--health-addr=127.0.0.1:${health}`,
      '--diagnostics-address=0',
    ],
    { POD_NAMESPACE: 'fleet', POD_NAME: 'manager', POD_UID: 'manager' },
  );
  server.processes.push(simulator, manager);
  await eventually('the manager', () => manager.log().includes('Starting workers'), manager.log);
  await registerWebhooks(server, 'vsphere', webhooks);

  const objects = copy(clusterOf('by-zone'));
  for (const { kind, spec } of objects) {
    if (kind === 'VSphereMachineTemplate')
      Object.assign(spec.template.spec, {
        server: `127.0.0.1:${port}`,
        datacenter: undefined,
        resourcePool: undefined,
      });
  }
  const infrastructure = await create(objects);
  const { status } = await eventually(
    'the failure',
    async () => {
      const live = await server.get(infrastructure);
      return JSON.stringify(live.status ?? {}).includes('please specify a datacenter') && live;
    },
    manager.log,
  );
  assert.not.ok(status.initialization?.provisioned);
});

check(
  'our output for the same zones is provisioned, with a module for each worker group in its compute cluster',
  async () => {
    const expected = Object.fromEntries(
      Object.entries(COMPUTE_CLUSTERS).map(([zone, path]) => [`ours-general-${zone}`, path]),
    );
    assert.equal(await modulesOf(clusterOf('ours'), 3), expected);
  },
);

check('a control plane within one compute cluster gets a module too, and a pool that opts out gets none', async () => {
  const objects = clusterOf('confined', 'controlPlane: {zones: [c]}, pools: {general: {antiAffinity: false}}');
  assert.equal(await modulesOf(objects, 1), { 'confined-control-plane': COMPUTE_CLUSTERS.c });
});

test.after(() => server?.stop());
test.run();
