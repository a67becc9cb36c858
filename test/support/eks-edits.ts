import { merging } from './eks-boundaries.ts';

// As in edits.ts, for EKS and Auto Scaling groups.

const pool = (name) => (fields) => `pools: {${name}: {${fields}}}`;
const [general, batch, edge, runners] = ['general', 'batch', 'edge', 'runners'].map(pool);
const eks = (fields) => `eks: {${fields}}`;
const [CONTROL_PLANE, NODE_GROUP, GROUP, POOL] = [
  'AWSManagedControlPlane',
  'AWSManagedMachinePool',
  'AWSMachinePool',
  'MachinePool',
];
const key = (id) => eks(`kmsKey: "arn:aws:kms:us-east-1:123456789012:key/${id}"`);
const OIDC = 'api: {oidc: {issuer: "https://login.example.com", clientID: a}}';
const RESTRICTED = 'api: {allowedCIDRs: [192.0.2.0/24]}';
const PRIVATE = 'api: {internal: true, allowedCIDRs: [10.9.0.0/16]}';
const coredns = (fields) => eks(`addons: {coredns: {${fields}}}`);
const WITH_ROLE = eks('irsa: true, addons: {coredns: {role: "arn:aws:iam::123456789012:role/dns"}}');
const UNVERSIONED = 'patches: [{target: {kind: MachinePool}, json: [{op: remove, path: /spec/template/spec/version}]}]';
const TEAM = eks('access: {team: {principal: "arn:aws:iam::123456789012:role/team", policy: AmazonEKSViewPolicy}}');
const LAUNCHED = 'pools: {general: {image: ami-0123456789abcdef0}, batch: null}';
const ONLY_MANAGED = 'pools: {batch: null}';
const HELD = 'version: v1.34';
const EXISTING =
  'eks: {vpc: vpc-0a}, network: null, pools: {edge: null}, zones: {us-east-1a: {subnets: {private: subnet-0a}}, us-east-1b: {subnets: {private: subnet-0b}}, us-east-1-nyc-2a: null, us-east-1-wl1-nyc-wlz-1: null}';

