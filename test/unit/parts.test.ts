import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { Kinds } from '../../contract/kinds.ts';
import { Registry } from '../../contract/registry.ts';
import { renderFleet } from '../../functions/pipeline.ts';
import { parseDocuments } from '../../functions/resolve/read.ts';
import { newRun } from '../../functions/stage.ts';
import { importClusters } from '../../import/index.ts';
import { renderPaths, toYaml } from '../../index.ts';
import { expandGroups } from '../../intent/defaults.ts';
import { builtInAddons } from '../../intent/dialect.ts';
import { schemaOf } from '../../intent/honoured.ts';
import { flag, hasField } from '../../intent/schema/kit.ts';
import { OwnFields } from '../../intent/schema/own-fields.ts';
import { field } from '../../intent/schema/plain.ts';
import { groupBy } from '../../lib/collections.ts';
import { Diagnostics } from '../../lib/diagnostics.ts';
import { mergePatch } from '../../lib/json.ts';
import { findObject, isOfKind, isUsers, markedCluster, titleOf } from '../../lib/kube.ts';
import { contentHash } from '../../lib/names.ts';
import { compose } from '../../parts/compose.ts';
import { KUBEADM, PROVIDERS, REGISTRY } from '../../parts/index.ts';
import { plan } from '../../plan/index.ts';
import { pick } from '../support/intents.ts';
import { PINNED } from '../support/pinned.ts';
import { toy } from '../toy/index.ts';

/** The toy's one registration. */
const TOY = compose({ name: 'toy', title: 'Toy', infrastructure: toy, ...KUBEADM });
const registry = new Registry([...PROVIDERS, TOY]);

const INTENT = parse(`
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: box, namespace: fleet}
spec:
  version: v1.34.3
  image: plastic-{version}
  toy: {site: attic}
  zones: {a: {}, b: {}}
  nodes: {kubeletArgs: {max-pods: "20"}}
  controlPlane: {machine: small}
  pools:
    general: {machine: large, colour: blue, fragile: true, perZone: 2}
  addons:
    cilium: {version: 1.19.6}
`);

function rendered(edit = '') {
  const diagnostics = new Diagnostics();
  const text = toYaml([mergePatch(INTENT, { spec: parse(`{${edit}}`) })]);
  const [bundle] = renderFleet(parseDocuments({ file: 'box.yaml', text }, diagnostics), newRun(registry, diagnostics));
  return { bundle, messages: diagnostics.inFileOrder().map(({ rule, message }) => `${message} [${rule}]`) };
}

test('a new infrastructure part renders, with its plain fields, and is hashed and wired like any other', () => {
  const {
    bundle: { objects },
    messages,
  } = rendered();
  const template = pick(objects, 'ToyMachineTemplate', 'box-general-a');
  assert.equal(messages, []);
  assert.equal(pick(objects, 'ToyCluster').spec, { zones: ['a', 'b'], location: { site: 'attic' } });
  assert.equal(template.spec.template.spec, {
    image: 'plastic-v1.34.3',
    size: 'large',
    paint: { colour: 'blue' },
    tier: 'Fragile',
  });
  assert.is(pick(objects, 'ToyMachineTemplate', 'box-control').spec.template.spec.paint.colour, 'red');
  assert.equal(pick(objects, 'MachineDeployment', 'box-general-a').spec.template.spec.infrastructureRef, {
    apiGroup: 'infrastructure.toy.example',
    kind: 'ToyMachineTemplate',
    name: `box-general-a-${contentHash(template.spec)}`,
  });
  assert.not.match(toYaml(objects), 'cloud-provider');
});

test('it plans, in the words of its fields', () => {
  const changes = (edit) =>
    plan([rendered(edit).bundle], rendered().bundle.objects, registry).map(
      ({ name, effect, causes }) => `${name} ${effect}: ${causes}`,
    );
  assert.equal(changes('controlPlane: {colour: green}'), ['box-control-plane rolls: colour red → green']);
  assert.equal(changes('toy: {site: cellar}'), ['box refused: toy.site attic → cellar (toys do not move)']);
  assert.equal(changes('zones: {c: {}}'), ['box in-place: zones [a, b] → [a, b, c]', 'box-general-c creates: ']);
});

test('it imports, to the intent that it came from', () => {
  assert.equal(parse(importClusters(rendered().bundle.objects, registry).intents), INTENT);
});

test('it fails closed: what its parts do not list is an error that names the part', () => {
  for (const [edit, message] of Object.entries({
    'tags: {a: b}': 'tags is not available on Toy: its part toy infrastructure does not honour it',
    'api: {internal: true}': 'api.internal is not available on Toy: its part toy infrastructure does not honour it',
    'controlPlane: {zones: [a]}':
      'controlPlane.zones is not available on Toy: its part toy infrastructure does not honour it',
    'pools: {general: {nodes: {sshKeyName: a}}}':
      'pools.general.nodes.sshKeyName is not available on Toy: its part toy infrastructure does not honour it',
    'addons: {csi: {version: 1.0.0}}': 'addons.csi is not available on Toy: it is for OpenStack and AWS',
    'pools: {general: {spot: true}}': 'pools.general.spot is not available on Toy: it is for AWS and EKS',
    'controlPlane: {fragile: true}': 'controlPlane.fragile is not available on Toy: etcd must not break',
  }))
    assert.equal(rendered(edit).messages, [`${message} [field-unavailable]`]);
  assert.equal(rendered('pools: {general: {perZone: 6}}').messages, [
    'pool "general" does not fit its box [toy-too-many]',
  ]);
});

test("a part's reasons are about fields that its providers really lack", () => {
  for (const provider of registry.providers) {
    const explained = provider.parts.flatMap(({ reasons = {} }) => Object.keys(reasons).flatMap(expandGroups));
    const isTaken = (path) =>
      path[0] === 'addons' && path.length === 2
        ? builtInAddons(provider).includes(path[1])
        : hasField(schemaOf(provider), path);
    assert.equal(
      explained.filter((pattern) => isTaken(pattern.split('.'))),
      [],
    );
  }
});

test('a provider emits only the kinds that its parts declare, and each declared kind is pinned', () => {
  const { objects } = renderPaths([PINNED]);
  for (const own of groupBy(objects, markedCluster).values()) {
    const { kinds } = REGISTRY.of(own);
    assert.equal(
      own.filter((object) => !isUsers(object) && !kinds.some((kind) => isOfKind(object, kind))).map(titleOf),
      [],
    );
  }
  assert.equal(
    REGISTRY.kinds.all.filter((kind) => !findObject(objects, kind)),
    [],
  );
});

test("a zone's field cannot be plain, since nothing would write it", () => {
  assert.throws(
    () => new OwnFields(() => ({ zone: { a: field(flag(), 'A.', { to: 'a' }) } })).sections,
    /cannot be plain/,
  );
});

test('a kind cannot be declared twice', () => {
  const [kind] = toy.kinds;
  assert.throws(() => new Kinds([kind, { ...kind, apiVersion: 'infrastructure.toy.example/v2' }]), /declared twice/);
});

test.run();
