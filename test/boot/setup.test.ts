import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { bootCheaply, faultsOf, labCluster, ssh, SSH_KEY, startLab } from './support/lab.ts';

// Cheap boots. A case that leaves a machine sound belongs in the worker; one that breaks it needs a machine of its own.

const TEXTS = {
  '/etc/lab/plain': 'one line\n',
  '/etc/lab/jinja': '{{ x }} {% if %} {# y\n',
  '/etc/lab/edges': '  indented, with no line break',
  '/etc/lab/unicode': 'grüße ✓\r\n\n\n',
};
const WORDS = `{{ not.jinja }} "a: b" #c`;
let server, worker, control;

test.before(async () => {
  server = await startLab();
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'licence', namespace: 'fleet' } };
  await server.applyAll([{ ...secret, stringData: { key: 'from a Secret\n' } }]);
  const nodes = {
    sshUser: 'admin',
    sshKeys: [SSH_KEY],
    users: { guest: { sshKeys: [SSH_KEY], groups: ['adm', 'users'], shell: '/bin/bash' } },
    files: {
      ...Object.fromEntries(Object.entries(TEXTS).map(([path, content]) => [path, { content }])),
      '/etc/lab/filled': { template: 'name={{ local_hostname }}\n', mode: '0640', owner: 'root:adm' },
      '/etc/lab/licence': { secret: 'licence', key: 'key' },
      '/etc/hosts': { content: '192.0.2.1 added\n', append: true },
    },
    commands: {
      before: ['echo before >>/run/order', `echo '${WORDS}' >/run/words`],
      after: [{ template: 'echo after {{ local_hostname }} >>/run/order' }],
    },
  };
  const broken = {
    nodes: {
      sshKeyName: 'ops',
      users: { capi: {} },
      files: { '/etc/lab/owned': { owner: 'capi:capi', content: 'x\n' } },
    },
    waive: { 'file-owner': 'To see it fail.' },
  };
  control = await bootCheaply(server, labCluster('broken', broken), 'control-plane', { keyPair: { ops: SSH_KEY } });
  worker = await bootCheaply(server, labCluster('sound', { nodes }), 'general');
});

test('cloud-init takes the user data from the disk, and ends well', async () => {
  assert.equal(await faultsOf(worker), []);
  assert.match(await worker.run('cat /run/cloud-init/result.json'), 'DataSourceConfigDrive');
});

test('text arrives byte for byte, in files and in commands', async () => {
  for (const [path, content] of Object.entries(TEXTS)) assert.is(await worker.run(`cat ${path}`), content);
  assert.is(await worker.run('cat /run/words'), `${WORDS}\n`);
});

test('a template is filled in, a Secret is read, and a file is appended to', async () => {
  assert.is(await worker.run('cat /etc/lab/filled /etc/lab/licence'), `name=${worker.name}\nfrom a Secret\n`);
  assert.is(await worker.run('cat /etc/hosts'), '127.0.0.1 localhost\n192.0.2.1 added\n');
});

test("files have their modes and owners, and one from a Secret is root's alone", async () => {
  assert.is(
    await worker.run('cd /etc/lab; stat -c "%a %U:%G" plain filled licence'),
    '644 root:root\n640 root:adm\n600 root:root\n',
  );
});

test('commands run before and after kubeadm', async () => {
  assert.is(await worker.run('cat /run/order'), `before\nkubeadm join\nafter ${worker.name}\n`);
});

test('the SSH user logs in with the key, and may use sudo', () => {
  assert.is(ssh('admin', worker, 'id -un; sudo id -un'), 'admin\nroot\n');
});

test('a further user has the groups and the shell, and no sudo', () => {
  assert.is(ssh('guest', worker, 'id -Gn; echo $SHELL; sudo -n true || echo no'), 'guest adm users\n/bin/bash\nno\n');
});

test("beside further users, the image's own keeps the cloud's key pair", () => {
  assert.is(ssh('debian', control, 'id -un'), 'debian\n');
});

test("control: a file whose owner does not exist yet costs the machine kubeadm's configuration", async () => {
  assert.match((await faultsOf(control)).join(), /write.files.*capi/);
  assert.match(await control.run('cat /run/kubeadm/kubeadm.yaml'), 'No such file');
});

test.after(() => server?.stop());
test.run();
