import { copy, isObject, merged } from '../../lib/json.ts';
import { removeAt, setAt, valueAt } from '../../lib/paths.ts';
import { intentOf } from './intents.ts';

// Seeded random intents over all providers and fields. Most are valid; the rest meet a rule.

export const PEM = '-----BEGIN CERTIFICATE-----\nTUlJQg==\n-----END CERTIFICATE-----\n';
const UUID = '7d3c1a52-5b1e-4f0a-9c44-2e8f6b0d9a17';
const SSH_KEY = 'ssh-ed25519 AAAAC3Nza ops@example.com';
const THUMBPRINT = Array(20).fill('ab').join(':');
const KEY = 'arn:aws:kms:us-west-2:123456789012:key/7d3c1a52-5b1e-4f0a-9c44-2e8f6b0d9a17';

export function randomness(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const int = (least, most) => least + Math.floor(next() * (most - least + 1));
  const one = (...values) => values[int(0, values.length - 1)];
  /** One of the values, or more often nothing. */
  const maybe = (...values) => (next() < 0.35 ? one(...values) : undefined);
  const some = (values) => values.filter((_, index) => index === 0 || next() < 0.7);
  return { int, one, maybe, some };
}

const mapOf = (keys, make) => Object.fromEntries(keys.map((key, index) => [key, make(key, index)]));

function nodes({ maybe, int, isIgnition }) {
  const unlessIgnition = (value) => (isIgnition ? undefined : value);
  return {
    files: maybe(
      {
        '/etc/motd': { content: `{{ é }} ${int(0, 9)}`, mode: '644', owner: 'root:root' },
        '/etc/empty': { content: '' },
      },
      {
        '/etc/token': { secret: 'token', key: 'value', encoding: 'base64' },
        '/etc/name': unlessIgnition({ template: '{{ local_hostname }}\n', append: true }),
      },
    ),
    commands: maybe(
      { before: ['echo "${#a[@]}"', isIgnition ? 'a\n  b' : { template: 'echo {{ local_hostname }}' }] },
      { after: ['true'] },
    ),
    kubeletArgs: maybe({ 'max-pods': int(50, 250) }, { 'fail-swap-on': false, 'system-reserved': '' }),
    registryMirrors: maybe({ 'docker.io': ['https://mirror.example.com/v2/hub'] }),
    proxy: maybe({ url: 'http://proxy.example.com:3128', bypass: ['.example.com'] }),
    trustedCAs: maybe([PEM], { company: PEM }),
    ntp: maybe(['time.example.com', '10.0.0.123']),
    users: maybe({
      audit: {
        sshKeys: [SSH_KEY],
        sudo: maybe(true),
        groups: maybe(isIgnition ? ['docker', 'sudo'] : ['adm', 'users']),
        shell: maybe('/bin/sh'),
      },
    }),
  };
}

function size({ one, int }, zones) {
  const range = { min: int(0, 2), max: int(4, 9) };
  return zones.length
    ? one({ replicas: int(0, 7) }, { perZone: int(0, 3) }, { perZone: range }, { replicas: range })
    : { replicas: one(int(0, 7), range) };
}

function group(random) {
  const { maybe, int } = random;
  return {
    labels: maybe(
      { 'example.com/team': `t${int(0, 3)}` },
      { 'node-role.kubernetes.io/edge': '', 'node.kubernetes.io/size': 'l' },
    ),
    taints: maybe(['a=b:NoSchedule'], ['example.com/x:NoExecute', 'y=:PreferNoSchedule'], []),
    drainTimeout: maybe('0s', '90s', '1h30m'),
  };
}

const mounted = ({ maybe }, path) => maybe({ mount: path, filesystem: maybe('xfs') });

const storageClasses = ({ maybe }) =>
  maybe({
    standard: { default: true },
    fast: { type: 'io2', filesystem: maybe('xfs'), reclaimPolicy: maybe('Retain') },
  });

const bastion = ({ maybe, one }, own) =>
  maybe({
    allowedCIDRs: one(['192.0.2.0/24'], ['192.0.2.0/24', '203.0.113.7/32']),
    sshKeyName: one('a', 'b'),
    enabled: maybe(false),
    ...own,
  });

