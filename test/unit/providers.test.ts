import { join } from 'node:path';
import fc from 'fast-check';
import { Pod } from 'kubernetes-models/v1/Pod';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { contains, overlaps } from '../../lib/cidr.ts';
import { parseZone } from '../../parts/aws/zones.ts';
import { findingsOf, intentOf, objectsOf, pick, planOf } from '../support/intents.ts';
import { capifold, folderWith, output, read } from '../support/project.ts';

const render = (name, ...edits) => objectsOf(intentOf(name, ...edits));
const machine = (objects, name) =>
  objects.find(({ kind, metadata }) => kind.endsWith('MachineTemplate') && metadata.name.startsWith(name)).spec.template
    .spec;

test('OpenStack: a control plane on one subnet, or on routed segments, needs no policy', () => {
  const subnets = (objects, name) =>
    machine(objects, name).ports.map(({ fixedIPs }) => fixedIPs?.[0].subnet.filter.name);
  assert.equal(subnets(render('openstack-zones', 'controlPlane: {zones: [az2]}'), 'payments-control'), ['prod-az2']);
  assert.equal(subnets(render('openstack-zones', 'openstack: {routed: true}'), 'payments-control'), [undefined]);
  assert.equal(subnets(render('openstack-zones', 'zones: {az4: {}}'), 'payments-general-az4'), ['prod-az1']);
});

test("OpenStack: the other zones' ranges join the NodePort rules and the allowed ranges", () => {
  const { spec } = pick(
    render(
      'openstack-zones',
      'zones: {az1: {cidr: 10.1.0.0/24}, az2: {cidr: 10.2.0.0/24}, az3: null}, api: {allowedCIDRs: [192.0.2.0/24]}',
    ),
    'OpenStackCluster',
  );
  assert.equal(
    spec.managedSecurityGroups.workerNodesSecurityGroupRules.map(
      ({ protocol, remoteIPPrefix }) => `${protocol} ${remoteIPPrefix}`,
    ),
    ['tcp 10.2.0.0/24', 'udp 10.2.0.0/24'],
  );
  assert.equal(spec.apiServerLoadBalancer.allowedCIDRs, ['10.1.0.0/24', '10.2.0.0/24', '192.0.2.0/24']);
});

test("OpenStack: another API port is opened and bound, and kube-vip's address is kept from DHCP", () => {
  const objects = render(
    'openstack-monitor-off',
    'api: {healthMonitor: null, port: 443, vip: {address: 10.6.0.10, image: a}}',
  );
  const { spec } = pick(objects, 'OpenStackCluster');
  const { initConfiguration, joinConfiguration } = pick(objects, 'KubeadmControlPlane').spec.kubeadmConfigSpec;
  assert.equal(
    [
      spec.managedSecurityGroups.controlPlaneNodesSecurityGroupRules[0].portRangeMin,
      initConfiguration.localAPIEndpoint.bindPort,
      joinConfiguration.controlPlane.localAPIEndpoint.bindPort,
    ],
    [443, 443, 443],
  );
  assert.equal(spec.managedSubnets[0].allocationPools, [
    { start: '10.6.0.2', end: '10.6.0.9' },
    { start: '10.6.0.11', end: '10.6.0.254' },
  ]);
});

test("AWS: a zone's type and region come from its name", () => {
  const types = {
    regular: ['us-east-1 a', 'us-gov-west-1 b', 'cn-northwest-1 a', 'eusc-de-east-1 a'],
    local: ['us-west-2 -lax-1a', 'us-east-1 -atl-2b', 'cn-north-1 -pkx-1a'],
    wavelength: ['us-east-1 -wl1-bos-wlz-1', 'eu-west-2 -wl2-man-wlz-1', 'eu-west-3 -cmn-wlz-1a'],
  };
  for (const [type, names] of Object.entries(types)) {
    for (const name of names)
      assert.equal(
        [parseZone(name.replace(' ', '')).type, parseZone(name.replace(' ', '')).region],
        [type, name.split(' ')[0]],
      );
  }
  for (const [zone, word] of [
    ['use1-az1', 'zone id'],
    ['us-east-1-wl1', 'zone group'],
    ['us-east-2', 'a region'],
  ]) {
    assert.match(
      findingsOf(intentOf('aws-edge', `zones: {${zone}: {}}`)).find(({ rule }) => rule === 'aws-zone-name').message,
      word,
    );
  }
});

