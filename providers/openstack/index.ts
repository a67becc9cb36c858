import { scaffoldOpenstack } from '../../templates/index.js';
import type { Provider } from '../provider.ts';
import { chart, credentialFiles } from './addons.ts';
import { draft } from './import.ts';
import { topology } from './layout.ts';
import { objects, policy, verify } from './objects.ts';
import { prerequisites } from './prerequisites.ts';
import { RULES } from './rules.ts';
import { DEFAULTS, schemas, type OpenStack } from './schema.ts';
import { CLUSTER_KIND, TEMPLATE_KIND } from './types.ts';
import { updates } from './updates.ts';

export const openstack: Provider<OpenStack> = {
  name: 'openstack',
  title: 'OpenStack',
  schemas,
  defaults: DEFAULTS,
  alternatives: { 'openstack.credentials': [['secret'], ['identity']] },
  unavailable: {},
  rules: RULES,
  kubeadm: {
    needs: ({ cluster, isControlPlane }) => ({
      nodeName: '{{ local_hostname }}',
      kubeletArgs: { 'provider-id': "openstack:///'{{ instance_id }}'" },
      files: isControlPlane ? credentialFiles(cluster) : [],
    }),
    capacity: () => undefined,
  },
  kinds: { [CLUSTER_KIND]: { prune: 'never' }, [TEMPLATE_KIND]: { hashed: true } },
  infrastructureKind: CLUSTER_KIND,
  templateKind: TEMPLATE_KIND,
  objects,
  chart,
  verify,
  policy,
  updates,
  prerequisites,
  topology,
  draft,
  scaffold: scaffoldOpenstack,
};
