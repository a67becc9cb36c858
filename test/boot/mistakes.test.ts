import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { EXITS } from '../support/flag-cases.ts';
import { bootCheaply, faultsOf, labCluster, SSH_KEY, startLab } from './support/lab.ts';

// One machine has what the rules on the boot refuse, and another the nearest that they allow.

const CONFIG = '--config /run/kubeadm/kubeadm.yaml';
let server, broken, sound;

const nodes = (sshUser, command, ...paths) => ({
  sshUser,
  sshKeys: [SSH_KEY],
  commands: { before: ['echo before >>/run/order', command] },
  files: Object.fromEntries(paths.map((path) => [path, { content: '# mine\n' }])),
});

test.before(async () => {
  server = await startLab();
  const boot = (name, edit) => bootCheaply(server, labCluster(name, edit), 'control-plane');
  [broken, sound] = await Promise.all([
    boot('broken', {
      nodes: nodes('operator', 'true && exit 0', '/etc/kubernetes/manifests/etcd.yaml', '/var/lib/kubelet/config.yaml'),
      waive: { 'file-of-kubeadm': 'To see it fail.' },
    }),
    boot('sound', { nodes: nodes('operations', '(true && exit 0)', '/etc/kubernetes/manifests/etcd-backup.yaml') }),
  ]);
});

test('exit ends the boot before kubeadm, but not from a subshell', async () => {
  assert.is(await broken.run('cat /run/order'), 'before\n');
  assert.is(await sound.run('cat /run/order'), 'before\nkubeadm init\n');
});

test("a user who is named like one of the image's groups is never created", async () => {
  assert.match(await broken.run('id -un operator'), 'no such user');
  assert.equal([await sound.run('id -un operations'), await faultsOf(sound)], ['operations\n', []]);
});

test('kubeadm refuses a machine with one CPU, as these have, and a manifest of one of its own pods', async () => {
  const refusals = async (machine) =>
    (await machine.run(`/usr/bin/kubeadm init phase preflight ${CONFIG}`)).match(/(?<=\[ERROR )[^\]]+/g);
  assert.equal(await Promise.all([broken, sound].map(refusals)), [
    ['NumCPU', 'FileAvailable--etc-kubernetes-manifests-etcd.yaml'],
    ['NumCPU'],
  ]);
});

test("kubeadm overwrites the kubelet's configuration", async () => {
  assert.is(await broken.run('cat /var/lib/kubelet/config.yaml'), '# mine\n');
  await broken.run(`/usr/bin/kubeadm init phase kubelet-start ${CONFIG}`);
  assert.not.match(await broken.run('systemctl stop kubelet; cat /var/lib/kubelet/config.yaml'), '# mine');
});

/** A kubelet without a cluster, until it exits or has started its container manager. */
async function kubeletRuns(machine, flags) {
  const line = Object.entries(parse(`{${flags}}`)).map(([name, value]) => `'--${name}=${value}'`);
  const answer = await machine.run(`
    systemctl stop kubelet; log=$(mktemp); kubelet --root-dir=$(mktemp -d) ${line.join(' ')} >$log 2>&1 &
    while kill -0 $! && ! grep -q 'Starting Kubelet Plugin Manager' $log; do sleep 0.3; done 2>/dev/null
    kill -9 $! 2>/dev/null && echo runs || grep -v '^ ' $log | tail -n 3; wait`);
  return answer.startsWith('runs\n') || answer;
}

for (const [, mistake, neighbour] of EXITS.kubelet) {
  test(`the kubelet exits with ${mistake}, and runs with ${neighbour}`, async () => {
    const [refusal, runs] = await Promise.all([kubeletRuns(broken, mistake), kubeletRuns(sound, neighbour)]);
    assert.match(refusal, 'command failed');
    assert.is(runs, true);
  });
}

test.after(() => server?.stop());
test.run();
