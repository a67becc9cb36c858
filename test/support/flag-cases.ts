// Each case is [rule, a mistake, its nearest sound neighbour, words of the diagnostic]. The unit tests put both sides
// to capifold, and test/boot puts them to the programs of Kubernetes 1.34.

const ISSUER = 'oidc-issuer-url: "https://login.example.com"';

/** Flags on which a program exits. */
export const EXITS = {
  apiServer: [
    ['flag-unknown', 'insecure-port: 0', 'profiling: false', 'removed in Kubernetes 1.24'],
    ['flag-unknown', 'auditLogMaxage: 30', 'audit_log_maxage: 30', 'write audit-log-maxage'],
    ['flag-unknown', 'event-tttl: 2h', 'event-ttl: 2h', 'did you mean event-ttl?'],
    [
      'feature-gate',
      'feature-gates: TTLAfterFinished=true',
      'feature-gates: "kube:InPlacePodVerticalScaling=true"',
      'removed in Kubernetes 1.25',
    ],
    [
      'feature-gate',
      'feature-gates: SidecarContainers=false',
      'feature-gates: SidecarContainers=true',
      'locked to true',
    ],
    [
      'feature-gate',
      'feature-gates: UserNamespacesSupport',
      'feature-gates: "UserNamespacesSupport=true, ImageVolume=1"',
      'true or false',
    ],
    [
      'admission-plugin-unknown',
      'enable-admission-plugins: "NodeRestriction,PodSecurityPolicy"',
      'enable-admission-plugins: "NodeRestriction,AlwaysPullImages"',
      'removed in Kubernetes 1.25',
    ],
    ['flag-value', 'request-timeout: 90', 'request-timeout: 1m30s', 'a duration'],
    ['flag-value', 'tls-min-version: TLS1.2', 'tls-min-version: VersionTLS12', 'VersionTLS12'],
    [
      'flag-value',
      'tls-cipher-suites: TLS_ECDHE_RSA_WITH_AES_128_GCM',
      'tls-cipher-suites: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256',
      'no cipher suite',
    ],
    ['flag-value', 'goaway-chance: "0.1"', 'goaway-chance: "0.02"', 'from 0 to 0.02'],
    [
      'flag-value',
      'oidc-issuer-url: "http://login.example.com", oidc-client-id: a',
      `${ISSUER}, oidc-client-id: a`,
      'https://',
    ],
    ['flag-pair', ISSUER, `${ISSUER}, oidc-client-id: a`, 'without oidc-client-id'],
    ['flag-pair', 'authorization-mode: "Node,RBAC,Webhook"', 'authorization-mode: "Node,RBAC"', 'only together'],
    [
      'flag-pair',
      'enable-admission-plugins: "NodeRestriction,EventRateLimit"',
      'enable-admission-plugins: NodeRestriction',
      'admission-control-config-file',
    ],
    [
      'flag-pair',
      'audit-log-format: JSON, audit-log-path: "-"',
      'audit-log-format: json, audit-log-path: "-"',
      'legacy, json',
    ],
    [
      'flag-pair',
      'disable-admission-plugins: NodeRestriction',
      'disable-admission-plugins: DefaultStorageClass',
      'by kubeadm',
    ],
  ],
  controllerManager: [
    [
      'flag-unknown',
      'pod-eviction-timeout: 1m',
      'horizontal-pod-autoscaler-sync-period: 30s',
      'removed by Kubernetes 1.29',
    ],
    ['flag-value', 'terminated-pod-gc-threshold: 1k', 'terminated-pod-gc-threshold: 1000', 'a whole number'],
    ['node-mask', 'node-cidr-mask-size: 11', 'node-cidr-mask-size: 16', 'from 12 to 32'],
    [
      'node-mask',
      'node-cidr-mask-size-ipv4: 23, node-cidr-mask-size: 23',
      'node-cidr-mask-size-ipv4: 23',
      'exclude each other',
    ],
  ],
  scheduler: [
    ['flag-unknown', 'address: 0.0.0.0', 'bind-address: 0.0.0.0', 'removed in Kubernetes 1.24'],
    ['flag-pair', 'leader-elect-lease-duration: 10s', 'leader-elect-lease-duration: 11s', 'not above'],
    ['flag-value', 'profiling: "no"', 'profiling: "False"', 'true or false'],
  ],
  etcd: [
    [
      'flag-unknown',
      'quota-backend-byte: 8589934592',
      'quota-backend-bytes: 8589934592',
      'did you mean quota-backend-bytes?',
    ],
    ['flag-unknown', 'enable-v2: false', 'log-level: WARN', 'removed in Kubernetes 1.34'],
    ['flag-value', 'quota-backend-bytes: 8Gi', 'max-request-bytes: 10485760', 'without a unit'],
    ['flag-value', 'heartbeat-interval: 250ms', 'heartbeat-interval: 200', 'without a unit'],
    ['flag-value', 'auto-compaction-retention: 1d', 'auto-compaction-retention: 24h', 'a duration'],
    ['flag-value', 'listen-metrics-urls: "0.0.0.0:2381"', 'listen-metrics-urls: "http://0.0.0.0:2381"', 'URLs'],
    ['flag-pair', 'heartbeat-interval: 250', 'heartbeat-interval: 250, election-timeout: 1250', 'five times'],
  ],
  kubelet: [
    ['flag-unknown', 'container-runtime: remote', 'container-log-max-size: 50Mi', 'removed by Kubernetes 1.29'],
    ['flag-unknown', 'maxPods: 200', 'max-pods: 200', 'write max-pods'],
    [
      'feature-gate',
      'feature-gates: RotateKubeletServerCertificates=true',
      'feature-gates: RotateKubeletServerCertificate=true',
      'did you mean',
    ],
    ['flag-value', 'kube-reserved: "cpu=100m,memory=1GB"', 'kube-reserved: "cpu=100m,memory=200Mi"', 'memory=1Gi'],
    [
      'flag-value',
      'eviction-hard: memory.available=100Mi',
      'eviction-hard: "memory.available<100Mi,nodefs.available<5%"',
      'thresholds',
    ],
    ['flag-value', 'container-log-max-size: 50MB', 'container-log-max-size: 50M', '50Mi'],
    ['flag-value', 'container-log-max-files: 1', 'container-log-max-files: 2', 'at least 2'],
    [
      'flag-pair',
      'enforce-node-allocatable: "pods,system-reserved"',
      'enforce-node-allocatable: pods',
      'system-reserved-cgroup',
    ],
    [
      'flag-pair',
      'image-gc-high-threshold: 70',
      'image-gc-high-threshold: 70, image-gc-low-threshold: 60',
      'not below',
    ],
    [
      'flag-pair',
      'eviction-soft: memory.available<200Mi',
      'eviction-soft: memory.available<200Mi, eviction-soft-grace-period: memory.available=1m',
      'grace',
    ],
    ['flag-pair', 'cpu-manager-policy: static', 'cpu-manager-policy: static, kube-reserved: cpu=100m', 'reserved CPU'],
  ],
};

