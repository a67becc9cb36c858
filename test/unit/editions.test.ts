import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse, parseAllDocuments } from 'yaml';
import { titleOf } from '../../lib/kube.ts';
import { findingsOf, imported, intentOf, objectsOf, pick, planOf } from '../support/intents.ts';
import { capifold, example, EXAMPLES } from '../support/project.ts';

const inEdition = (edition, name, ...edits) => objectsOf(intentOf(name, ...edits, { edition }));
const specs = (objects) => Object.fromEntries(objects.map((object) => [titleOf(object), object.spec]));
const valuesOf = (objects, name) =>
  parse(
    objects.find(({ kind, metadata }) => kind === 'HelmChartProxy' && metadata.name.endsWith(name)).spec.valuesTemplate,
  );
const costOfMoving = (...intent) => planOf(inEdition(1, ...intent), inEdition(2, ...intent));

const UUID = '5f6b2ec5-893c-470a-d17e-90b41c62f83d';
const PROXY = 'nodes: {proxy: {url: "http://proxy.example.com"}}';
const file = (fields) => `nodes: {files: {/etc/x: {content: a, ${fields}}}}`;
const everyZone = (fields) => `zones: {east-1: {${fields}}, east-2: {${fields}}, west-1: {${fields}}}`;

/** [example, one spelling, another] */
const SPELLINGS = [
  ['aws-edge', `${PROXY}, network: {nodes: null}`, `${PROXY}, network: {nodes: 10.0.0.0/16}`],
  ['openstack-zones', '', 'controlPlane: {taints: ["node-role.kubernetes.io/control-plane:NoSchedule"]}'],
  ['openstack-zones', file(''), file('mode: "0644"')],
  ['openstack-zones', file(''), file('owner: "root:root"')],
  ['openstack-zones', `image: ${UUID}`, `image: ${UUID.toUpperCase()}`],
  ['openstack-zones', `zones: {az2: {subnet: ${UUID}}}`, `zones: {az2: {subnet: ${UUID.toUpperCase()}}}`],
  [
    'openstack-zones',
    `controlPlane: {disk: {size: 50Gi, type: ${UUID}}}`,
    `controlPlane: {disk: {size: 50Gi, type: ${UUID.toUpperCase()}}}`,
  ],
  ['aws-edge', '', 'controlPlane: {disk: {type: gp3, iops: 3000, throughput: 125}}'],
  ['rosa-extra-pool', '', 'pools: {batch: {disk: 300Gi}}'],
  ['vsphere-zones', '', everyZone('dhcp: true')],
  ['vsphere-zones', '', `vsphere: {network: null}, ${everyZone('network: k8s-nodes')}`],
];

for (const [name, one, other] of SPELLINGS) {
  test(`${other} changes the objects in edition 1, and not in edition 2`, () => {
    assert.not.equal(inEdition(1, name, one), inEdition(1, name, other));
    assert.equal(inEdition(2, name, one), inEdition(2, name, other));
  });
}

test('a value that moves between the cluster and its groups changes nothing', () => {
  const settings = `image: a, nodes: {kubeletArgs: {max-pods: 99}, files: {/etc/x: {content: a}}, commands: {before: [a]}}`;
  assert.equal(
    inEdition(2, 'openstack-zones', settings),
    inEdition(2, 'openstack-zones', `image: null, controlPlane: {${settings}}, pools: {general: {${settings}}}`),
  );
});

test('a plain cluster moves up for nothing, and an intent without an edition is of the first', () => {
  for (const name of ['openstack-zones', 'aws-edge', 'vsphere-zones']) {
    assert.equal(costOfMoving(name), []);
    assert.equal(inEdition(1, name), objectsOf(intentOf(name)));
  }
  assert.match(findingsOf(intentOf('aws-edge', 'edition: 3'))[0].message, 'edition');
});