function apiServer({ maybe, one }) {
  return {
    audit: maybe({
      policy: { rules: [{ level: 'None', nonResourceURLs: ['/healthz*'] }, { level: 'Metadata' }] },
      maxAge: maybe(0, 7),
    }),
    encryption: maybe({ secret: one('keys', 'next-keys'), key: 'config.yaml' }),
    podSecurity: maybe({
      enforce: one('baseline', 'restricted'),
      warn: maybe('restricted'),
      exempt: ['tigera-operator'],
    }),
    admission: maybe({
      ResourceQuota: { apiVersion: 'apiserver.config.k8s.io/v1', kind: 'ResourceQuotaConfiguration' },
    }),
  };
}

/** On every provider. */
function beside({ maybe, int }) {
  const manifest = { apiVersion: 'v1', kind: 'ConfigMap', data: { name: `{cluster} ${int(0, 3)}` } };
  const manifests = [{ ...manifest, metadata: { name: 'facts', namespace: 'default' } }];
  return {
    paused: maybe(false, false, true),
    objects: maybe({ inventory: { manifest, substitute: true } }),
    addons: { facts: maybe({ manifests, substitute: true }) },
  };
}

function kubeadm(random, zones, machine, { api, network, addons, nodeKeys }) {
  const { one, maybe, int, some } = random;
  const cni = maybe('calico', 'none', ['cilium', 'calico']);
  const common = () => ({
    ...group(random),
    nodes: maybe(nodes(random)),
    volumeDetachTimeout: maybe('5m'),
    nodeDeletionTimeout: maybe('1m'),
    healthCheck: maybe(false, true, {
      startupTimeout: one('0s', '30s'),
      unhealthyAfter: '10m',
      conditions: maybe({ KernelDeadlock: '2m' }),
      maxUnhealthy: one(0, 2, '40%'),
    }),
  });
  const component = () =>
    maybe({
      args: { v: int(1, 4) },
      mounts: maybe({
        logs: {
          hostPath: '/var/log/x',
          mountPath: maybe('/logs'),
          readOnly: maybe(false),
          type: maybe('DirectoryOrCreate'),
        },
      }),
    });
  const pool = () => ({
    ...machine(false),
    ...common(),
    ...size(random, zones),
    image: maybe('ami-0fedcba9876543210'),
    version: maybe('1.33.2'),
    zones: zones.length ? maybe(some(zones)) : undefined,
    retiredZones: zones.length > 2 ? maybe([zones[2]]) : undefined,
    retired: maybe(false, false, true),
    deletionOrder: maybe('Oldest', 'Newest'),
    capacity: {
      cpu: int(2, 8),
      memory: one('8Gi', '1536Mi'),
      disk: maybe('20Gi'),
      gpu: maybe(1),
      gpuType: maybe('amd.com/gpu'),
    },
    rollout: maybe({ maxSurge: '25%' }, { maxSurge: 0, maxUnavailable: 1 }, { after: '2020-01-31T09:00:00Z' }),
  });
  return {
    version: one('v1.33.4', '1.34.3', 'v1.34.4', 'v1.35.0', 'v1.36.1'),
    network: {
      pods: maybe('192.168.0.0/16', '172.16.0.0/14'),
      services: maybe('172.24.0.0/16'),
      cni,
      domain: maybe('prod.internal'),
      kubeProxy: cni ? undefined : maybe(false),
      ...network,
    },
    api: {
      names: maybe(['api.example.com', '10.9.9.9']),
      oidc: maybe({
        issuer: 'https://login.example.com',
        clientID: 'k8s',
        usernameClaim: maybe('email'),
        usernamePrefix: maybe('oidc:'),
        groupsClaim: maybe('groups'),
        groupsPrefix: maybe('oidc:'),
        ca: maybe(PEM),
      }),
      ...apiServer(random),
      ...api,
    },
    nodes: {
      format: random.isIgnition ? 'ignition' : undefined,
      ...nodes(random),
      ...maybe({ sshKeys: [SSH_KEY], sshUser: maybe('ops') }, nodeKeys),
    },
    controlPlane: {
      ...machine(true),
      ...common(),
      replicas: maybe(1, 5),
      rollout: maybe({ maxSurge: 1 }, { after: '2020-01-31T09:00:00Z' }),
      renewCertificatesDays: maybe(7, 364),
      remediation: maybe({ maxRetry: int(0, 5), retryPeriod: maybe('20m'), minHealthyPeriod: maybe('2h') }),
      apiServer: component(),
      controllerManager: component(),
      scheduler: component(),
      etcd: maybe({ args: { 'quota-backend-bytes': 2 ** 33 } }),
    },
    poolDefaults: maybe({ drainTimeout: '7m', labels: { 'example.com/tier': 'work' } }),
    pools: mapOf(
      some(['general', 'GPU_nodes', 'a-pool-with-a-name-that-is-far-too-long-to-be-kept-whole-in-63']),
      pool,
    ),
    addons: {
      ...(cni === 'calico'
        ? { calico: maybe({ version: 'v3.31.7' }) }
        : cni !== 'none' && {
            cilium: maybe({ version: one('1.19.5', '1.19.6'), values: maybe({ note: '{{ .x }}' }) }),
          }),
      autoscaler: maybe({ version: '1.34.2', values: maybe({ extraArgs: { expander: 'least-waste' } }) }),
      metrics: maybe({
        repo: one('https://charts.example.com', 'oci://registry.example.com/charts'),
        chart: 'metrics',
        version: one(
          '1.2.3',
          mapOf(['v1.33', 'v1.34', 'v1.35', 'v1.36'], (_, index) => `1.${index}.0`),
        ),
        ...maybe({ substitute: true, values: { api: '{api.host}:{api.port}', name: '{cluster}' } }),
        namespace: maybe('kube-system'),
      }),
      ...addons,
    },
    patches: maybe(
      [{ target: { kind: 'MachineDeployment' }, merge: { spec: { deletion: { order: 'Oldest' } } } }],
      [
        {
          target: { kind: 'KubeadmControlPlane' },
          optional: true,
          json: [{ op: 'add', path: '/spec/kubeadmConfigSpec/verbosity', value: 5 }],
        },
      ],
    ),
  };
}

