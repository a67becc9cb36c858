import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toYaml } from '../../index.ts';
import { copy, mergePatch } from '../../lib/json.ts';
import { EDITS } from '../support/edits.ts';
import { imported, intentOf, objectsOf, pick, planOf, renamed } from '../support/intents.ts';
import { capifold, commitAll, example, folderWith, read, ROOT, write } from '../support/project.ts';

for (const { example: name, edit, kind, effects, cause, both } of EDITS) {
  test(`${name}: ${edit}: ${kind} ${effects}`, () => {
    const changes = planOf(objectsOf(intentOf(name, both)), objectsOf(intentOf(name, both, edit))).filter(
      (change) => change.kind === kind,
    );
    assert.is([...new Set(changes.map(({ effect }) => effect))].join(' '), effects);
    assert.match(changes.flatMap(({ causes }) => causes).join('\n'), cause);
  });
}

const zones = (...edits) => objectsOf(intentOf('openstack-zones', ...edits));

test('machines are counted: rolled as a range, lost when a group shrinks, and never on a template', () => {
  const summary = (before, after) =>
    planOf(before, after).map(({ name, effect, machines }) => [name, effect, machines]);
  const one = 'pools: {general: {zones: [az2]}}';
  assert.equal(summary(zones(one), zones(one, 'pools: {general: {machine: a}}')), [
    ['payments-general-az2', 'rolls', { min: 1, max: 4 }],
  ]);
  assert.equal(summary(zones(one, 'pools: {general: {perZone: 5}}'), zones(one, 'pools: {general: {perZone: 2}}')), [
    ['payments-general-az2', 'in-place', 3],
  ]);
  assert.equal(summary(zones(one), zones(one, 'pools: {general: {retired: true}}')), [
    ['payments-general-az2', 'in-place', { min: 1, max: 4 }],
  ]);
});

test('a template that changed under its name is refused or without effect', () => {
  for (const [name, kind, effect] of [
    ['openstack-zones', 'OpenStackMachineTemplate', 'refused'],
    ['aws-edge', 'AWSMachineTemplate', 'refused'],
    ['vsphere-zones', 'VSphereMachineTemplate', 'refused'],
    ['vsphere-zones', 'VSphereFailureDomain', 'refused'],
    ['vsphere-zones', 'VSphereDeploymentZone', 'ineffective'],
    ['aws-edge', 'KubeadmConfigTemplate', 'ineffective'],
  ]) {
    const after = objectsOf(intentOf(name));
    const before = copy(after);
    const { spec } = before.find((object) => object.kind === kind);
    (spec.template?.spec ?? spec).other = true;
    assert.equal(
      planOf(before, after).map((change) => [change.kind, change.effect]),
      [[kind, effect]],
    );
  }
});

test('what controllers write, and the objects that they make, are no changes', () => {
  const after = zones();
  const endpoint = { spec: { controlPlaneEndpoint: { host: '192.0.2.1', port: 6443 } } };
  const written = { Cluster: endpoint, OpenStackCluster: endpoint, MachineDeployment: { spec: { replicas: 3 } } };
  const live = after.map((object) =>
    mergePatch(mergePatch(object, written[object.kind] ?? {}), {
      metadata: { uid: 'a', labels: { theirs: 'a' } },
      status: {},
    }),
  );
  assert.equal(
    planOf([...live, { ...pick(live, 'MachineDeployment', 'payments-general-az1'), kind: 'MachineSet' }], after),
    [],
  );
});

test('a change to a kind that no part declares is unknown, even under the name of one that is declared', () => {
  const ours = zones();
  const { metadata } = pick(ours, 'Cluster');
  const database = (instances, labels) => ({
    apiVersion: 'postgresql.example.com/v1',
    kind: 'Cluster',
    metadata: mergePatch(metadata, { labels }),
    spec: { instances },
  });
  const changes = (after) =>
    planOf([...ours, database(1)], [...ours, after]).map(({ effect, causes }) => [effect, causes]);
  assert.equal(changes(database(1)), []);
  assert.equal(changes(database(3)), [['unknown', ['instances 1 → 3']]]);
  assert.equal(changes(database(1, { a: 'b' })), [['unknown', ['label a unset → b']]]);
});

test('a flaw in an old object is named, and hides no other verdict', () => {
  const before = zones();
  pick(before, 'KubeadmControlPlane').spec.replicas = 'three';
  const changes = planOf(before, zones('version: v1.35.0')).filter(({ kind }) => kind === 'KubeadmControlPlane');
  assert.equal(changes.map(({ effect }) => effect).slice(0, 2), ['rolls', 'unknown']);
  assert.equal(changes[1].causes, ['the old object is not valid: spec.replicas must be a number']);
});

