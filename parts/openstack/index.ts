import type { Infrastructure } from '../../contract/part.ts';
import { withFacts } from '../../intent/node-setup.ts';
import { LABEL } from '../../lib/cluster-api.ts';
import { cloudController, csi } from '../addons/cloud.ts';
import { controllerChart, credentialFiles, csiChart } from './addons.ts';
import { builtInRules, generatedRules } from './firewall.ts';
import { draft } from './import.ts';
import { CRON_JOB, MACHINE_TEMPLATE, OPENSTACK_CLUSTER } from './kinds.ts';
import { topology } from './layout.ts';
import { objects, policy, verify } from './objects.ts';
import { prerequisites } from './prerequisites.ts';
import { REVIEWS } from './reviews.ts';
import { RULES } from './rules.ts';
import { DEFAULTS, FIELDS, SPELLINGS, type OpenStack } from './schema.ts';

export const openstack: Infrastructure<OpenStack> = {
  title: 'OpenStack',
  fields: FIELDS,
  honours: [
    'image',
    '<group>.image',
    'controlPlane.zones',
    'tags',
    'network.nodes',
    'network.dns',
    'network.mtu',
    'network.allow',
    'api.endpoint',
    'api.vip',
    'api.port',
    'api.internal',
    'api.allowedCIDRs',
    'nodes.sshKeyName',
    'addons.*.resourceSet',
  ],
  addons: [cloudController(controllerChart), csi(csiChart)],
  defaults: DEFAULTS,
  alternatives: { 'openstack.credentials': [['secret'], ['identity']] },
  spellings: SPELLINGS,
  rules: RULES,
  machines: {
    nodeName: withFacts`${'hostname'}`,
    externalCloud: true,
    zoneLabels: (_, zone) => ({ [LABEL.zone]: zone, 'topology.cinder.csi.openstack.org/zone': zone }),
    firewall: (cluster) => [...builtInRules(cluster), ...generatedRules(cluster)],
  },
  setup: ({ cluster, isControlPlane }) => ({
    kubeletArgs: { 'provider-id': withFacts`openstack:///'${'instanceId'}'` },
    files: isControlPlane ? credentialFiles(cluster) : [],
  }),
  kinds: [OPENSTACK_CLUSTER, MACHINE_TEMPLATE, CRON_JOB],
  emits: { infrastructure: objects },
  reviews: REVIEWS,
  verify,
  policy,
  prerequisites,
  topology,
  draft,
};