test('AWS: subnets stay inside the VPC, never overlap, and keep their addresses when zones come and go', () => {
  const vpcs = fc
    .tuple(fc.integer({ min: 0, max: 255 }), fc.integer({ min: 16, max: 20 }), fc.nat(15))
    .map(([second, prefix, part]) => `10.${second}.${(part % 2 ** (prefix - 16)) * 2 ** (24 - prefix)}.0/${prefix}`);
  const regular = fc
    .subarray([...'abcdefgh'], { minLength: 2 })
    .map((letters) => letters.map((letter) => [`us-east-1${letter}`, {}]));
  const edge = fc
    .uniqueArray(fc.tuple(fc.nat(15), fc.boolean()), { selector: ([slot]) => slot })
    .map((slots) =>
      slots.map(([slot, isPublic], index) => [
        `us-east-1-${index % 2 ? `abc-${index}a` : `wl1-abc-wlz-${index}`}`,
        { slot, public: isPublic },
      ]),
    );
  const subnetsOf = (nodes, zones) =>
    pick(
      render('aws-edge', 'zones: null, pools: null', { network: { nodes }, zones: Object.fromEntries(zones) }),
      'AWSCluster',
    ).spec.network.subnets;
  fc.assert(
    fc.property(vpcs, regular, edge, fc.nat(), (vpc, some, others, index) => {
      const zones = [...some, ...others];
      const [gone] = zones[index % zones.length];
      const subnets = subnetsOf(vpc, zones);
      for (const { cidrBlock } of subnets)
        assert.ok(
          contains(vpc, cidrBlock) && subnets.filter((other) => overlaps(other.cidrBlock, cidrBlock)).length === 1,
        );
      assert.equal(
        subnetsOf(
          vpc,
          zones.filter(([name]) => name !== gone),
        ),
        subnets.filter(({ availabilityZone }) => availabilityZone !== gone),
      );
    }),
    { seed: 3, numRuns: 150 },
  );
});

test("AWS: in an existing VPC, the load balancer's subnets give the control plane its zones", () => {
  const subnets = (edit) =>
    pick(render('aws-existing-vpc', 'controlPlane: {zones: [us-west-2b]}', edit), 'AWSCluster').spec
      .controlPlaneLoadBalancer.subnets;
  assert.equal(
    [subnets(''), subnets('api: {internal: true}')],
    [['subnet-0bbbbbbbbbbbbbbb2'], ['subnet-0bbbbbbbbbbbbbbb1']],
  );
});

test("EKS: another tool's word for a field, and an add-on in the wrong map, get the way to say it", () => {
  const fixes = (edit) => findingsOf(intentOf('eks', edit)).map(({ fix }) => fix);
  assert.equal(fixes('pools: {general: {machine: null, instanceType: m6i.large}}'), ['rename it to machine']);
  assert.equal(fixes('eks: {withOIDC: true}'), ['rename it to irsa']);
  assert.match(fixes('addons: {kube-proxy: {version: v1.34.0-eksbuild.2}}').join(), 'move it under eks.addons');
  assert.match(fixes('pools: {edge: {drainTimeout: false}}').join(), /^write a duration/);
});

test("EKS: prerequisites name an add-on's role, and the zone that EKS refuses", () => {
  const needs = (...edits) =>
    capifold(['prerequisites', '-'], { input: JSON.stringify(intentOf('eks', 'eks: {irsa: true}', ...edits)) }).stdout;
  const driver = (more) => `eks: {addons: {aws-ebs-csi-driver: {version: v1.52.1-eksbuild.1, ${more}}}}`;
  assert.match(needs(), 'the id use1-az3');
  assert.not.match(needs(), 'AmazonEBSCSIDriverPolicy');
  assert.match(needs(driver('')), 'a role with AmazonEBSCSIDriverPolicy');
  assert.match(needs(driver('role: "arn:aws:iam::123456789012:role/ebs"')), /role\/ebs, which trusts .* AmazonEBSCSI/);
});

test('EKS: a group that cannot get a launch template is refused, and is not also said to roll', () => {
  const before = render('eks');
  const changes = planOf(before, render('eks', 'pools: {general: {nodes: {kubeletArgs: {max-pods: 20}}}}'));
  assert.equal(
    changes.map(({ effect }) => effect),
    ['refused', 'refused'],
  );
});

