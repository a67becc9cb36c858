// As in boundaries.ts, for EKS and Auto Scaling groups.

const pool = (name) => (fields) => `pools: {${name}: {${fields}}}`;
const [general, batch, edge, runners] = ['general', 'batch', 'edge', 'runners'].map(pool);
const eks = (fields) => `eks: {${fields}}`;
const access = (fields) => eks(`access: {team: {principal: "arn:aws:iam::123456789012:role/team", ${fields}}}`);
const VIEW = 'policy: AmazonEKSViewPolicy';
const IMAGE = 'image: ami-0123456789abcdef0';
const key = (region) => eks(`kmsKey: "arn:aws:kms:${region}:123456789012:key/7d3c1a52"`);
const diskKey = (region) => edge(`disk: {kmsKey: "arn:aws:kms:${region}:123456789012:key/7d3c1a52"}`);
const cniEnv = (value) => eks(`addons: {vpc-cni: {values: {env: {WARM_IP_TARGET: ${value}}}}}`);
const BUILD = 'version: v1.52.1-eksbuild.1';
const ROLE = 'role: "arn:aws:iam::123456789012:role/dns"';
const OWN_CNI = 'eks: {addons: {vpc-cni: null}}';
const oidc = (fields) => `api: {oidc: {issuer: "https://login.example.com", clientID: a, ${fields}}}`;
const PEM = '"-----BEGIN CERTIFICATE-----\\nTUlJQg==\\n-----END CERTIFICATE-----\\n"';
const ROUTED = 'waive: {api-without-route: peered}';
const sized = (name, bytes) => ({
  pools: {
    [name]: {
      nodes: {
        files: { '/etc/a': { content: 'a'.repeat(9000) + '\n' }, '/etc/b': { content: 'b'.repeat(bytes) + '\n' } },
      },
    },
  },
});
const labels = (count) => ({
  pools: { runners: { labels: Object.fromEntries([...Array(count).keys()].map((n) => [`l${n}`, 'a'])) } },
});
const SECRET = 'nodes: {files: {/etc/a: {secret: a, key: a}}}';

const unavailable = (name, field, mistake, neighbour) => [
  'field-unavailable',
  `pools.${name}.${field}`,
  pool(name)(mistake),
  neighbour,
];

