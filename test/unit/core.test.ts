import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { render, toYaml } from '../../index.ts';
import { AUTOSCALER } from '../../lib/cluster-api.ts';
import { equal, isObject } from '../../lib/json.ts';
import { randomIntent, randomness } from '../support/generator.ts';
import { findingsOf, intentOf, objectsOf, pick, renamed } from '../support/intents.ts';
import { objectsIn } from '../support/project.ts';
import { awkwardText } from '../support/text.ts';

const zones = (...edits) => objectsOf(intentOf('openstack-zones', ...edits));
const deployments = (objects) => objects.filter(({ kind }) => kind === 'MachineDeployment');
const sizes = (objects) =>
  deployments(objects).map(
    ({ spec, metadata: { annotations } }) =>
      spec.replicas ?? `${annotations[AUTOSCALER.min]}-${annotations[AUTOSCALER.max]}`,
  );
const changed = (before, after) => before.filter((object) => !after.some((other) => equal(other, object)));
const CAPACITY = 'capacity: {cpu: 2, memory: 4096Mi, gpu: 1}';

test('replicas are split over the zones, remainders first, and a zero share is emitted', () => {
  assert.equal(sizes(zones('pools: {general: {perZone: null, replicas: 5}}')), [2, 2, 1]);
  assert.equal(sizes(zones('pools: {general: {perZone: null, replicas: 1}}')), [1, 0, 0]);
  assert.equal(sizes(zones(`pools: {general: {perZone: null, replicas: {min: 2, max: 7}, ${CAPACITY}}}`)), [
    '1-3',
    '1-2',
    '0-2',
  ]);
});

test('retiring holds groups at zero without the autoscaler, and replaces nothing', () => {
  assert.equal(sizes(zones('pools: {general: {retired: true}}')), [0, 0, 0]);
  assert.equal(sizes(zones('pools: {general: {retiredZones: [az2]}}')), ['1-4', 0, '1-4']);
  assert.equal(
    sizes(zones('zones: {az1: {retired: true}}, pools: {general: {perZone: null, replicas: 3}}')),
    [0, 2, 1],
  );
  assert.equal(
    changed(zones(), zones('pools: {general: {retiredZones: [az2]}}')).map(({ metadata }) => metadata.name),
    ['payments-general-az2'],
  );
});

test('a group that can be empty tells the autoscaler what a node is like', () => {
  const [{ metadata }] = deployments(
    zones(`pools: {general: {perZone: {min: 0}, taints: ["a=b:NoSchedule"], ${CAPACITY}}}`),
  );
  const facts = Object.entries(metadata.annotations)
    .filter(([key]) => key.startsWith(AUTOSCALER.capacity))
    .map(([key, value]) => `${key.split('/')[1]} ${value}`);
  assert.equal(facts, [
    'cpu 2',
    'memory 4Gi',
    'gpu-count 1',
    'gpu-type nvidia.com/gpu',
    'labels example.com/team=payments,topology.cinder.csi.openstack.org/zone=az1,topology.kubernetes.io/zone=az1',
    'taints a=b:NoSchedule',
  ]);
});

test('labels take the route of their domain', () => {
  const objects = zones(
    'pools: {general: {labels: {node-role.kubernetes.io/a: "", x.node-restriction.kubernetes.io/b: c, node.kubernetes.io/d: e}}}',
  );
  assert.equal(Object.keys(deployments(objects)[0].spec.template.metadata.labels).slice(3), [
    'node-role.kubernetes.io/a',
    'x.node-restriction.kubernetes.io/b',
  ]);
  const flags = pick(objects, 'KubeadmConfigTemplate').spec.template.spec.joinConfiguration.nodeRegistration
    .kubeletExtraArgs;
  assert.is(flags.find(({ name }) => name === 'node-labels').value, 'example.com/team=payments,node.kubernetes.io/d=e');
});

test("the control plane keeps kubeadm's taint unless it is told to have none", () => {
  const taints = (list) =>
    pick(zones(`controlPlane: {taints: ${list}}`), 'KubeadmControlPlane').spec.kubeadmConfigSpec.initConfiguration
      .nodeRegistration.taints;
  assert.equal(
    taints('["a:NoExecute"]').map(({ key }) => key),
    ['a', 'node-role.kubernetes.io/control-plane'],
  );
  assert.equal(taints('[]'), []);
});

test("one pool's settings leak into no other", () => {
  const other = 'pools: {other: {machine: m1.small, replicas: 3}}';
  const edit =
    'pools: {other: {machine: m2, labels: {a: b}, nodes: {commands: {before: [x]}}}}, patches: [{target: {kind: OpenStackMachineTemplate, pool: other}, merge: {spec: {template: {spec: {trunk: true}}}}}]';
  assert.equal(
    [
      ...new Set(
        changed(zones(other), zones(other, edit)).map(({ metadata }) => metadata.annotations['capifold.dev/pool']),
      ),
    ],
    ['other'],
  );
});