/** Flags with which the API server runs, and no node can join. */
export const LOCKOUTS = [
  ['flag-undoes-kubeadm', 'anonymous-auth: false', 'anonymous-auth: true', 'probes'],
  [
    'flag-undoes-kubeadm',
    'enable-bootstrap-token-auth: false',
    'enable-bootstrap-token-auth: true',
    'no node can join',
  ],
  ['flag-undoes-kubeadm', 'authorization-mode: RBAC', 'authorization-mode: "RBAC,Node"', 'write Node,RBAC'],
  ['flag-undoes-kubeadm', 'authorization-mode: AlwaysAllow', 'authorization-mode: "Node,RBAC"', 'anonymous'],
];

export const flagsEdit = (component, flags) =>
  component === 'kubelet' ? `nodes: {kubeletArgs: {${flags}}}` : `controlPlane: {${component}: {args: {${flags}}}}`;

const POLICY = '/etc/audit/policy.yaml';
const RULES = 'apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: Metadata}]\n';
const policy = { hostPath: POLICY, type: 'File' };
const logs = { hostPath: '/var/log/audit', type: 'DirectoryOrCreate', readOnly: false };

const audit = (mounts) => ({
  controlPlane: {
    nodes: { files: { [POLICY]: { content: RULES } } },
    apiServer: { args: { 'audit-policy-file': POLICY, 'audit-log-path': '/var/log/audit/api.log' }, mounts },
  },
});

export const SOUND_AUDIT = audit({ policy, logs });

/** Edits of that, with which the API server's pod does not run: [rule, the field below apiServer, the edit]. */
export const BROKEN_AUDITS = [
  ['flag-path', 'args.audit-policy-file', audit({ logs })],
  ['flag-path', 'args.audit-policy-file', audit({ policy: { ...policy, mountPath: '/policy.yaml' }, logs })],
  ['flag-path', 'args.audit-log-path', audit({ policy, logs: { ...logs, readOnly: undefined } })],
  ['mount-unusable', 'mounts.k8s-certs', audit({ 'k8s-certs': policy, logs })],
  ['mount-unusable', 'mounts.pki', audit({ policy, logs, pki: { hostPath: '/etc/kubernetes/pki' } })],
];