const allow = ({ maybe }) =>
  maybe(
    {
      ssh: { port: 22, from: ['10.9.0.0/24', 'nodes'] },
      ping: { protocol: 'icmp', from: '10.9.0.0/24', to: 'controlPlane' },
    },
    { range: { protocol: 'udp', port: '5000-5010' }, tunnel: { protocol: 'esp' } },
  );
const vip = ({ int, maybe }, prefix) => ({
  address: `${prefix}.${int(2, 254)}`,
  image: 'ghcr.io/kube-vip/kube-vip:v1.0.1',
  interface: maybe('eth0'),
});

function openstack(random, shape) {
  const { one, maybe, some, int } = random;
  const layout = shape.one('created', 'one subnet', 'subnets', 'networks', 'routed');
  const zones = layout === 'one subnet' && shape.one(true, false) ? [] : some(['az1', 'az2', 'AZ_3', 'az4']);
  const reach =
    layout === 'networks'
      ? 'endpoint'
      : shape.one(
          'octavia',
          'octavia',
          'endpoint',
          ...(layout === 'created' || layout === 'one subnet' ? ['vip'] : []),
        );
  const facts = (zone, index) =>
    layout === 'subnets' || layout === 'networks'
      ? {
          network: layout === 'networks' ? `net-${zone}` : undefined,
          subnet: `sub-${zone}`,
          cidr: `10.${index}.0.0/24`,
        }
      : layout === 'routed'
        ? { cidr: `10.${index}.0.0/24` }
        : {};
  const disk = () =>
    one('50Gi', { size: '1Ti', type: 'ssd', zone: maybe('nova', ...(zones.length ? ['machine'] : [])) });
  const machine = () => ({
    machine: one('m1.large', 'm2.large', UUID),
    disk: maybe(disk()),
    disks: maybe({
      data: disk(),
      images: maybe({ size: '30Gi', local: maybe(true), ...mounted(random, '/var/lib/containerd') }),
    }),
    port: maybe({ allowedAddresses: ['100.96.0.0/12'] }, { vnicType: 'macvtap', trunk: true, portSecurity: true }),
    ...one(
      { networks: maybe(['storage', { network: UUID, subnet: 'backup' }]), securityGroups: maybe(['ops', UUID]) },
      { networks: maybe([{ network: 'rdma', vnicType: 'direct', portSecurity: false }]) },
    ),
    metadata: maybe({ team: one('a', 'b') }),
    serverGroup: maybe('spread'),
    configDrive: maybe(true),
  });
  const octavia = {
    ...maybe({ internal: true }, { internal: true }, { floatingIP: one('203.0.113.10', '203.0.113.12') }),
    fixedIP: layout === 'one subnet' ? maybe('10.6.0.5', '10.6.0.6') : undefined,
    host: maybe('api.example.com'),
    allowedCIDRs: maybe(['198.51.100.0/24']),
    healthMonitor: maybe(
      { delay: int(20, 40), timeout: 10, retries: 1, retriesDown: 10 },
      { enabled: one(true, false), image: 'registry.example.com/client:1' },
    ),
  };
  const firewall = maybe('strict', 'relaxed', 'none');
  const isCreated = layout === 'created';
  const byIdentity = reach !== 'octavia' && maybe(true);
  return {
    image: one('ubuntu-{version}', UUID),
    openstack: {
      credentials: byIdentity
        ? { identity: 'shared' }
        : { secret: one('cloud', 'other'), cloud: maybe('prod'), caCert: maybe(true) },
      ...(!isCreated && { network: shape.one('prod', UUID), subnet: 'sub-az1' }),
      externalNetwork: shape.one('public', UUID),
      routed: layout === 'routed' || undefined,
      ...(reach === 'octavia' && {
        loadBalancer: maybe('amphora'),
        loadBalancerFlavor: maybe('large'),
        loadBalancerZone: maybe('north'),
      }),
      firewall,
    },
    bastion:
      firewall === 'none'
        ? undefined
        : bastion(random, {
            machine: one('m1.small', UUID),
            image: 'debian',
            disk: maybe('20Gi'),
            floatingIP: maybe('203.0.113.11'),
          }),
    zones: mapOf(zones, (zone, index) => ({ ...facts(zone, index), retired: index > 2 ? maybe(true) : undefined })),
    tags: maybe({ team: one('a', 'b'), plain: '' }),
    ...kubeadm(random, zones, machine, {
      api: {
        port: maybe(8443),
        ...{
          octavia,
          endpoint: { endpoint: one('api.example.com:443', { host: '10.9.9.9' }) },
          vip: { vip: vip(random, '10.6.0') },
        }[reach],
      },
      network: {
        allow: firewall === 'none' ? undefined : allow(random),
        ...(isCreated && { nodes: one('10.6.0.0/24', '10.6.0.0/22'), dns: maybe(['10.0.0.53']), mtu: maybe(1450) }),
      },
      addons: mapOf(['cloudController', 'csi'], (name) =>
        maybe({
          version: '2.34.2',
          resourceSet: byIdentity ? 'config' : maybe('config'),
          storageClasses: name === 'csi' ? storageClasses(random) : undefined,
        }),
      ),
      nodeKeys: { sshKeyName: 'ops' },
    }),
  };
}