test('a rollout strategy whose type is left to the webhook is valid, and no change', () => {
  const untyped = zones().map((object) =>
    object.spec.rollout ? mergePatch(object, { spec: { rollout: { strategy: { type: null } } } }) : object,
  );
  assert.equal(planOf(untyped, zones()), []);
  assert.equal(planOf(untyped, objectsOf(imported(untyped).intents)), []);
});

test("what the providers' webhooks fill in is no change", () => {
  const after = objectsOf(intentOf('rosa-extra-pool'));
  const filled = {
    ROSAControlPlane: { rolesRef: { ingressARN: '', storageARN: '' } },
    MachinePool: { template: { spec: { deletion: { nodeDeletionTimeoutSeconds: 10 } } } },
  };
  assert.equal(
    planOf(
      after.map((object) => mergePatch(object, { spec: filled[object.kind] ?? {} })),
      after,
    ),
    [],
  );
});

const fleet = (...edits) => ({
  'clusters/all.yaml': toYaml(['a', 'b'].map((name) => renamed(intentOf('openstack-zones', ...edits), name))),
});
const FLAVOR = 'pools: {general: {machine: m2.xlarge}}';

test('an unchanged fleet gives an empty plan', () => {
  const { stdout, status } = capifold([
    'plan',
    join(ROOT, 'examples'),
    '--against',
    join(ROOT, 'test/golden'),
    '--format',
    'json',
  ]);
  assert.equal([status, JSON.parse(stdout)], [0, { changes: [] }]);
});

test('the report is printed in every case, and the exit code follows refused and --fail-on', () => {
  const cwd = folderWith(fleet());
  capifold(['render', 'clusters', '--out', 'old'], { cwd });
  const plan = (edit, ...flags) =>
    capifold(['plan', 'clusters', '--against', 'old', ...flags], { cwd: write(cwd, fleet(edit)) });
  assert.match(plan(FLAVOR).stdout, '\n  pool general, az2: rolls 1–4 machines: flavor m1.xlarge → m2.xlarge\n');
  assert.equal(
    [plan(FLAVOR).status, plan(FLAVOR, '--fail-on', 'deletes,rolls').status, plan(FLAVOR, '--fail-on', 'roll').status],
    [0, 1, 2],
  );
  const refused = plan('tags: {a: b}', '--format', 'json');
  assert.equal(
    [refused.status, Object.keys(JSON.parse(refused.stdout).changes[0])],
    [1, ['cluster', 'kind', 'name', 'effect', 'machines', 'causes']],
  );
  const markdown = plan({ pools: { general: { machine: '<b>|`@all [a](b)' } } }, '--format', 'markdown').stdout;
  assert.match(markdown, '### 2 clusters, each\n\nfleet/a, fleet/b\n');
  assert.not.match(markdown, /<b>|`|@all|\[a\]/);
});

test('a cluster without an intent is deleted, with its machines', () => {
  const { changes } = JSON.parse(
    capifold(['plan', example('rosa'), '--against', '-', '--format', 'json'], {
      input: read(ROOT, 'test/golden/openstack-zones.yaml'),
    }).stdout,
  );
  assert.equal(
    changes.filter(({ cluster, machines }) => cluster === 'fleet/payments' && machines).map(({ effect }) => effect),
    ['deletes', 'deletes', 'deletes'],
  );
});

test('an old side that is missing, empty, broken or no manifests is an error', () => {
  const cwd = folderWith({ ...fleet(), 'empty.yaml': '', 'broken.yaml': 'a: [', 'none/readme.md': '' });
  for (const old of ['absent', 'empty.yaml', 'broken.yaml', 'none', 'clusters']) {
    const { status, stdout } = capifold(['plan', 'clusters', '--against', old], { cwd });
    assert.equal([status, stdout], [1, ''], old);
  }
});

test("--base takes a commit's output where it has some, and else its intents", () => {
  const cwd = commitAll(folderWith(fleet()));
  const plan = (ref) => capifold(['plan', 'clusters', '--base', ref], { cwd });
  assert.is(plan('HEAD').stdout, 'No changes.\n');
  write(cwd, fleet(FLAVOR));
  assert.match(plan('HEAD').stdout, 'flavor m1.xlarge → m2.xlarge');
  capifold(['render', 'clusters', '--out', 'rendered'], { cwd });
  // As if an older capifold had rendered the same intent differently.
  commitAll(write(cwd, fleet()));
  assert.match(plan('HEAD').stdout, 'flavor m2.xlarge → m1.xlarge');
  assert.equal([plan('nowhere').status, plan('nowhere').stdout], [1, '']);
});

test.run();