test("on OpenStack, edition 2 tells the cloud controller a node's network and the Services' provider", () => {
  const edit =
    'addons: {cloudController: {version: 2.34.1}}, openstack: {loadBalancer: ovn}, zones: null, pools: {general: {perZone: null, replicas: 1, networks: [a]}}';
  const { cloudConfig, secret } = valuesOf(inEdition(2, 'openstack-zones', edit), 'cloud-controller');
  assert.equal(
    [cloudConfig.networking, cloudConfig.loadBalancer, secret.name],
    [
      { 'internal-network-name': 'prod' },
      { 'lb-provider': 'ovn', 'lb-method': 'SOURCE_IP_PORT', 'manage-security-groups': true },
      'cloud-controller-config',
    ],
  );
  assert.equal(
    costOfMoving('openstack-zones', edit).map(({ kind, effect }) => [kind, effect]),
    [['HelmChartProxy', 'in-place']],
  );
});

test("edition 2 leaves alone what the user's own values decide", () => {
  const values =
    'secret: {create: false}, cloudConfig: {loadBalancer: {lb-provider: amphora}, networking: {address-sort-order: 10.0.0.0/8}}';
  const site = 'openstack: {loadBalancer: ovn}, controlPlane: {zones: [az1], networks: [a]}';
  assert.equal(
    costOfMoving('openstack-zones', site, `addons: {cloudController: {version: 2.34.1, values: {${values}}}}`),
    [],
  );
  const own =
    'addons: {cloudController: {version: 2.34.1}}, nodes: {kubeletArgs: {node-ip: {template: "{{ ds.ip }}"}}}';
  assert.is(valuesOf(inEdition(2, 'openstack-zones', site, own), 'cloud-controller').cloudConfig.networking, undefined);
});

test('edition 2 brings storage classes that wait for their pod, and plan says how to replace the old ones', () => {
  const [cinder, ebs] = ['addons: {csi: {version: 2.34.3}}', 'addons: {csi: {version: 2.64.0}}'];
  const { custom } = valuesOf(inEdition(2, 'openstack-zones', cinder), 'csi').storageClass;
  assert.equal(
    parseAllDocuments(custom).map((each) => [each.getIn(['metadata', 'name']), each.get('volumeBindingMode')]),
    ['delete', 'retain'].map((policy) => [`csi-cinder-sc-${policy}`, 'WaitForFirstConsumer']),
  );
  assert.equal(
    valuesOf(inEdition(2, 'aws-edge', ebs), 'csi').storageClasses.map(({ parameters }) => parameters),
    ['gp3', 'gp2'].map((type) => ({ type, encrypted: 'true' })),
  );
  assert.match(costOfMoving('aws-edge', ebs)[0].causes.join(), 'kubectl delete storageclass ebs-csi-default-sc');
});

const OWN_NETWORK = 'zones: {west-1: {network: west}}, api: {vip: null, endpoint: api.example.com}';

test("on vSphere, a zone's own network reaches the control plane through a twin, and pools through their templates", () => {
  const objects = inEdition(2, 'vsphere-zones', OWN_NETWORK, 'pools: {general: {network: workers}}');
  const inWest = (kind) => objects.filter((each) => each.kind === kind && each.metadata.name.includes('west-1'));
  const networkOf = ({ spec }) =>
    pick(inWest('VSphereFailureDomain'), 'VSphereFailureDomain', spec.failureDomain).spec.topology
      .networkConfigurations?.[0].networkName;
  assert.equal(
    inWest('VSphereDeploymentZone')
      .map((zone) => [zone.spec.controlPlane, networkOf(zone)])
      .sort(),
    [
      [false, undefined],
      [true, 'west'],
    ],
  );
  assert.is(inWest('VSphereMachineTemplate')[0].spec.template.spec.network.devices[0].networkName, 'workers');
});

test('moving such a cluster up rolls the control plane and the workers of that zone alone', () => {
  assert.equal(
    costOfMoving('vsphere-zones', OWN_NETWORK)
      .filter(({ effect }) => effect === 'rolls')
      .map(({ name }) => name),
    ['factory-control-plane', 'factory-general-west-1'],
  );
});

