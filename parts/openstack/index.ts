import type { Provider } from '../../contract/provider.ts';
import { scaffoldOpenstack } from '../../templates/index.js';
import { chart, credentialFiles } from './addons.ts';
import { draft } from './import.ts';
import { CRON_JOB, MACHINE_TEMPLATE, OPENSTACK_CLUSTER } from './kinds.ts';
import { topology } from './layout.ts';
import { objects, policy, verify } from './objects.ts';
import { prerequisites } from './prerequisites.ts';
import { RULES } from './rules.ts';
import { DEFAULTS, schemas, type OpenStack } from './schema.ts';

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
  kinds: [OPENSTACK_CLUSTER, MACHINE_TEMPLATE, CRON_JOB],
  objects,
  chart,
  verify,
  policy,
  prerequisites,
  topology,
  draft,
  scaffold: scaffoldOpenstack,
};