function aws(random, shape) {
  const { one, maybe, some, int } = random;
  const isExisting = shape.one(true, false, false);
  const regular = some(['us-east-1a', 'us-east-1b', 'us-east-1f']);
  const edge = ['us-east-1-nyc-2a', 'us-east-1-wl1-bos-wlz-1'].filter(() => maybe(true));
  const ids = (_, index) => ({ subnets: { private: `subnet-0a${index}`, public: `subnet-0b${index}` } });
  const laidOut = (zone, index) =>
    regular.includes(zone)
      ? {}
      : one({ slot: index + one(0, 8), public: maybe(true) }, { subnets: { private: `100.64.${index}.0/24` } });
  const volume = () =>
    one(
      '100Gi',
      { size: '200Gi', type: 'gp3', iops: 4000, throughput: 250, kmsKey: maybe(KEY) },
      { size: '8Gi', type: 'io2', iops: 500, encrypted: false },
    );
  const machine = (isControlPlane) => ({
    machine: one('m6i.large', 'c7i.2xlarge'),
    disk: maybe(volume()),
    disks: maybe({ a: volume(), b: { size: '20Gi', device: '/dev/sdf', ...mounted(random, '/data') } }),
    securityGroups: maybe(['sg-0123', 'ops']),
    instanceProfile: maybe('own'),
    ...(!isControlPlane && { spot: maybe(true, { maxPrice: '0.25' }), public: maybe(true) }),
  });
  const spec = kubeadm(random, regular, machine, {
    api: { internal: shape.maybe(true), allowedCIDRs: maybe(['198.51.100.0/24']), host: maybe('api.example.com') },
    network: {
      allow: allow(random),
      mtu: maybe(1300),
      nodes: isExisting ? undefined : shape.maybe(`10.20.0.0/${shape.int(16, 20)}`),
    },
    addons: {
      cloudController: maybe({ version: '0.0.10' }),
      csi: maybe({ version: '2.64.0', storageClasses: storageClasses(random) }),
    },
    nodeKeys: { sshKeyName: 'ops' },
  });
  if (edge.length) spec.pools.edge = { machine: 't3.xlarge', zones: edge, perZone: int(1, 2) };
  if (isExisting) spec.controlPlane.zones = maybe(some(regular));
  return {
    image: one('ami-0123456789abcdef0', 'kube-{version}'),
    aws: {
      region: 'us-east-1',
      imageOwner: '123456789012',
      bucket: maybe('boot-a', 'boot-b'),
      account: maybe('123456789012'),
      credentials: maybe({ identity: 'prod', kind: maybe('static') }),
      ...(isExisting ? { vpc: one('vpc-0a', 'vpc-0a', 'vpc-0b') } : { secondaryCIDRs: ['100.64.0.0/16'] }),
    },
    zones: mapOf([...regular, ...edge], isExisting ? ids : laidOut),
    tags: maybe({ 'example.com/team': one('a b', 'c') }),
    bastion: bastion(random, { machine: maybe('t3.small'), image: maybe('ami-0b') }),
    waive: spec.api.allowedCIDRs && { 'aws-nodes-locked-out': 'The webhooks do not mind.' },
    ...spec,
  };
}

