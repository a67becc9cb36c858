import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { render, renderPaths } from '../../index.ts';
import { groupBy } from '../../lib/collections.ts';
import { markedCluster } from '../../lib/kube.ts';
import { randomIntent } from '../support/generator.ts';
import { intentOf, objectsOf } from '../support/intents.ts';
import { PINNED } from '../support/pinned.ts';
import { example, folderWith, needing, read, run } from '../support/project.ts';
import { bootstrapData } from '../upstream/user-data.ts';

const check = needing(test, 'go', 'bash');
const usesIgnition = (objects) => JSON.stringify(objects).includes('"format":"ignition"');
/** The validator overlooks a field of its own, and says this of every configuration that Cluster API writes. */
const OF_ANY = /^warning at line 1, .*\n.*\n.*\nConfig has unrecognized key: tls/;
const ignitionOf = (...clusters) =>
  bootstrapData(...clusters).flatMap(({ faults, ...data }) =>
    faults === undefined ? [] : { ...data, faults: faults.replace(OF_ANY, '') },
  );

function filesOf({ userData }) {
  const entries = JSON.parse(userData).storage.files.map(({ path, mode, contents }) => [
    path,
    { mode, content: decodeURIComponent(contents.source.replace('data:,', '')) },
  ]);
  return Object.fromEntries(entries);
}

check(
  "Ignition's validator has no word against what Cluster API makes of examples, pinned and generated intents",
  () => {
    const clusters = [
      ...groupBy(renderPaths([PINNED, example('openstack-flatcar')]).objects, markedCluster).values(),
      ...[...Array(400).keys()].map((seed) => render(randomIntent(seed)).objects),
    ].filter(usesIgnition);
    assert.ok(clusters.length > 30);
    assert.equal([...new Set(ignitionOf(...clusters).map(({ faults }) => faults))], ['']);
  },
);

check('control: it refuses a unit without a type', () => {
  const additionalConfig = 'systemd: {units: [{name: nameless, enabled: true}]}';
  const merge = { spec: { template: { spec: { ignition: { containerLinuxConfig: { additionalConfig } } } } } };
  const patches = [{ target: { kind: 'KubeadmConfigTemplate' }, merge }];
  assert.match(ignitionOf(objectsOf(intentOf('openstack-flatcar', { patches }))).at(-1).faults, 'unit extension');
});

const TEXTS = ['{{ x }} {% if %}\n', '${HOME} $(a)', '  indented\nfirst\n', 'blank\n\n\n', 'crlf\r\n', 'grüße ✓\n', ''];

check('files arrive byte for byte, with their modes', () => {
  const files = Object.fromEntries(TEXTS.map((content, index) => [`/etc/f${index}`, { content }]));
  const nodes = {
    files: { ...files, '/etc/tool': { content: 'a\n', mode: '755' }, '/etc/sticky': { content: 'a\n', mode: '1750' } },
  };
  for (const found of ignitionOf(objectsOf(intentOf('openstack-flatcar', { nodes }))).map(filesOf)) {
    assert.equal(
      TEXTS.map((_, index) => found[`/etc/f${index}`]),
      TEXTS.map((content) => ({ mode: 0o644, content })),
    );
    assert.equal([found['/etc/tool'].mode, found['/etc/sticky'].mode], [0o755, 0o1750]);
  }
});

/** Runs the script of kubeadm's unit in a folder, with programs that only print their call. */
function runUnit(data, env) {
  const { '/etc/kubeadm.sh': script, '/etc/kubeadm.yml': config } = filesOf(data);
  const folder = folderWith({ 'etc/kubeadm.yml': config.content, 'tmp/.keep': '', 'etc/hosts': '' });
  const metadata = btoa('instance-id: "a"\nlocal-hostname: "node-1"\n');
  const programs = `kubeadm() { echo "kubeadm $1"; }; hostnamectl() { echo "hostnamectl $*"; }; vmtoolsd() { echo ${metadata}; }`;
  const text = script.content.replace(/(?<= )\/(?:etc|run|tmp)\//g, (path) => join(folder, path));
  const { status, stdout } = run('bash', ['-c', `${programs}\n${text}`], { env: { PATH: process.env.PATH, ...env } });
  return { status, stdout, node: status === 0 && parse(read(folder, 'tmp/kubeadm.yml')).nodeRegistration };
}

const NODES = { format: 'ignition', kubeletArgs: { 'root-dir': '/var/$kept' }, commands: { after: ["echo '{{.a}}'"] } };
const flagOf = ({ kubeletExtraArgs }, flag) => kubeletExtraArgs.find(({ name }) => name === flag)?.value;

for (const [name, env, nodeName, providerID, before = ''] of [
  [
    'openstack-zones',
    { COREOS_OPENSTACK_HOSTNAME: 'node-1.novalocal', COREOS_OPENSTACK_INSTANCE_UUID: 'i-1' },
    'node-1',
    "openstack:///'i-1'",
  ],
  ['aws-edge', { COREOS_EC2_HOSTNAME: 'ip-10-0-0-1.ec2.internal' }, 'ip-10-0-0-1.ec2.internal'],
  ['vsphere-no-zones', {}, 'node-1', undefined, 'hostnamectl set-hostname node-1\n'],
]) {
  check(`on ${name}, the script fills in the machine's facts, and nothing else`, () => {
    const data = ignitionOf(objectsOf(intentOf(name, { nodes: NODES, network: { dns: null } }))).at(-1);
    const { stdout, node } = runUnit(data, env);
    assert.is(stdout, `${before}kubeadm join\n{{.a}}\n`);
    assert.equal(
      [node.name, flagOf(node, 'provider-id'), flagOf(node, 'root-dir')],
      [nodeName, providerID, '/var/$kept'],
    );
  });
}

check('without those facts, kubeadm does not run', () => {
  const { status, stdout } = runUnit(ignitionOf(objectsOf(intentOf('openstack-flatcar'))).at(-1), {});
  assert.equal([status, stdout], [1, '']);
});

test.run();
