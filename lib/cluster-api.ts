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
/** Where API servers listen, unless told otherwise. */
export const API_PORT = 6443;

export type ObjectRef = { apiGroup: string; kind: string; name: string };
export type Endpoint = { host: string; port: number };
export type Selector = {
  matchLabels?: Labels;
  matchExpressions?: { key: string; operator: string; values?: string[] }[];
};
export type Taint = { key: string; value?: string; effect: string };
export type RollingUpdate = { maxSurge?: number | string; maxUnavailable?: number | string };

export type ClusterSpec = {
  clusterNetwork?: { apiServerPort?: number; pods?: { cidrBlocks: string[] }; services?: { cidrBlocks: string[] } };
  controlPlaneEndpoint?: Endpoint;
  controlPlaneRef?: ObjectRef;
  infrastructureRef?: ObjectRef;
};

export type Rollout = { after?: string; strategy?: { type: string; rollingUpdate?: RollingUpdate } };
export type Deletion = { nodeDrainTimeoutSeconds?: number };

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