function rosa(random, shape) {
  const { one, maybe, some, int } = random;
  const network = shape.one('created', 'created', 'reference', 'existing');
  const zones = some(['us-west-2a', 'us-west-2b', 'us-west-2c']);
  const internal = network === 'existing' ? shape.maybe(true) : undefined;
  const etcdKey = maybe(KEY);
  const pool = () => ({
    machine: one('m6i.xlarge', 'g5.xlarge'),
    ...group(random),
    ...size(random, zones),
    zones: maybe(some(zones)),
    version: maybe('4.19.1'),
    disk: maybe('76Gi', { size: '300Gi' }),
    healthCheck: maybe(false),
    securityGroups: maybe(['sg-0123'], ['sg-0456']),
    rollout: maybe({ maxSurge: '25%' }, { maxSurge: 0, maxUnavailable: 1 }),
    retired: maybe(false, true),
  });
  return {
    version: one('4.19.5', 'v4.20.2', '4.21.0'),
    rosa: {
      region: 'us-west-2',
      credentials: maybe({ secret: 'ocm', identity: maybe('prod') }),
      roles: shape.one(true, false)
        ? { prefix: one('a', 'ab-c'), version: one('4.19.5', '4.20.2'), oidcID: maybe('abc123', 'def456') }
        : intentOf('rosa-existing-vpc').spec.rosa.roles,
      ...{
        created: { stackName: maybe('Stack-1') },
        reference: { networkRef: one('shared', 'other') },
        existing: { vpc: 'existing' },
      }[network],
      clusterName: maybe('named'),
      domainPrefix: maybe('one', 'two'),
      channelGroup: maybe('eus'),
      billingAccount: maybe('123456789012', '210987654321'),
      etcdKey,
      fips: etcdKey && maybe(true),
    },
    network: {
      nodes: one('10.30.0.0/16', '10.30.0.0/21'),
      pods: maybe('10.132.0.0/14'),
      services: maybe('172.31.0.0/16'),
    },
    api: { internal },
    zones: mapOf(zones, (_, index) => ({
      subnets: {
        private: `subnet-0a${index}${maybe('f') ?? ''}`,
        public: network === 'existing' && !internal ? `subnet-0b${index}` : undefined,
      },
    })),
    tags: maybe({ team: one('a', 'b') }),
    pools: {
      workers: {
        machine: one('m6i.xlarge', 'm7i.xlarge'),
        disk: maybe('75Gi'),
        perZone: one(2, { min: 2, max: int(2, 5) }),
      },
      ...mapOf(some(['batch', 'document-scanning', '3d']), pool),
    },
    addons: maybe({ metrics: { repo: 'https://charts.example.com', chart: 'metrics', version: '1.2.3' } }),
  };
}

