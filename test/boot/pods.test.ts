import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BROKEN_AUDITS, EXITS, flagsEdit, LOCKOUTS, SOUND_AUDIT } from '../support/flag-cases.ts';
import { intentOf, objectsOf, planOf } from '../support/intents.ts';
import { read } from '../support/project.ts';
import { ADMIN, callApi, isAlive, machineOf, podOf, whileRunning } from './support/pods.ts';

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

/** Does `first` on an API server, and `then` on one with other flags over the same etcd. */
function acrossRoll(before, after, first, then) {
  const [old, next] = [before, after].map((edit) => machineWith(edit));
  return whileRunning(old, 'etcd', async () => {
    const kept = await whileRunning(old, 'apiServer', () => first(old));
    return whileRunning(next, 'apiServer', () => then(next, kept), isAlive);
  });
}

const effectsOf = (...edits) =>
  planOf(...edits.map((edit) => objectsOf(intentOf('openstack-zones', edit)))).map(({ effect }) => effect);
const HARMLESS = flagsEdit('apiServer', 'profiling: false');

test('without encryption-provider-config, a Secret that was stored under it is unreadable, as plan says', async () => {
  const path = '/etc/kubernetes/pki/keys.yaml';
  const providers = [{ aescbc: { keys: [{ name: 'a', secret: btoa('0123456789abcdef') }] } }];
  const config = {
    apiVersion: 'apiserver.config.k8s.io/v1',
    kind: 'EncryptionConfiguration',
    resources: [{ resources: ['secrets'], providers }],
  };
  const encrypted = {
    controlPlane: {
      apiServer: { args: { 'encryption-provider-config': path } },
      nodes: { files: { [path]: { content: JSON.stringify(config) } } },
    },
  };
  const SECRETS = '/api/v1/namespaces/kube-system/secrets';
  const statusAfter = (edit) =>
    acrossRoll(
      encrypted,
      edit,
      (root) => callApi(root, ADMIN, SECRETS, { metadata: { name: 'a' } }),
      async (root) => (await callApi(root, ADMIN, `${SECRETS}/a`)).status,
    );
  assert.equal([await statusAfter(HARMLESS), await statusAfter(encrypted)], [500, 200]);
  assert.equal(effectsOf(encrypted, HARMLESS), ['ineffective', 'rolls']);
});

test('under another service-account-issuer, the token of a running pod is refused, as plan says', async () => {
  const ACCOUNTS = '/api/v1/namespaces/kube-system/serviceaccounts';
  const issue = async (root) => {
    await callApi(root, ADMIN, ACCOUNTS, { metadata: { name: 'a' } });
    return JSON.parse((await callApi(root, ADMIN, `${ACCOUNTS}/a/token`, { spec: {} })).body).status.token;
  };
  const statusAfter = (edit) =>
    acrossRoll('', edit, issue, async (root, token) => (await callApi(root, { token }, '/api')).status);
  const other = flagsEdit('apiServer', 'service-account-issuer: "https://id.example.com"');
  assert.equal([await statusAfter(other), await statusAfter(HARMLESS)], [401, 200]);
  assert.equal([effectsOf('', other), effectsOf('', HARMLESS)], [['ineffective', 'rolls'], ['rolls']]);
});

/** A kubelet holds a static pod to the API server's rules, so the server judges its own manifest. */
const auditWith = (root) =>
  withItsPeers(root, 'apiServer', async () => {
    await callApi(root, ADMIN, '/api/v1/namespaces/kube-system/serviceaccounts', { metadata: { name: 'default' } });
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