test("ROSA's default pool has objects that take over its node pools, and its size can change", () => {
  const objects = inEdition(2, 'rosa-extra-pool', 'pools: {workers: {disk: 200Gi, perZone: 2}}');
  assert.is(pick(objects, 'MachinePool', 'journal-workers-2').spec.replicas, undefined);
  const { spec } = pick(objects, 'ROSAMachinePool', 'journal-workers-2');
  assert.equal([spec.nodePoolName, spec.subnet, spec.volumeSize], ['workers-2', undefined, undefined]);
  assert.equal(spec.autoscaling, { minReplicas: 2, maxReplicas: 2 });
  const effects = (edition) => {
    const larger = inEdition(edition, 'rosa-extra-pool', 'pools: {workers: {perZone: {max: 5}}}');
    return [...new Set(planOf(inEdition(edition, 'rosa-extra-pool'), larger).map(({ effect }) => effect))];
  };
  assert.equal([effects(1), effects(2)], [['ineffective'], ['in-place']]);
});

test("plan tells a running ROSA cluster to adopt the provider's objects, what remains to do then, and that there is no way back", () => {
  const names = '{journal-workers-0: workers-0, journal-workers-1: workers-1, journal-workers-2: workers-2}';
  const causes = (...edits) =>
    costOfMoving('rosa-extra-pool', ...edits)
      .flatMap((change) => change.causes)
      .join();
  assert.match(causes(), `take them over with ${names}`);
  assert.match(causes(`adopt: {MachinePool: ${names}, ROSAMachinePool: ${names}}`), 'remove spec.volumeSize');
  const back = planOf(inEdition(2, 'rosa-extra-pool'), inEdition(1, 'rosa-extra-pool'));
  assert.match(back.flatMap((change) => change.causes).join(), "deletes ROSA's node pools");
});

test('what either edition rendered is imported without a patch', () => {
  for (const edition of [1, 2]) {
    for (const intent of [
      ['vsphere-zones', OWN_NETWORK],
      ['rosa-extra-pool', 'rosa: {acknowledgeUpgrades: true}'],
      ['openstack-zones', 'addons: {cloudController: {version: 2.34.1}, csi: {version: 2.34.3}}'],
      ['aws-edge', 'addons: {csi: {version: 2.64.0}}'],
    ]) {
      const objects = inEdition(edition, ...intent);
      const { intents } = imported(objects);
      assert.not.match(intents, /patches:|adopt:/);
      assert.equal(specs(objectsOf(intents)), specs(objects));
    }
  }
});

test('in any edition, what is pinned to the control plane tolerates its taints, and an empty group knows its zone', () => {
  const tainted = 'controlPlane: {taints: ["a=b:NoExecute"]}';
  const aws = inEdition(
    1,
    'aws-edge',
    tainted,
    'addons: {csi: {version: 2.64.0}}, pools: {general: {perZone: {min: 0}}}',
  );
  assert.equal(valuesOf(aws, 'csi').controller.tolerations[1], { key: 'a', operator: 'Exists', effect: 'NoExecute' });
  assert.is(
    pick(aws, 'MachineDeployment', 'video-general-us-east-1b').metadata.annotations[
      'capacity.cluster-autoscaler.kubernetes.io/labels'
    ],
    'topology.ebs.csi.aws.com/zone=us-east-1b,topology.kubernetes.io/zone=us-east-1b',
  );
  const vsphere = inEdition(1, 'vsphere-zones', tainted, 'addons: {cloudController: {version: 1.34.0}}');
  assert.equal(valuesOf(vsphere, 'cloud-controller').daemonset.tolerations, [{ operator: 'Exists' }]);
});

test('every example passes check --strict', () => {
  for (const name of EXAMPLES) assert.is(capifold(['check', example(name), '--strict']).status, 0, name);
});

test.run();