const ON_EKS = [
  ['version: v1.35', CONTROL_PLANE, 'in-place', 'cannot go back'],
  ['version: v1.36', CONTROL_PLANE, 'in-place', 'through each minor release between'],
  ['version: v1.33', CONTROL_PLANE, 'refused', 'cannot go back'],
  [eks('clusterName: other'), CONTROL_PLANE, 'refused', 'eks.clusterName shop → other'],
  [key('a'), CONTROL_PLANE, 'in-place', 'eks.kmsKey'],
  [key('b'), CONTROL_PLANE, 'refused', 'neither change nor go', key('a')],
  [eks('kmsKey: null'), CONTROL_PLANE, 'refused', 'neither change nor go', key('a')],
  [eks('role: own'), CONTROL_PLANE, 'ineffective', 'only when the cluster is created'],
  [eks('logs: null'), CONTROL_PLANE, 'in-place', 'log audit true → false'],
  [eks('irsa: true'), CONTROL_PLANE, 'in-place', 'eks.irsa false → true'],
  [eks('irsa: false'), CONTROL_PLANE, 'ineffective', 'IAM keeps trusting', eks('irsa: true')],
  [eks('support: null'), CONTROL_PLANE, 'ineffective', 'keeps the last one', eks('support: standard')],
  [TEAM, CONTROL_PLANE, 'in-place', 'access for arn:aws:iam::123456789012:role/team added'],
  [eks('access: {team: false}'), CONTROL_PLANE, 'in-place', 'role/team removed', TEAM],
  [eks('access: null'), CONTROL_PLANE, 'ineffective', 'they keep their access'],
  [eks('addons: {coredns: {version: v1.12.4-eksbuild.1}}'), CONTROL_PLANE, 'in-place', 'EKS add-on coredns.version'],
  [eks('addons: {vpc-cni: false}'), CONTROL_PLANE, 'ineffective', 'removes its pods'],
  [
    eks('addons: {adot: null}'),
    CONTROL_PLANE,
    'in-place',
    'removes what it installed',
    eks('addons: {adot: {version: v0.1.0-eksbuild.1}}'),
  ],
  [RESTRICTED, CONTROL_PLANE, 'in-place', 'api.allowedCIDRs'],
  [PRIVATE, CONTROL_PLANE, 'in-place', 'needs a route'],
  [PRIVATE, CONTROL_PLANE, 'ineffective in-place', 'EKS keeps the list', RESTRICTED],
  ['api: null', CONTROL_PLANE, 'in-place', 'api.allowedCIDRs', RESTRICTED],
  [`${RESTRICTED}, ${eks('support: standard')}`, CONTROL_PLANE, 'ineffective in-place', 'one kind of update'],
  [`${RESTRICTED}, ${eks('support: extended')}`, CONTROL_PLANE, 'in-place', 'eks.support'],
  ['api: {oidc: {clientID: b}}', CONTROL_PLANE, 'in-place', 'cannot log in meanwhile', OIDC],
  [coredns('values: null'), CONTROL_PLANE, 'ineffective', 'keeps the old values', coredns('values: {replicaCount: 3}')],
  [coredns('role: null'), CONTROL_PLANE, 'ineffective', 'keeps the old role', WITH_ROLE],
  [
    'zones: {us-east-1b: {subnets: {private: subnet-0c}}}',
    CONTROL_PLANE,
    'ineffective in-place',
    'goes on using the subnets',
    EXISTING,
  ],
  ['api: null', CONTROL_PLANE, 'ineffective', 'can still log in', OIDC],
  ['eks: {addons: null}, network: {cni: none}', CONTROL_PLANE, 'ineffective', 'deletes it from every node'],
  ['network: {services: 172.21.0.0/16}', 'Cluster', 'ineffective', 'keep their addresses'],
  ['network: {nodes: 10.23.0.0/16}', CONTROL_PLANE, 'ineffective', 'the VPC keeps its range'],
  [eks('vpc: vpc-0b'), CONTROL_PLANE, 'ineffective', 'keeps its VPC', EXISTING],
  ['zones: {us-east-1c: {}}', CONTROL_PLANE, 'in-place', 'subnet shop-subnet-private-us-east-1c added'],
  ['tags: {team: a}', CONTROL_PLANE, 'in-place', 'tag team', ONLY_MANAGED],
  ['tags: {team: a}', CONTROL_PLANE, 'rolls in-place', 'the machines of batch are replaced'],
  [
    `eks: {access: null}, ${merging(CONTROL_PLANE, 'accessConfig: null')}`,
    CONTROL_PLANE,
    'refused',
    'towards access entries',
  ],
  [merging(CONTROL_PLANE, 'accessConfig: {authenticationMode: api}'), CONTROL_PLANE, 'in-place', 'authenticationMode'],
  [merging(CONTROL_PLANE, 'network: {vpc: {ipv6: {}}}'), CONTROL_PLANE, 'refused', 'ipv6'],

  [general('machine: m7i.xlarge'), NODE_GROUP, 'ineffective', 'the provider ignores it'],
  [general('machine: m7g.xlarge'), NODE_GROUP, 'refused', 'AL2023_ARM_64_STANDARD'],
  [general('disk: 100Gi'), NODE_GROUP, 'refused', 'add a pool of another name'],
  [general('spot: true'), NODE_GROUP, 'refused', 'capacity onDemand → spot'],
  [general('public: true'), NODE_GROUP, 'refused', 'subnet private → public'],
  [general('nodes: {sshKeyName: ops}'), NODE_GROUP, 'refused', 'sshKeyName'],
  [general('role: own'), NODE_GROUP, 'ineffective', 'has written its own role'],
  [general('role: null'), NODE_GROUP, 'refused', 'role own → unset', general('role: own')],
  [general('nodes: {commands: {before: [date]}}'), NODE_GROUP, 'refused', 'would get a launch template'],
  [general('image: null'), NODE_GROUP, 'refused', 'set launchTemplate: true', LAUNCHED],
  [general('labels: {a: b}, taints: ["a=b:NoSchedule"]'), NODE_GROUP, 'in-place', 'label a'],
  [general('healthCheck: false, rollout: {maxUnavailable: 50%}'), NODE_GROUP, 'in-place', 'healthCheck true → false'],
  [general('perZone: {min: 1, max: 9}'), NODE_GROUP, 'in-place', 'size 2–4 autoscaled → 1–9 autoscaled'],
  [general('perZone: {min: 3, max: 9}'), NODE_GROUP, 'in-place', 'EKS refuses bounds'],
  [general('perZone: {min: 5, max: 9}'), NODE_GROUP, 'ineffective in-place', 'EKS refuses bounds'],
  [general('perZone: 1'), POOL, 'in-place', 'size 2–4 autoscaled → 1'],
  [general('retired: true'), POOL, 'in-place', 'size 2–4 autoscaled → 0'],
  ['version: v1.35', POOL, 'rolls', 'version v1.34.0 → v1.35.0', ONLY_MANAGED],
  ['version: v1.35, patches: null', POOL, 'rolls in-place', 'states no version', `${ONLY_MANAGED}, ${UNVERSIONED}`],
  ['patches: null', POOL, 'unknown in-place', 'states no version', `${ONLY_MANAGED}, ${UNVERSIONED}`],
  [general('version: v1.33'), POOL, 'ineffective', 'downgrade'],
  [
    'pools: {more: {machine: m6i.large, perZone: 1, version: v1.33}}',
    POOL,
    'ineffective creates',
    "starts at the cluster's v1.34",
  ],
  [merging(NODE_GROUP, 'amiVersion: 1.34.1-20260101'), NODE_GROUP, 'rolls', 'amiVersion'],
  [general('machine: m7i.xlarge'), NODE_GROUP, 'rolls', 'instance type m6i.xlarge → m7i.xlarge', LAUNCHED],
  [general('disk: 100Gi'), NODE_GROUP, 'rolls', 'disk (Gi) 80 → 100', LAUNCHED],
  [general('nodes: {kubeletArgs: {max-pods: 20}}'), POOL, 'rolls', 'kubelet flags none → --max-pods=20', LAUNCHED],
  ['version: v1.35', POOL, 'ineffective in-place', 'EKS refuses a version', LAUNCHED],
  [general('machine: m7g.xlarge'), NODE_GROUP, 'ineffective rolls', 'another architecture', LAUNCHED],
  [general('type: machines'), POOL, 'deletes', "a pool's type cannot change"],
  [`version: v1.35, ${general('image: ami-0b')}`, POOL, 'ineffective in-place', 'upgrade in two commits', LAUNCHED],
  [
    general('version: null, image: ami-0b'),
    NODE_GROUP,
    'rolls',
    'image ami-0123456789abcdef0 → ami-0b',
    `version: v1.35, pools: {general: {image: ami-0123456789abcdef0, ${HELD}}, batch: null}`,
  ],
  [general('type: autoScalingGroup'), POOL, 'ineffective rolls', 'add a pool of another name'],

  [batch('otherMachines: [c6a.2xlarge]'), GROUP, 'in-place', 'running machines stay'],
  [batch('onDemand: {base: 1}'), GROUP, 'rolls', 'onDemand.base 0 → 1'],
  [batch('spot: null'), GROUP, 'rolls', 'share on demand (%) 0 → 100'],
  [batch('spot: null, otherMachines: null'), GROUP, 'in-place', 'running machines stay'],
  [batch('machine: c7i.2xlarge'), GROUP, 'rolls', 'instance type c6i.2xlarge → c7i.2xlarge'],
  [edge('machine: t3.2xlarge'), 'MachineDeployment', 'rolls', 'instance type'],
  [
    edge('machine: t4g.xlarge'),
    'MachineDeployment',
    'ineffective rolls',
    'another architecture',
    edge('image: ami-0b'),
  ],
  [edge('nodes: {kubeletArgs: {max-pods: 20}}'), 'MachineDeployment', 'rolls', '--max-pods=30 → --max-pods=20'],
  [edge('machine: t3.2xlarge'), 'MachineDeployment', 'rolls', 'instance type', edge('version: v1.33')],
];