test('a new zone changes no existing worker, on any provider', () => {
  const proxy = 'nodes: {proxy: {url: "http://proxy"}}';
  const additions = {
    'openstack-zones': 'az0: {subnet: a, cidr: 10.9.0.0/24}',
    'aws-edge': 'us-east-1d: {}',
    'vsphere-compute-clusters': 'a: {computeCluster: cc0, network: n}',
    'vsphere-zones': 'a: {datacenter: a, computeCluster: a}',
  };
  for (const [name, zone] of Object.entries(additions)) {
    const touched = changed(objectsOf(intentOf(name, proxy)), objectsOf(intentOf(name, proxy, `zones: {${zone}}`)));
    assert.ok(touched.length > 0);
    assert.equal(
      touched.filter(
        ({ metadata: { annotations } }) =>
          annotations['capifold.dev/zone'] || annotations['capifold.dev/pool'] === 'general',
      ),
      [],
      name,
    );
  }
});

test('a changed template never keeps its name, whether the intent or a patch changed it', () => {
  const name = (...edits) => pick(zones(...edits), 'OpenStackMachineTemplate', 'payments-general-az1').metadata.name;
  const patch =
    'patches: [{target: {kind: OpenStackMachineTemplate, name: payments-general-az1}, json: [{op: add, path: /spec/template/spec/trunk, value: true}]}]';
  assert.is(new Set([name(), name('pools: {general: {machine: m2}}'), name(patch)]).size, 3);
});

test('long and illegal names stay apart, legal and the same for ever', () => {
  const objects = objectsOf(
    renamed(
      intentOf('openstack-zones', 'pools: {GPU_a: {machine: a, replicas: 3}, gpu-a: {machine: a, replicas: 3}}'),
      'c'.repeat(63),
    ),
  );
  const names = deployments(objects).map(({ metadata }) => metadata.name);
  assert.is(new Set(names).size, 9);
  for (const { metadata } of objects) assert.match(metadata.name, /^[a-z0-9][-a-z0-9]{0,62}$/);
  assert.is(
    deployments(zones('pools: {GPU_a: {machine: a, replicas: 1, zones: [az1]}}'))[0].metadata.name,
    'payments-gpu-a-az1-2e2fcb48',
  );
});

test('the same meaning gives the same bytes', () => {
  const spelt = zones(
    'version: 1.34.3, controlPlane: {disk: 1Ti, drainTimeout: 1h, zones: [az3, az1], taints: ["b:NoExecute", "a=:NoExecute"]}',
  );
  assert.is(
    toYaml(spelt),
    toYaml(
      zones(
        'controlPlane: {disk: {size: 1024Gi}, drainTimeout: 60m, zones: [az1, az3], taints: ["a:NoExecute", "b:NoExecute"]}',
      ),
    ),
  );
});

test('key order never matters', () => {
  const shuffled = (value, random) => {
    if (Array.isArray(value)) return value.map((item) => shuffled(item, random));
    if (!isObject(value)) return value;
    const entries = Object.entries(value).map(([key, member]) => [random.int(0, 999), key, shuffled(member, random)]);
    return Object.fromEntries(entries.sort(([a], [b]) => a - b).map(([, ...entry]) => entry));
  };
  const rendered = [...Array(80).keys()].filter((seed) => {
    const { ok, objects } = render(randomIntent(seed));
    assert.is(toYaml(render(shuffled(randomIntent(seed), randomness(seed))).objects), toYaml(objects));
    return ok;
  });
  assert.ok(rendered.length > 50);
});

test('any value survives our YAML, read as YAML 1.1 or 1.2', () => {
  const value = fc.letrec((tie) => ({
    any: fc.oneof(
      { depthSize: 'small' },
      awkwardText,
      fc.integer(),
      fc.boolean(),
      fc.array(tie('any'), { maxLength: 3 }),
      fc.dictionary(
        awkwardText.filter((key) => key !== '__proto__'),
        tie('any'),
        { maxKeys: 3, noNullPrototype: true },
      ),
    ),
  })).any;
  fc.assert(
    fc.property(value, (data) => {
      const object = { apiVersion: 'v1', kind: 'A', metadata: { name: 'a' }, data };
      assert.ok(equal(objectsIn(toYaml([object]))[0], object));
      assert.ok(equal(parse(toYaml([object])), object));
    }),
    { seed: 2, numRuns: 600 },
  );
});

const profile = (name, spec) =>
  `apiVersion: capifold.dev/v1\nkind: Profile\nmetadata: {name: ${name}}\nspec: ${typeof spec === 'string' ? `{${spec}}` : JSON.stringify(spec)}\n`;
const using = (name, spec) =>
  `apiVersion: capifold.dev/v1\nkind: ClusterIntent\nmetadata: {name: ${name}, namespace: fleet}\nspec: {profiles: [site, more], ${spec}}\n`;
const SITE = profile('site', intentOf('openstack-zones').spec);

