import type { ControlPlane } from '../../contract/part.ts';
import { toList } from '../../lib/collections.ts';
import { CNI_ADDONS, CNI_RULE, missingCni } from '../addons/cni.ts';
import { HEALTH_CHECK } from '../machines/kinds.ts';
import { draftCluster, draftMachines } from './import.ts';
import { KUBEADM_CONTROL_PLANE } from './kinds.ts';
import { clusterFields, objects } from './objects.ts';
import { RULES } from './rules.ts';
import { DEFAULTS, FIELDS, type Kubeadm } from './schema.ts';
import { bootstrapBytes, setup } from './setup.ts';

export const kubeadmControlPlane: ControlPlane<Kubeadm> = {
  title: 'kubeadm control plane',
  fields: FIELDS,
  honours: [
    'network.pods',
    'network.services',
    'network.cni',
    'network.mtu',
    'api.names',
    'api.oidc',
    'controlPlane.replicas',
    'controlPlane.labels',
    'controlPlane.taints',
    'controlPlane.drainTimeout',
    'controlPlane.rollout.maxSurge',
    'controlPlane.rollout.after',
    'controlPlane.healthCheck.startupTimeout',
    'controlPlane.healthCheck.unhealthyAfter',
    'controlPlane.healthCheck.maxUnhealthy',
  ],
  addons: CNI_ADDONS,
  reasons: {
    'controlPlane.rollout.maxUnavailable': 'the control plane rolls one machine at a time, as maxSurge says',
    'controlPlane.etcd.mounts': 'kubeadm cannot add mounts to etcd',
  },
  defaults: DEFAULTS,
  rules: [...RULES, CNI_RULE],
  kinds: [KUBEADM_CONTROL_PLANE, HEALTH_CHECK],
  setup,
  bootstrapBytes,
  emits: { machines: objects },
  clusterFields,
  providers: 'both kubeadm providers',
  prerequisites: (all) => toList(missingCni(all, 'none')).map((text) => ({ category: 'add-on', text })),
  draftCluster,
  draftMachines,
};
