import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BROKEN_AUDITS, EXITS, flagsEdit, LOCKOUTS, SOUND_AUDIT } from '../support/flag-cases.ts';
import { intentOf, objectsOf } from '../support/intents.ts';
import { read } from '../support/project.ts';
import { ADMIN, callApi, machineOf, podOf, whileRunning } from './support/pods.ts';

// What the rules on flags and mounts refuse is waived here, and put to kubeadm and the control plane's own programs.

const TOKEN = { id: 'abcdef', secret: '0123456789abcdef' };

const machineWith = (edit, rule) =>
  machineOf(objectsOf(intentOf('openstack-zones', edit, rule ? { waive: { [rule]: 'To see it fail.' } } : {})));

/** Runs a component beside sound ones of those that it needs. */
function withItsPeers(root, component, work) {
  const peer = { apiServer: 'etcd', controllerManager: 'apiServer', scheduler: 'apiServer' }[component];
  const own = () => whileRunning(root, component, work);
  return peer ? withItsPeers(root, peer, own) : own();
}

for (const [component, cases] of Object.entries(EXITS).filter(([name]) => name !== 'kubelet')) {
  for (const [rule, mistake, neighbour] of cases) {
    test(`${component} exits with ${mistake}, and runs with ${neighbour}`, async () => {
      assert.ok((await withItsPeers(machineWith(flagsEdit(component, mistake), rule), component)).exit);
      assert.equal(await withItsPeers(machineWith(flagsEdit(component, neighbour)), component), {});
    });
  }
}

/** What a join asks of the API server: to be found without a login, to take a token, and to let a kubelet register. */
async function stepsOfJoin(root) {
  await callApi(root, ADMIN, '/api/v1/namespaces/kube-system/secrets', {
    metadata: { name: `bootstrap-token-${TOKEN.id}` },
    type: 'bootstrap.kubernetes.io/token',
    stringData: { 'token-id': TOKEN.id, 'token-secret': TOKEN.secret, 'usage-bootstrap-authentication': 'true' },
  });
  const steps = [
    await callApi(root, {}, '/livez'),
    await callApi(root, { kubeconfig: 'kubelet' }, '/api/v1/nodes', { metadata: { name: 'node-1' } }),
    await callApi(root, { token: `${TOKEN.id}.${TOKEN.secret}` }, '/api'),
  ];
  return steps.filter(({ status }) => status >= 400).map(({ status }) => status);
}

for (const [rule, mistake, neighbour] of LOCKOUTS) {
  test(`the API server refuses a step of a join with ${mistake}, and none with ${neighbour}`, async () => {
    const refusals = (root) => withItsPeers(root, 'apiServer', () => stepsOfJoin(root));
    assert.match(String(await refusals(machineWith(flagsEdit('apiServer', mistake), rule))), /^40[13]$/);
    assert.equal(await refusals(machineWith(flagsEdit('apiServer', neighbour))), []);
  });
}

/** A kubelet holds a static pod to the API server's rules, so the server judges its own manifest. */
const auditWith = (root) =>
  withItsPeers(root, 'apiServer', async () => {
    const { status, body } = await callApi(
      root,
      ADMIN,
      '/api/v1/namespaces/kube-system/pods?dryRun=All',
      podOf(root, 'apiServer'),
    );
    return status === 201 ? { log: read(root, 'var/log/audit/api.log') } : { exit: body };
  });

test('a sound audit set-up leaves its log on the machine', async () => {
  assert.match((await auditWith(machineWith(SOUND_AUDIT))).log, 'audit.k8s.io');
});

for (const [rule, field, edit] of BROKEN_AUDITS) {
  test(`the API server's pod fails where ${rule} points at ${field}`, async () => {
    assert.match((await auditWith(machineWith(edit, rule))).exit, /no such file|read-only file system|must be unique/);
  });
}

test.run();