function vsphere(random, shape) {
  const { one, maybe, some, int } = random;
  const layout = shape.one('none', 'host groups', 'compute clusters', 'datacenters', 'standalone', 'second vCenter');
  const zones = layout === 'none' ? [] : some(['z1', 'z2', 'Z_3']);
  const hasVip = shape.one(true, false);
  const facts = (zone, index) => ({
    ...{
      'host groups': { hostGroup: `${zone}-hosts`, vmGroup: `${zone}-vms` },
      'compute clusters': { computeCluster: `cc-${zone}`, resourcePool: maybe('kubernetes') },
      datacenters: { datacenter: `dc-${zone}`, computeCluster: `/dc-${zone}/host/cc`, regionTag: maybe('north') },
      standalone: { host: `esx-${zone}` },
      'second vCenter': {
        computeCluster: `cc-${zone}`,
        ...(index > 0 && { server: 'other.example.com', thumbprint: THUMBPRINT }),
      },
    }[layout],
    datastore: maybe(`ds-${zone}`),
    folder: maybe('vms'),
    zoneTag: maybe(`tag-${zone}`),
    ...(!hasVip &&
      maybe({ network: `net-${zone}`, ipPool: maybe('pool', { name: 'global', kind: 'GlobalInClusterIPPool' }) })),
  });
  const machine = () => ({
    machine: { cpu: int(2, 8), memory: one('8Gi', '2560Mi') },
    disk: maybe('60Gi', { size: '80Gi' }),
    disks: maybe({ a: '10Gi', b: { size: '20Gi', type: 'Thick', ...mounted(random, '/data') } }),
    networks: maybe(['storage', { network: 'backup', ipPool: 'backup' }]),
    storagePolicy: maybe('gold'),
    antiAffinity: maybe(false),
  });
  return {
    image: 'ubuntu-{version}',
    vsphere: {
      server: 'vcenter.example.com',
      thumbprint: maybe(THUMBPRINT),
      credentials: maybe({ identity: 'shared' }, { secret: 'own' }),
      datacenter: 'dc',
      computeCluster: one('cc', 'cc', 'cc2'),
      network: 'nodes',
      dhcp: maybe(true),
      datastore: maybe('vsan'),
      storagePolicy: maybe('silver'),
      tagCategories: maybe({ region: 'region', zone: 'zone' }),
      zoneLabel: maybe('example.com/zone'),
    },
    zones: mapOf(zones, facts),
    waive: random.isIgnition ? { 'vsphere-ignition-network': 'The webhooks do not mind.' } : undefined,
    ...kubeadm(random, zones, machine, {
      api: hasVip ? { vip: vip(random, '10.40.0'), port: maybe(443) } : { endpoint: 'api.example.com' },
      network: { dns: maybe(['10.0.0.53', '10.0.1.53']), mtu: maybe(9000) },
      addons: layout !== 'second vCenter' && {
        cloudController: maybe({ version: '1.34.0', resourceSet: maybe('credentials') }),
      },
      nodeKeys: {},
    }),
  };
}

