import type { Kind } from '../../contract/kinds.ts';
import { IN_PLACE, lacks } from '../../contract/updates.ts';
import { clusterSpecShape, CORE_API } from '../../lib/cluster-api.ts';
import { MARK } from '../../lib/kube.ts';
import { UNPAUSE } from '../machines/kinds.ts';

export const CLUSTER: Kind = {
  apiVersion: CORE_API,
  kind: 'Cluster',
  shape: clusterSpecShape,
  role: 'cluster',
  hashed: false,
  prune: 'confirm',
  references: [{ at: 'spec.infrastructureRef' }, { at: 'spec.controlPlaneRef' }],
  updates: {
    written: () => ['controlPlaneEndpoint'],
    words: {
      'clusterNetwork.pods': 'network.pods',
      'clusterNetwork.services': 'network.services',
      'clusterNetwork.apiServerPort': 'api.port',
    },
    marks: {
      [MARK.cni]: (before, after) =>
        before &&
        `CNI ${before} → ${after} (the firewall rules change at once, but no pod moves; keep both in network.cni until the nodes are migrated)`,
    },
    rules: [
      {
        fields: ['infrastructureRef', 'controlPlaneRef', 'topology'],
        effect: 'refused',
        when: ({ path }, _before, after) => lacks(after, String(path[0])),
      },
      {
        fields: ['infrastructureRef', 'controlPlaneRef'],
        effect: 'ineffective',
        because: 'the old object keeps running, and the new one builds a second cluster',
      },
      {
        fields: ['clusterNetwork.apiServerPort', 'controlPlaneEndpoint'],
        effect: 'ineffective',
        because: 'certificates and kubeconfigs keep the old address',
      },
      {
        fields: ['clusterNetwork'],
        effect: 'ineffective',
        because: 'kubeadm read it when the cluster was made, so nodes and Services keep their addresses',
      },
      UNPAUSE,
    ],
    otherwise: IN_PLACE,
  },
};