const ON_AWS = [
  [general('machine: m7i.xlarge'), GROUP, 'rolls', 'instance type m6i.xlarge → m7i.xlarge'],
  [general('image: ami-0b'), GROUP, 'rolls', 'image ami-0123456789abcdef0 → ami-0b'],
  [general('spot: true'), GROUP, 'rolls', 'market OnDemand → Spot'],
  [general('disk: 100Gi'), GROUP, 'rolls', 'disk (Gi) 80 → 100'],
  [general('nodes: {sshKeyName: ops}'), GROUP, 'rolls', 'sshKeyName'],
  [general('instanceProfile: control-plane.cluster-api-provider-aws.sigs.k8s.io'), GROUP, 'rolls', 'instanceProfile'],
  [
    merging(`${GROUP}, pool: general`, 'awsLaunchTemplate: {rootVolume: {size: 100}}'),
    GROUP,
    'ineffective',
    'does not compare it',
  ],
  [general('public: true'), GROUP, 'ineffective', 'only machines launched later'],
  [general('otherMachines: [m6a.xlarge]'), GROUP, 'in-place', 'running machines stay'],
  [general('drainTimeout: 5m, rollout: {maxSurge: 50%}'), GROUP, 'in-place', 'drainTimeout 10m0s → 5m0s'],
  [general('replicas: 3'), POOL, 'in-place', 'size 2 → 3'],
  [general('replicas: {min: 1, max: 3}'), POOL, 'in-place', 'size 2 → 1–3 autoscaled'],
  [runners('perZone: {min: 0, max: 5}'), GROUP, 'in-place', 'size 0–10 autoscaled → 0–5 autoscaled'],
  [general('nodes: {commands: {before: [date]}}'), POOL, 'rolls', 'commands.before'],
  [general('labels: {a: b}'), POOL, 'rolls', 'a second time'],
  [
    general('machine: m7i.xlarge'),
    GROUP,
    'ineffective',
    'refreshPreferences.disable',
    merging(GROUP, 'refreshPreferences: {disable: true}'),
  ],
  ['tags: {team: a}', 'AWSCluster', 'rolls in-place', 'the machines of general, runners are replaced'],
  ['version: v1.34.4, image: ami-0b', POOL, 'in-place', 'version v1.34.3 → v1.34.4'],
  ['version: v1.35.0, image: ami-0b', POOL, 'ineffective in-place', 'upgrade in two commits'],
];

export const EKS_EDITS = [
  ...ON_EKS.map((row) => ['eks', ...row]),
  ...ON_AWS.map((row) => ['aws-auto-scaling', ...row]),
];
