import type { Kind } from '../../contract/kinds.ts';
import { IN_PLACE, lacks, under } from '../../contract/updates.ts';
import { GROUP } from '../../lib/cluster-api.ts';
import { below } from '../../lib/paths.ts';
import { minorsAhead } from '../../lib/versions.ts';
import { BOOTSTRAP_DEFAULTS, BOOTSTRAP_WORDS } from '../kubeadm-bootstrap/kinds.ts';
import { ROLL_AFTER, ROLLOUT_DEFAULTS } from '../machines/kinds.ts';
import { FIELDS } from './schema.ts';
import { controlPlaneSpecShape } from './types.ts';

export const KUBEADM_CONTROL_PLANE: Kind = {
  apiVersion: `${GROUP.controlPlane}/v1beta2`,
  kind: 'KubeadmControlPlane',
  shape: controlPlaneSpecShape,
  role: 'control-plane',
  fields: { of: FIELDS, scope: 'group' },
  hashed: false,
  prune: 'never',
  holdsUserText: true,
  references: [{ at: 'spec.machineTemplate.spec.infrastructureRef' }],
  updates: {
    defaulted: { replicas: 1, ...ROLLOUT_DEFAULTS, ...below('kubeadmConfigSpec', BOOTSTRAP_DEFAULTS) },
    words: {
      ...below('kubeadmConfigSpec', BOOTSTRAP_WORDS),
      'machineTemplate.metadata.labels': 'label',
      'machineTemplate.spec.deletion.nodeDrainTimeoutSeconds': 'drainTimeout (s)',
    },
    rules: [
      {
        fields: ['version'],
        effect: 'refused',
        because: 'a control plane cannot skip a minor release',
        when: ({ before, after }) =>
          typeof before === 'string' && typeof after === 'string' && minorsAhead(after, before) > 1,
      },
      {
        fields: under('kubeadmConfigSpec.clusterConfiguration', [
          'controlPlaneEndpoint',
          'certificatesDir',
          'caCertificateValidityPeriodDays',
        ]),
        effect: 'refused',
      },
      {
        fields: ['kubeadmConfigSpec.clusterConfiguration.etcd.external'],
        effect: 'refused',
        because: 'etcd cannot move between local and external',
        when: (_, ...sides) =>
          new Set(sides.map((side) => lacks(side, 'kubeadmConfigSpec.clusterConfiguration.etcd.external'))).size > 1,
      },
      {
        fields: under('kubeadmConfigSpec', ['clusterConfiguration', 'initConfiguration', 'joinConfiguration']),
        effect: 'refused',
        because: 'the block cannot be removed whole',
        when: ({ path }, _before, after) => lacks(after, path.slice(0, 2).join('.')),
      },
      {
        fields: under('kubeadmConfigSpec', ['clusterConfiguration.dns', 'joinConfiguration.discovery', '*.timeouts']),
        effect: 'in-place',
      },
      { fields: ['version', 'kubeadmConfigSpec', 'machineTemplate.spec.infrastructureRef'], effect: 'rolls' },
      ROLL_AFTER,
    ],
    otherwise: IN_PLACE,
  },
};
