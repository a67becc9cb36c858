import type { Deletion, ObjectRef, Rollout } from '../../lib/cluster-api.ts';
import type { Labels } from '../../lib/kube.ts';
import type { KubeadmConfigSpec } from '../kubeadm-bootstrap/types.ts';

export type ControlPlaneSpec = {
  replicas?: number;
  version: string;
  rollout?: Rollout & { before?: { certificatesExpiryDays?: number } };
  machineTemplate: { metadata?: { labels?: Labels }; spec: { infrastructureRef: ObjectRef; deletion?: Deletion } };
  kubeadmConfigSpec?: KubeadmConfigSpec;
};