export const EKS_BOUNDARIES = {
  eks: [
    ['value-invalid', 'version', 'version: v1.34.3', 'version: v1.34.0'],
    ['field-unavailable', 'controlPlane', 'controlPlane: {machine: m6i.large}', ''],
    ['field-unavailable', 'api.audit', 'api: {audit: {policy: {rules: [{level: None}]}}}', eks('logs: [audit]')],
    [
      'field-unavailable',
      'addons.csi',
      'addons: {csi: {version: 2.64.0}}',
      eks('addons: {aws-ebs-csi-driver: {version: v1.52.1-eksbuild.1}}'),
    ],
    unavailable('general', 'instanceProfile', 'instanceProfile: a', batch('instanceProfile: a')),
    unavailable('general', 'rollout.maxSurge', 'rollout: {maxSurge: 25%}', batch('rollout: {maxSurge: 25%}')),
    unavailable('general', 'healthCheck.maxUnhealthy', 'healthCheck: {maxUnhealthy: 1}', general('healthCheck: false')),
    unavailable('batch', 'healthCheck', 'healthCheck: true', edge('healthCheck: true')),
    unavailable('batch', 'role', 'role: nodes', general('role: nodes')),
    unavailable('edge', 'otherMachines', 'otherMachines: [t3.large]', ''),
    ['eks-zones', 'zones', 'zones: {us-east-1b: null}', 'zones: {us-east-1b: {retired: true}}'],
    [
      'eks-service-range',
      'network.services',
      'network: {services: 100.112.0.0/16}',
      'network: {services: 192.168.0.0/24}',
    ],
    [
      'eks-service-range',
      'network.services',
      'network: {services: 192.168.0.0/25}',
      'network: {services: 172.16.0.0/12}',
    ],
    ['range-overlap', 'network.nodes', 'network: {nodes: 172.20.0.0/16}', 'network: {nodes: 100.96.0.0/16}'],
    [
      'eks-cni',
      'network.pods',
      'network: {pods: 192.168.0.0/16}',
      `${OWN_CNI}, network: {pods: 192.168.0.0/16, cni: none, mtu: 1300}`,
    ],
    ['eks-cni', 'network.kubeProxy', 'network: {kubeProxy: false}', 'network: {kubeProxy: true}'],
    [
      'eks-cni',
      'eks.addons.vpc-cni',
      'network: {cni: cilium}',
      `${OWN_CNI}, network: {cni: cilium, mtu: 1300, kubeProxy: false}`,
    ],
    [
      'eks-cni',
      'eks.addons.kube-proxy',
      'eks: {addons: {vpc-cni: null, kube-proxy: {version: v1.34.0-eksbuild.2}}}, network: {cni: cilium, kubeProxy: false}',
      '',
    ],
    ['addon-cni', 'addons.cilium', 'addons: {cilium: {version: 1.19.6}}', ''],
    ['aws-edge-mtu', 'pools.edge.zones', `${OWN_CNI}, network: {cni: none}`, ''],
    [
      'eks-endpoint',
      'api.internal',
      'api: {internal: true}',
      `api: {internal: true, allowedCIDRs: [10.9.0.0/16]}, ${ROUTED}`,
    ],
    ['eks-endpoint', 'api.allowedCIDRs[0]', 'api: {allowedCIDRs: [10.9.0.0/16]}', 'api: {allowedCIDRs: [11.9.0.0/16]}'],
    [
      'eks-endpoint',
      'api.allowedCIDRs[0]',
      'api: {allowedCIDRs: [100.127.0.0/16]}',
      'api: {allowedCIDRs: [100.128.0.0/16]}',
    ],
    ['api-conflict', 'api.oidc.ca', oidc(`ca: ${PEM}`), oidc('')],
    ['api-conflict', 'api.oidc.groupsPrefix', oidc('groupsPrefix: "system:"'), oidc('groupsPrefix: "oidc:"')],
    ['eks-os', 'pools.general.os', general('os: al2'), general('os: al2, version: v1.32')],
    ['eks-os', 'pools.edge.os', edge('os: al2'), batch('os: al2')],
    ['eks-os', 'pools.edge.os', edge('os: bottlerocket'), general('os: bottlerocket')],
    ['eks-image-lacks-driver', 'pools.edge.machine', edge('machine: inf2.xlarge'), general('machine: inf2.xlarge')],
    ['eks-image-lacks-driver', 'pools.edge.machine', edge('machine: g5g.xlarge'), edge('machine: g5.xlarge')],
    [
      'eks-image-lacks-driver',
      'pools.general.machine',
      general('machine: g4ad.xlarge'),
      general('machine: g5g.xlarge'),
    ],
    ['eks-image', 'pools.general.disk', general('disk: 19Gi'), general('disk: 20Gi')],
    [
      'eks-image',
      'pools.edge.image',
      `${eks('imageOwner: "123456789012"')}, ${edge('image: AL2023_x86_64_STANDARD')}`,
      `${eks('imageOwner: "123456789012"')}, ${edge('image: AL2023-ours')}`,
    ],
    ['aws-key-region', 'pools.edge.disk.kmsKey', diskKey('us-east-2'), diskKey('us-east-1')],
    [
      'eks-access',
      'eks.access.team.principal',
      `${access(VIEW)}, ${general('role: team')}`,
      `${access(VIEW)}, ${general('role: nodes')}`,
    ],
    ['eks-access', 'eks.access.team.principal', access(VIEW).replace(':aws:', ':aws-cn:'), ''],
    ['eks-access', 'eks.access.team', access(''), access('groups: [viewers]')],
    ['eks-access', 'eks.access.team.namespaces', access('namespaces: [web]'), access(`namespaces: [web], ${VIEW}`)],
    ['eks-access', 'eks.access.team.groups[0]', access('groups: ["system:masters"]'), access('groups: [masters]')],
    ['eks-access', 'eks.access.team.username', access('username: "eks:a"'), access('username: "ours:a"')],
    [
      'eks-access',
      'eks.access.team.principal',
      eks(`access: {team: {principal: "arn:aws:iam::123456789012:role/operators", ${VIEW}}}`),
      access(VIEW),
    ],
    [
      'eks-policy-unknown',
      'eks.access.team.policy',
      access('policy: AmazonEKSClusterPolicy'),
      access('policy: AmazonEMRJobPolicy'),
    ],
    [
      'eks-addon',
      'eks.addons.kube-proxy.version',
      eks('addons: {kube-proxy: {version: v1.35.0-eksbuild.1}}'),
      eks('addons: {kube-proxy: {version: v1.31.0-eksbuild.1}}'),
    ],
    ['eks-addon', 'eks.addons.coredns.version', eks('addons: {coredns: {version: v1.12.3}}'), ''],
    [
      'eks-addon',
      'eks.addons.coredns.role',
      eks(`addons: {coredns: {${ROLE}}}`),
      eks(`irsa: true, addons: {coredns: {${ROLE}}}`),
    ],
    ['eks-addon', 'eks.addons.vpc-cni.values.env.WARM_IP_TARGET', cniEnv(5), cniEnv('"5"')],
    [
      'eks-addon-unknown',
      'eks.addons.ebs-csi-driver',
      eks(`addons: {ebs-csi-driver: {${BUILD}}}`),
      eks(`addons: {aws-guardduty-agent: {${BUILD}}}`),
    ],
    [
      'addon-version',
      'eks.addons.coredns.version',
      eks('addons: {coredns: {version: {v1.33: v1.12.3-eksbuild.1}}}'),
      eks('addons: {coredns: {version: {v1.34: v1.12.3-eksbuild.1}}}'),
    ],
    [
      'credential-in-values',
      'eks.addons.coredns.values.password',
      eks('addons: {coredns: {values: {password: hunter2hunter2}}}'),
      eks('addons: {coredns: {values: {replicaCount: 3}}}'),
    ],
    ['eks-iam', 'eks.kmsKey', key('us-east-2'), key('us-east-1')],
    ['eks-managed-at-edge', 'pools.edge.zones', edge('type: null'), edge(`type: autoScalingGroup, ${IMAGE}`)],
    [
      'eks-launch-template',
      'pools.general.securityGroups',
      general('launchTemplate: false, securityGroups: [a]'),
      general('launchTemplate: false, disk: 50Gi'),
    ],
    [
      'eks-launch-template',
      'nodes.ntp',
      `nodes: {ntp: [a.example.com]}, ${general('os: bottlerocket')}`,
      `nodes: {sshKeyName: a}, ${general('os: bottlerocket')}`,
    ],
    [
      'aws-image-unpinned',
      'pools.general',
      general('nodes: {commands: {before: [date]}}'),
      general(`${IMAGE}, nodes: {commands: {before: [date]}}`),
    ],
    ['aws-image-unpinned', 'pools.batch', batch('image: null'), batch('image: null, retired: true')],
    ['eks-node-group', 'pools.general.spot.maxPrice', general('spot: {maxPrice: "1"}'), general('spot: true')],
    [
      'eks-node-group',
      'pools.general.rollout.maxUnavailable',
      general('rollout: {maxUnavailable: 0}'),
      general('rollout: {maxUnavailable: 1%}'),
    ],
    ['eks-node-group', 'pools.general.labels.a', general('labels: {a: ""}'), batch('labels: {a: ""}')],
    [
      'eks-taint-without-value',
      'pools.general.taints[0]',
      general('taints: ["a:NoSchedule"]'),
      batch('taints: ["a:NoSchedule"]'),
    ],
    [
      'eks-secret-rolls',
      'pools.general.nodes.files./etc/a',
      `${general(`${IMAGE}, ${SECRET}`)}, waive: {aws-secret-in-user-data: It is public.}`,
      `${batch(SECRET)}, waive: {aws-secret-in-user-data: It is public.}`,
    ],
    [
      'label-reserved',
      'pools.general.labels.node-role.kubernetes.io/a',
      general('labels: {node-role.kubernetes.io/a: b}'),
      edge('labels: {node-role.kubernetes.io/a: b}'),
    ],
    [
      'nodeadm-unsupported',
      'pools.edge.nodes.commands.after[0]',
      edge('nodes: {commands: {after: [sync]}}'),
      batch('os: al2, nodes: {commands: {after: [sync]}}'),
    ],
    [
      'nodeadm-unsupported',
      'pools.edge.nodes.files./etc/a.template',
      edge('nodes: {files: {/etc/a: {template: a}}}'),
      edge('nodes: {files: {/etc/a: {content: a}}}'),
    ],
    [
      'nodeadm-unsupported',
      'pools.batch.nodes.kubeletArgs.root-dir',
      batch(`os: al2, nodes: {kubeletArgs: {root-dir: "/it's"}}`),
      batch(`nodes: {kubeletArgs: {root-dir: "/it's"}}`),
    ],
    [
      'command-joins-node',
      'pools.edge.nodes.commands.before[0]',
      edge('nodes: {commands: {before: [/etc/eks/bootstrap.sh shop]}}'),
      edge('nodes: {commands: {before: [ls /etc/eks/bootstrap.sh]}}'),
    ],
    [
      'flag-undoes-nodeadm',
      'pools.edge.nodes.kubeletArgs.cloud-provider',
      edge('nodes: {kubeletArgs: {cloud-provider: external}}'),
      '',
    ],
    ['flag-unknown', 'pools.edge.nodes.kubeletArgs.max-pod', edge('nodes: {kubeletArgs: {max-pod: 1}}'), ''],
    ['aws-user-data-size', 'pools.edge', sized('edge', 5000), sized('edge', 4000)],
    ['aws-secret-in-user-data', 'pools.edge.nodes.files./etc/a', edge(SECRET), edge(`os: al2, ${IMAGE}, ${SECRET}`)],
    [
      'autoscaler-skips-pool',
      'pools.general.perZone',
      'addons: {autoscaler: {version: v1.34.2}}',
      'addons: {autoscaler: {version: v1.34.2}}, pools: {general: {perZone: 2}, batch: {replicas: 1}}',
    ],
  ],
  'aws-auto-scaling': [
    ['value-invalid', 'pools.runners.type', runners('type: managed'), runners('type: machines')],
    [
      'asg-mix',
      'pools.runners.otherMachines[0]',
      runners('otherMachines: [c7g.2xlarge]'),
      runners('otherMachines: [c7i.2xlarge]'),
    ],
    [
      'asg-mix',
      'pools.runners.otherMachines[0]',
      runners('otherMachines: [c6i.2xlarge]'),
      runners('otherMachines: []'),
    ],
    [
      'asg-mix-uneven',
      'pools.runners.otherMachines[0]',
      runners('otherMachines: [c5.xlarge]'),
      general('otherMachines: [c5.large]'),
    ],
    ['asg-mix-uneven', 'pools.runners.otherMachines[0]', runners('otherMachines: [g5.2xlarge]'), ''],
    ['asg-mix', 'pools.general.onDemand', general('onDemand: {base: 1}'), runners('onDemand: {base: 1}')],
    [
      'asg-mix',
      'pools.runners.spot.maxPrice',
      runners('spot: {maxPrice: "1"}, onDemand: {base: 1}'),
      runners('spot: {maxPrice: "1"}'),
    ],
    [
      'asg-rollout',
      'pools.runners.rollout.maxSurge',
      runners('rollout: {maxSurge: 1}'),
      runners('rollout: {maxSurge: 0, maxUnavailable: 1%}'),
    ],
    [
      'asg-rollout',
      'pools.runners.rollout',
      runners('rollout: {maxUnavailable: 91%}'),
      runners('rollout: {maxUnavailable: 90%}'),
    ],
    ['asg-rollout', 'pools.runners.drainTimeout', runners('drainTimeout: 2h1s'), runners('drainTimeout: 2h')],
    ['asg-rollout', 'pools.runners.drainTimeout', runners('drainTimeout: 29s'), runners('drainTimeout: 30s')],
    ['asg-tags', 'pools.runners', labels(42), labels(41)],
    [
      'aws-image-unpinned',
      'image',
      'image: kube-*, aws: {imageOwner: "123456789012"}',
      'image: kube, aws: {imageOwner: "123456789012"}',
    ],
    ['aws-user-data-size', 'pools.runners', sized('runners', 6000), sized('runners', 4000)],
    ['aws-secret-in-user-data', 'nodes.files./etc/a', SECRET, `controlPlane: {${SECRET}}`],
    [
      'pool-version-behind',
      'pools.runners.version',
      runners('type: machines, version: v1.33.4'),
      runners('version: v1.33.4, image: ami-0b'),
    ],
  ],
};