/** A pool that AWS runs, or on EKS any pool. Unlike the others, each of these meets every rule. */
function cloudPool(random, type, zones, image) {
  const { one, maybe, int, some } = random;
  const isMixed = type === 'autoScalingGroup' && maybe(true);
  const launch = (type !== 'managed' || one(true, false)) && {
    image,
    disk: maybe('100Gi', { size: '200Gi', type: 'gp3', iops: 4000, kmsKey: maybe(KEY) }),
    disks: maybe({ a: '10Gi', b: { size: '20Gi', ...mounted(random, '/data') } }),
    securityGroups: maybe(['sg-0123', 'ops']),
    nodes: maybe({
      ...nodes({ ...random, isIgnition: true }),
      commands: maybe({ before: ['echo "${#a[@]}" é', 'a\n  b'] }),
      sshKeyName: maybe('ops'),
    }),
  };
  const own = {
    managed: {
      role: maybe('nodes', 'others'),
      healthCheck: maybe(false),
      rollout: maybe({ maxUnavailable: one(2, '30%') }),
    },
    autoScalingGroup: {
      instanceProfile: maybe('own'),
      drainTimeout: maybe('30s', '1h30m'),
      rollout: maybe({ maxSurge: '25%' }, { maxSurge: 0, maxUnavailable: '50%' }),
      ...(isMixed && {
        otherMachines: maybe(['m6a.large', 'm5.large']),
        onDemand: { base: int(0, 2), percent: maybe(30) },
      }),
    },
    machines: { healthCheck: maybe(false), rollout: maybe({ maxSurge: 2 }) },
  }[type];
  return {
    type,
    machine: one('m6i.large', 'c7i.2xlarge', 'g5.xlarge'),
    zones: maybe(some(zones)),
    ...size(random, zones),
    retired: maybe(false, false, true),
    labels: maybe({ 'example.com/team': `t${int(0, 3)}` }),
    taints: maybe(['a=b:NoSchedule'], ['example.com/x:NoExecute', 'y=:PreferNoSchedule']),
    spot: isMixed || maybe(true, type === 'managed' ? false : { maxPrice: '0.25' }),
    public: maybe(true),
    disk: maybe('50Gi'),
    ...launch,
    ...own,
  };
}

function ec2Network({ maybe, one, int }, shape) {
  const isExisting = shape.one(true, false, false);
  const regular = ['us-east-1a', 'us-east-1b', ...(maybe(['us-east-1f']) ?? [])];
  const edge = ['us-east-1-nyc-2a', 'us-east-1-wl1-bos-wlz-1'].filter(() => maybe(true));
  const ids = (_, index) => ({ subnets: { private: `subnet-0a${index}`, public: `subnet-0b${index}` } });
  return {
    regular,
    edge: edge.length ? { type: 'machines', machine: 't3.xlarge', zones: edge, perZone: int(1, 2) } : undefined,
    settings: {
      region: 'us-east-1',
      credentials: maybe({ identity: 'prod' }),
      vpc: isExisting ? one('vpc-0a', 'vpc-0a', 'vpc-0b') : undefined,
    },
    common: {
      zones: mapOf([...regular, ...edge], isExisting ? ids : (zone, slot) => (edge.includes(zone) ? { slot } : {})),
      tags: maybe({ team: one('a', 'b') }),
    },
  };
}

