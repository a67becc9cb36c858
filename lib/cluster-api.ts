import { annotation, type KubeObject, type Labels } from './kube.ts';

// The fields of Cluster API v1beta2 that capifold writes or reads. No package publishes these types.

export const GROUP = {
  core: 'cluster.x-k8s.io',
  controlPlane: 'controlplane.cluster.x-k8s.io',
  bootstrap: 'bootstrap.cluster.x-k8s.io',
  infrastructure: 'infrastructure.cluster.x-k8s.io',
  addons: 'addons.cluster.x-k8s.io',
} as const;

export const CORE_API = `${GROUP.core}/v1beta2`;

export const LABEL = {
  cluster: 'cluster.x-k8s.io/cluster-name',
  deployment: 'cluster.x-k8s.io/deployment-name',
  controlPlane: 'cluster.x-k8s.io/control-plane',
} as const;

export const AUTOSCALER = {
  min: 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size',
  max: 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size',
  capacity: 'capacity.cluster-autoscaler.kubernetes.io',
  external: 'cluster.x-k8s.io/replicas-managed-by',
} as const;

export const CONTROL_PLANE_TAINT = 'node-role.kubernetes.io/control-plane:NoSchedule';
export const KUBEADM_PORT = 6443;

export type ObjectRef = { apiGroup: string; kind: string; name: string };
export type Endpoint = { host: string; port: number };
export type Selector = {
  matchLabels?: Labels;
  matchExpressions?: { key: string; operator: string; values?: string[] }[];
};
export type Taint = { key: string; value?: string; effect: string };
export type Argument = { name: string; value: string };
export type RollingUpdate = { maxSurge?: number | string; maxUnavailable?: number | string };

export type BootstrapFile = {
  path: string;
  owner?: string;
  permissions?: string;
  encoding?: string;
  append?: boolean;
  content?: string;
  contentFrom?: { secret: { name: string; key: string } };
};

export type Component = {
  extraArgs?: Argument[];
  extraVolumes?: { name: string; hostPath: string; mountPath: string; readOnly?: boolean; pathType?: string }[];
};

export type NodeRegistration = { name?: string; kubeletExtraArgs?: Argument[]; taints?: Taint[] };

export type KubeadmConfigSpec = {
  clusterConfiguration?: {
    apiServer?: Component & { certSANs?: string[] };
    controllerManager?: Component;
    scheduler?: Component;
    etcd?: { local?: Component };
  };
  initConfiguration?: { localAPIEndpoint?: { bindPort: number }; nodeRegistration?: NodeRegistration };
  joinConfiguration?: {
    controlPlane?: { localAPIEndpoint?: { bindPort: number } };
    nodeRegistration?: NodeRegistration;
  };
  files?: BootstrapFile[];
  preKubeadmCommands?: string[];
  postKubeadmCommands?: string[];
  users?: { name: string; sudo?: string; sshAuthorizedKeys?: string[] }[];
};

export type ClusterSpec = {
  clusterNetwork?: { apiServerPort?: number; pods?: { cidrBlocks: string[] }; services?: { cidrBlocks: string[] } };
  controlPlaneEndpoint?: Endpoint;
  controlPlaneRef?: ObjectRef;
  infrastructureRef?: ObjectRef;
};

type Rollout = { after?: string; strategy?: { type: string; rollingUpdate?: RollingUpdate } };
type Deletion = { nodeDrainTimeoutSeconds?: number };

export type ControlPlaneSpec = {
  replicas?: number;
  version: string;
  rollout?: Rollout & { before?: { certificatesExpiryDays?: number } };
  machineTemplate: { metadata?: { labels?: Labels }; spec: { infrastructureRef: ObjectRef; deletion?: Deletion } };
  kubeadmConfigSpec?: KubeadmConfigSpec;
};

export type MachineSpec = {
  clusterName: string;
  version?: string;
  failureDomain?: string;
  bootstrap: { configRef?: ObjectRef; dataSecretName?: string };
  infrastructureRef: ObjectRef;
  deletion?: Deletion;
};

export type MachinePoolSpec = {
  clusterName: string;
  replicas?: number;
  template: { metadata?: { labels?: Labels }; spec: MachineSpec };
};

export type MachineDeploymentSpec = MachinePoolSpec & { selector: Selector; rollout?: Rollout };

export type HealthCheckSpec = {
  clusterName: string;
  selector: Selector;
  checks?: {
    nodeStartupTimeoutSeconds?: number;
    unhealthyNodeConditions?: { type: string; status: string; timeoutSeconds: number }[];
  };
  remediation?: { triggerIf?: { unhealthyLessThanOrEqualTo?: number | string } };
};

export type HelmChartProxySpec = {
  clusterSelector: Selector;
  repoURL: string;
  chartName: string;
  version?: string;
  releaseName?: string;
  namespace?: string;
  options?: { install: { createNamespace: boolean }; upgrade: { resetValues: boolean } };
  valuesTemplate?: string;
};

export type ResourceSetSpec = {
  strategy: string;
  clusterSelector: Selector;
  resources: { kind: string; name: string }[];
};

export function selects({ matchLabels = {}, matchExpressions = [] }: Selector, labels: Labels = {}): boolean {
  return (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
    matchExpressions.every(({ key, operator, values }) => {
      const value = labels[key];
      const found = value !== undefined && (values?.includes(value) ?? true);
      return operator === 'In' || operator === 'Exists' ? found : !found;
    })
  );
}

export function autoscalerBounds(group: KubeObject): { min: number; max: number } | undefined {
  const [min, max] = [annotation(group, AUTOSCALER.min), annotation(group, AUTOSCALER.max)];
  return min === undefined || max === undefined ? undefined : { min: Number(min), max: Number(max) };
}