/** [the second profile, the cluster, the same as an edit of the plain intent] */
const MERGES = [
  ['pools: {general: {machine: a}}', 'pools: {general: {machine: b}}', 'pools: {general: {machine: b}}'],
  [
    'pools: {general: {healthCheck: true, retired: true}}',
    'pools: {general: {healthCheck: false, retired: false, replicas: 0}}',
    'pools: {general: {healthCheck: false, perZone: null, replicas: 0}}',
  ],
  [
    'pools: {general: {machine: a}}',
    'pools: {general: {machine: null, labels: {example.com/team: ""}}}',
    'pools: {general: {machine: a, labels: {example.com/team: ""}}}',
  ],
  ['', 'zones: [az1, az3, az4]', 'zones: {az2: null, az4: {}}'],
  [
    '',
    'zones: {az1: null, az2: false, az4: null}, pools: {general: false}',
    'zones: {az2: null, az4: {}}, pools: null',
  ],
  [
    'addons: {cilium: {version: 1.0.0}}, nodes: {files: {/a: {content: a}, /b: {secret: b, key: b}}}',
    'addons: {cilium: false}, nodes: {files: {/a: false, /b: {content: c}}}',
    'nodes: {files: {/b: {content: c}}}',
  ],
  [
    'nodes: {commands: {before: [a]}, proxy: {url: "http://p", bypass: [a]}}, api: {names: [a]}',
    'nodes: {commands: {before: [b]}, proxy: {bypass: [b]}}, api: {names: [b]}',
    'nodes: {commands: {before: [a, b]}, proxy: {url: "http://p", bypass: [a, b]}}, api: {names: [b]}',
  ],
  [
    'api: {vip: {address: 10.0.0.9, image: a}}',
    'api: {endpoint: a}, openstack: {credentials: {identity: a}}',
    'api: {endpoint: a}, openstack: {credentials: {secret: null, identity: a}}',
  ],
  [
    'patches: [{target: {kind: Cluster}, merge: {spec: {a: 1}}}]',
    'patches: [{target: {kind: Cluster}, merge: {spec: {b: 2}}}]',
    'patches: [{target: {kind: Cluster}, merge: {spec: {a: 1, b: 2}}}]',
  ],
];

for (const [more, own, flat] of MERGES) {
  test(`merging: ${own}`, () =>
    assert.equal(objectsOf(using('payments', own), SITE, profile('more', more)), zones(flat)));
}

test("a pool's node settings lie over the cluster's", () => {
  const edit =
    'nodes: {files: {/a: {content: "a\\n"}, /b: {content: "b\\n"}}, commands: {after: [one]}}, pools: {general: {nodes: {files: {/a: false}, commands: {after: [two]}}}}';
  const { files, postKubeadmCommands } = pick(zones(edit), 'KubeadmConfigTemplate').spec.template.spec;
  assert.equal([files, postKubeadmCommands], [[{ path: '/b', content: 'b\n' }], ['one', 'two']]);
});

test("a profile's mistake is reported once, at its line, with the clusters that it affects", () => {
  const [found, ...rest] = findingsOf(
    SITE,
    { file: 'more.yaml', text: profile('more', 'controlPlane: {replicas: 2}') },
    using('a', ''),
    using('b', ''),
    using('c', 'controlPlane: {replicas: 3}'),
  );
  assert.equal(
    [found.file, found.line, found.column, found.clusters, rest],
    ['more.yaml', 4, 33, ['fleet/a', 'fleet/b'], []],
  );
});

test('an unknown, duplicate, nested or unused but broken profile is an error, and an idle false a warning', () => {
  const rules = (...inputs) => findingsOf(...inputs).map(({ rule }) => rule);
  assert.equal(rules(SITE, using('a', '')), ['profile-unknown']);
  assert.equal(rules(SITE, SITE, profile('more', ''), using('a', '')), ['document-duplicate']);
  assert.equal(rules(SITE, profile('more', 'profiles: [site]'), using('a', '')), ['profile-nested']);
  assert.equal(rules(intentOf('rosa'), profile('idle', 'nodes: {fils: {}}')), ['unknown-key']);
  assert.equal(rules(SITE, profile('more', ''), using('a', 'pools: {genral: false}')), ['drop-idle']);
  const values = 'addons: {cilium: {version: 1.19.6, values: {resources: {limits: null}}}}';
  assert.equal(rules(SITE, profile('more', ''), using('a', values)), ['addon-null']);
});

test('a patch reaches metadata, and user text anywhere keeps Flux from substituting', () => {
  const { annotations } = pick(
    zones(
      'patches: [{target: {kind: Cluster}, merge: {metadata: {annotations: {kustomize.toolkit.fluxcd.io/prune: enabled, note: "${HOME}"}}}}, {target: {kind: Job}, optional: true, merge: {}}]',
    ),
    'Cluster',
  ).metadata;
  assert.equal(
    [annotations['kustomize.toolkit.fluxcd.io/prune'], annotations['kustomize.toolkit.fluxcd.io/substitute']],
    ['enabled', 'disabled'],
  );
});

test.run();