test("ROSA: a node pool's name fits, and does not depend on the other zones", () => {
  const names = (edit) =>
    render('rosa-existing-vpc', edit)
      .filter(({ kind }) => kind === 'ROSAMachinePool')
      .map(({ spec }) => spec.nodePoolName);
  assert.equal(names('pools: {document-scanning: {zones: [us-west-2b]}}'), names('').slice(1));
  for (const name of names('pools: {3d: {machine: m5.large, perZone: 1}}'))
    assert.match(name, /^[a-z][-a-z0-9]{0,14}$/);
});

test('vSphere: exactly the groups that can have a cluster module name their server', () => {
  const withModule = (name) =>
    render(name)
      .filter(
        ({ kind, spec }) => kind === 'VSphereMachineTemplate' && spec.template.spec.server === 'vcenter.example.com',
      )
      .map(({ metadata }) => metadata.name.replace(/^\w+-|-\w+$/g, ''));
  assert.equal(withModule('vsphere-host-groups'), ['control-plane', 'general-rack-1', 'general-rack-2']);
  assert.equal(withModule('vsphere-compute-clusters'), [
    'control-plane',
    'general-east-1',
    'general-east-2',
    'general-east-3',
  ]);
  assert.equal(withModule('vsphere-zones'), ['general-east-1', 'general-east-2', 'general-west-1']);
  assert.equal(withModule('vsphere-second-vcenter'), ['control-plane', 'general-east-1']);
  assert.equal(withModule('vsphere-standalone-hosts'), []);
  assert.equal(withModule('vsphere-no-zones'), ['control-plane', 'general']);
});

test("vSphere: a spanning control plane's fallback leaks no datastore into a zone without one", () => {
  const { datacenter, resourcePool, datastore } = machine(
    render('vsphere-zones', 'zones: {west-1: {datastore: null}}'),
    'factory-control',
  );
  assert.equal([datacenter, resourcePool, datastore], ['east', '/east/host/cc1/Resources', undefined]);
});

test('AWS: allowedCIDRs is one rule, unless it repeats the range that the provider adds', () => {
  const rulesOf = (example, api) =>
    pick(
      render(example, `api: {${api}}, pools: {local: null}`),
      'AWSCluster',
    ).spec.controlPlaneLoadBalancer.ingressRules.map(({ cidrBlocks }) => cidrBlocks);
  const [own, other] = ['10.20.0.0/16', '192.0.2.0/24'];
  assert.equal(rulesOf('aws-edge', `internal: true, allowedCIDRs: [${own}, ${other}]`), [[own], [other]]);
  assert.equal(rulesOf('aws-edge', `allowedCIDRs: [${own}, ${other}]`), [[own, other]]);
  assert.equal(rulesOf('aws-edge', `internal: true, allowedCIDRs: [10.0.0.0/8, ${other}]`), [['10.0.0.0/8', other]]);
  assert.equal(rulesOf('aws-existing-vpc', `internal: true, allowedCIDRs: [${own}, ${other}]`), [[own, other]]);
});

test("OpenStack: either fix for the router's address clears the warning", () => {
  for (const fix of ['openstack: {router: gateway}', 'api: {allowedCIDRs: [192.0.2.0/24, 203.0.113.7/32]}'])
    assert.equal(
      findingsOf(intentOf('openstack-zones', 'zones: null, pools: null, api: {allowedCIDRs: [192.0.2.0/24]}', fix)),
      [],
    );
});

test('kube-vip is a valid Pod, and only the first node mounts super-admin.conf', () => {
  const { files, preKubeadmCommands } = pick(render('vsphere-zones'), 'KubeadmControlPlane').spec.kubeadmConfigSpec;
  const { path, content } = files.find((file) => file.path.endsWith('kube-vip.yaml'));
  for (const [config, expected] of [
    ['kubeadm.yaml', 'super-admin.conf'],
    ['kubeadm-join-config.yaml', 'admin.conf'],
  ]) {
    const root = folderWith({ [path]: content, [`run/kubeadm/${config}`]: '' });
    output('sh', ['-ec', preKubeadmCommands.at(-1).replace(/ (?=\/(?:run|etc)\/)/g, ` ${root}`)]);
    const pod = parse(read(join(root, path)));
    new Pod(pod).validate();
    assert.equal(
      [pod.spec.volumes[0].hostPath.path, pod.spec.containers[0].volumeMounts[0].mountPath],
      [`/etc/kubernetes/${expected}`, '/etc/kubernetes/admin.conf'],
    );
  }
});

test.run();