const CONTROL_PLANE = 'AWSManagedControlPlane';
const ARN = 'arn:aws:iam::123456789012:role/some-role';
const CNI = 'addons: [{name: vpc-cni, version: v1.20.4-eksbuild.1}]';
const ipv6 = (fields) => `network: {vpc: {ipv6: {${fields}}}}`;
const hook = (fields) =>
  `lifecycleHooks: [{name: a, lifecycleTransition: "autoscaling:EC2_INSTANCE_LAUNCHING", ${fields}}]`;
const entry = (fields) => `accessEntries: [{principalARN: "${ARN}", ${fields}}]`;

/** [kind, what a patch merges into its spec that the webhook denies, the nearest that it admits] */
export const DENIED_PATCHES = [
  [
    CONTROL_PLANE,
    `${entry('')}, accessConfig: {authenticationMode: config_map}`,
    `${entry('')}, accessConfig: {authenticationMode: api}`,
  ],
  [
    CONTROL_PLANE,
    'accessConfig: {authenticationMode: config_map, bootstrapClusterCreatorAdminPermissions: false}',
    'accessConfig: {authenticationMode: config_map}',
  ],
  [CONTROL_PLANE, entry('type: ec2_linux, kubernetesGroups: [a]'), entry('type: ec2_linux')],
  [
    CONTROL_PLANE,
    entry('accessPolicies: [{policyARN: a, accessScope: {type: namespace}}]'),
    entry('accessPolicies: [{policyARN: a, accessScope: {type: namespace, namespaces: [a]}}]'),
  ],
  [
    CONTROL_PLANE,
    `iamAuthenticatorConfig: {mapRoles: [{rolearn: "${ARN}", username: a, groups: []}]}`,
    `iamAuthenticatorConfig: {mapRoles: [{rolearn: "${ARN}", username: a, groups: [a]}]}`,
  ],
  [
    CONTROL_PLANE,
    `iamAuthenticatorConfig: {mapUsers: [{userarn: "${ARN}", username: a, groups: [a]}]}`,
    `iamAuthenticatorConfig: {mapUsers: [{userarn: "${ARN.replace(':role', ':user')}", username: a, groups: [a]}]}`,
  ],
  [CONTROL_PLANE, 'secondaryCidrBlock: 10.99.0.0/16', 'secondaryCidrBlock: 198.19.0.0/16'],
  [CONTROL_PLANE, 'secondaryCidrBlock: 100.64.0.0/15', 'secondaryCidrBlock: 100.64.0.0/28'],
  [
    CONTROL_PLANE,
    'secondaryCidrBlock: 100.64.0.0/16, network: {vpc: {secondaryCidrBlocks: [{ipv4CidrBlock: 100.65.0.0/16}]}}',
    'secondaryCidrBlock: 100.65.0.0/16, network: {vpc: {secondaryCidrBlocks: [{ipv4CidrBlock: 100.65.0.0/16}]}}',
  ],
  [CONTROL_PLANE, `${CNI}, vpcCni: {disable: true}`, `${CNI}, kubeProxy: {disable: true}`],
  [CONTROL_PLANE, ipv6(''), `${CNI}, ${ipv6('')}`],
  [
    CONTROL_PLANE,
    `addons: [{name: vpc-cni, version: v1.10.1-eksbuild.1}], ${ipv6('')}`,
    `addons: [{name: vpc-cni, version: v1.10.3-eksbuild.1}], ${ipv6('')}`,
  ],
  [
    CONTROL_PLANE,
    ...['ip-name', 'resource-name'].map(
      (type) => `${CNI}, network: {vpc: {ipv6: {}, privateDnsHostnameTypeOnLaunch: ${type}}}`,
    ),
  ],
  [CONTROL_PLANE, ...['', 'poolId: a'].map((more) => `${CNI}, ${ipv6(`cidrBlock: "2001:db8::/56", ${more}`)}`)],
  [CONTROL_PLANE, ...['', 'name: a'].map((name) => `${CNI}, ${ipv6(`ipamPool: {${name}}`)}`)],
  [
    CONTROL_PLANE,
    ...[true, false].map(
      (isPublic) =>
        `{op: replace, path: /spec/network, value: {vpc: {id: vpc-0a}, subnets: [{id: subnet-0a, isPublic: ${isPublic}}]}}`,
    ),
  ],
  [
    CONTROL_PLANE,
    'bastion: {disableIngressRules: true, allowedCIDRBlocks: [192.0.2.0/24]}',
    'bastion: {disableIngressRules: true}',
  ],
  [CONTROL_PLANE, 'additionalTags: {"aws:a": b}', 'additionalTags: {a: b}'],
  ['AWSManagedMachinePool', 'scaling: {minSize: 5}', 'scaling: {minSize: 4}'],
  [
    'AWSManagedMachinePool',
    'updateConfig: {maxUnavailablePercentage: 5}',
    'updateConfig: {maxUnavailablePercentage: 5, maxUnavailable: null}',
  ],
  [
    'AWSManagedMachinePool',
    'remoteAccess: {public: true, sourceSecurityGroups: [sg-0a]}',
    'remoteAccess: {public: true}',
  ],
  ['AWSManagedMachinePool', 'awsLaunchTemplate: {}', 'awsLaunchTemplate: {}, instanceType: null, diskSize: null'],
  ['AWSManagedMachinePool', 'awsLaunchTemplate: {iamInstanceProfile: a}, instanceType: null, diskSize: null', ''],
  ['AWSManagedMachinePool', hook('heartbeatTimeout: 29s'), hook('heartbeatTimeout: 48h')],
  ['AWSMachinePool', hook(`roleARN: "${ARN}"`), hook(`roleARN: "${ARN}", notificationTargetARN: a`)],
  [
    'AWSMachinePool',
    'awsLaunchTemplate: {spotMarketOptions: {}, marketType: Spot}',
    'awsLaunchTemplate: {spotMarketOptions: {}, marketType: Spot}, mixedInstancesPolicy: null',
  ],
  [
    'AWSMachinePool',
    'awsLaunchTemplate: {spotMarketOptions: {}}, mixedInstancesPolicy: null',
    'mixedInstancesPolicy: null',
  ],
  ['AWSMachinePool', 'refreshPreferences: {minHealthyPercentage: 9}', 'refreshPreferences: {minHealthyPercentage: 10}'],
  ['AWSMachinePool', 'subnets: [{id: subnet-0a, filters: [{name: a, values: [a]}]}]', 'subnets: [{id: subnet-0a}]'],
];

export const merging = (kind, spec) => `patches: [{target: {kind: ${kind}}, merge: {spec: {${spec}}}}]`;

/** The edit of the example `eks` for one side of a row, which may also be a JSON operation. */
export const patchedWith = (kind, change) =>
  `eks: {access: null, addons: null}, ${change.startsWith('{op') ? `patches: [{target: {kind: ${kind}}, json: [${change}]}]` : merging(kind, change)}`;