function eks(random, shape) {
  const { one, maybe, some } = random;
  const { regular, edge, settings, common } = ec2Network(random, shape);
  const cni = maybe('cilium', 'calico', 'none');
  const principal = (name) => `arn:aws:iam::123456789012:${name}`;
  const irsa = maybe(true);
  const pool = (type) => cloudPool(random, type, regular, maybe('ami-0123456789abcdef0', 'ami-0fedcba9876543210'));
  return {
    version: one('v1.33', '1.34', 'v1.35.0'),
    eks: {
      ...settings,
      clusterName: maybe('One_1', 'two'),
      role: maybe('control'),
      irsa,
      kmsKey: maybe(KEY, `${KEY}0`)?.replace('us-west-2', 'us-east-1'),
      logs: maybe(some(['api', 'audit', 'scheduler'])),
      support: maybe('standard', 'extended'),
      access: maybe({
        operators: {
          principal: principal('role/operators'),
          policy: 'AmazonEKSClusterAdminPolicy',
          username: maybe('a:b'),
        },
        team: maybe({
          principal: principal('user/team'),
          policy: ['AmazonEKSEditPolicy', 'AmazonEKSViewPolicy'],
          namespaces: ['web'],
          groups: maybe(['a']),
        }),
      }),
      addons: maybe({
        coredns: { version: one('v1.12.3-eksbuild.1', 'v1.12.4-eksbuild.1'), values: maybe({ replicaCount: 3 }) },
        'vpc-cni': cni ? undefined : maybe({ version: 'v1.20.4-eksbuild.1', role: irsa && principal('role/cni') }),
      }),
    },
    ...common,
    network: {
      cni,
      services: maybe('172.24.0.0/16'),
      ...(cni && { pods: maybe('192.168.0.0/16'), mtu: maybe(1300) }),
      kubeProxy: cni === 'cilium' ? maybe(false) : undefined,
    },
    api: {
      ...maybe({ allowedCIDRs: ['198.51.100.0/24'] }, { internal: true, allowedCIDRs: ['10.9.0.0/16'] }),
      oidc: maybe({ issuer: 'https://login.example.com', clientID: 'k8s', groupsClaim: maybe('groups') }),
    },
    bastion: bastion(random, { machine: maybe('t3.small') }),
    pools: {
      general: pool('managed'),
      'a-pool-with-a-name-that-is-far-too-long-to-be-kept-whole-in-63': maybe(pool('managed')),
      Batch_1: maybe(pool('autoScalingGroup')),
      single: maybe(pool('machines')),
      old: maybe({
        type: one('autoScalingGroup', 'machines'),
        machine: 'm5.large',
        perZone: 1,
        os: 'al2',
        image: 'ami-0a',
        labels: { a: 'b' },
        nodes: { commands: { after: ['true'] } },
      }),
      edge,
    },
    addons: {
      [cni]:
        cni === 'cilium' || cni === 'calico' ? maybe({ version: cni === 'cilium' ? '1.19.6' : 'v3.31.7' }) : undefined,
      autoscaler: maybe({ version: '1.34.2' }),
    },
  };
}

function autoScaling(random, shape) {
  const { one, maybe } = random;
  const { regular, edge, settings, common } = ec2Network(random, shape);
  const pool = () => cloudPool(random, 'autoScalingGroup', regular, maybe('ami-0fedcba9876543210'));
  return {
    version: one('v1.33.4', '1.34.3', 'v1.35.0'),
    image: 'ami-0123456789abcdef0',
    aws: settings,
    ...common,
    nodes: { format: random.isIgnition ? 'ignition' : undefined },
    controlPlane: { machine: 'm6i.large' },
    pools: {
      general: pool(),
      Batch_1: maybe(pool()),
      edge: edge && { ...edge, type: one('machines', 'autoScalingGroup') },
    },
  };
}

const GENERATORS = [openstack, aws, rosa, vsphere];

/** These give EKS and Auto Scaling groups. */
export const CLOUD_POOL_SEEDS = [...Array(200).keys()].map((index) => 1000 + index);
const generatorOf = (seed) =>
  seed < CLOUD_POOL_SEEDS[0] ? GENERATORS[seed % GENERATORS.length] : seed % 4 ? eks : autoScaling;

/** Variants of one seed share a provider and a layout. */
export function randomIntent(seed, variant = 0) {
  const random = { ...randomness(seed * 101 + variant + 7), isIgnition: seed % 5 === 0 };
  const own = generatorOf(seed)(random, randomness(seed));
  const spec = { ...merged(copy(own), copy(beside(random))), edition: random.one(1, 2) };
  return copy({
    apiVersion: 'capifold.dev/v1',
    kind: 'ClusterIntent',
    metadata: { name: `random-${seed}`, namespace: 'fleet' },
    spec,
  });
}

function pathsIn(value, path = []) {
  return isObject(value) && path.length < 3
    ? Object.entries(value).flatMap(([key, member]) => [[...path, key], ...pathsIn(member, [...path, key])])
    : [];
}

/** The same intent with a few fields taken from a variant. */
export function randomEdit(seed, attempt) {
  const random = randomness(seed * 977 + attempt);
  const [intent, donor] = [randomIntent(seed), randomIntent(seed, attempt + 1)];
  for (let count = random.int(1, 4); count > 0; count--) {
    const path = random.one(...pathsIn(intent.spec), ...pathsIn(donor.spec));
    const value = valueAt(donor.spec, path);
    if (value === undefined) removeAt(intent.spec, path);
    else setAt(intent.spec, path, value);
  }
  return intent;
}
