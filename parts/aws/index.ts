import type { Infrastructure } from '../../contract/part.ts';
import { withFacts } from '../../intent/node-setup.ts';
import { LABEL } from '../../lib/cluster-api.ts';
import { findDiskAws } from '../../templates/index.js';
import { cloudController, csi } from '../addons/cloud.ts';
import { diskSetup } from '../machines/disks.ts';
import { classesIn, controllerChart, csiChart } from './addons.ts';
import { draft } from './import.ts';
import { boundsOfType } from './instance-types.ts';
import { AWS_CLUSTER, MACHINE_TEMPLATE } from './kinds.ts';
import { topology } from './layout.ts';
import { deviceOf } from './machines.ts';
import { generatedRules, objects } from './objects.ts';
import { prerequisites } from './prerequisites.ts';
import { REVIEWS } from './reviews.ts';
import { RULES } from './rules.ts';
import { DEFAULTS, FIELDS, SPELLINGS, type Aws } from './schema.ts';
import { isEdge } from './zones.ts';

export const aws: Infrastructure<Aws> = {
  title: 'AWS',
  fields: FIELDS,
  honours: [
    'image',
    '<group>.image',
    'controlPlane.zones',
    'tags',
    'network.nodes',
    'network.allow',
    'api.internal',
    'api.allowedCIDRs',
    'api.host',
    'nodes.sshKeyName',
    'addons.*.storageClasses',
  ],
  addons: [cloudController(controllerChart), csi(csiChart, classesIn)],
  defaults: DEFAULTS,
  reasons: {
    'api.endpoint': "the control plane gets its zones from the provider's load balancer",
    'api.vip': 'a VPC does not let machines claim an address by ARP',
    'api.port': 'the provider opens and checks only port 6443',
    'api.healthMonitor': 'it is about the monitor of Octavia',
    'api.floatingIP': "the load balancer's addresses are AWS's to choose; give it a name of yours with api.host",
    'network.dns': "name servers come from the VPC's DHCP options",
    'addons.*.resourceSet': 'the add-ons log in through the instance profile',
  },
  spellings: SPELLINGS,
  rules: RULES,
  isDefaultZone: (_, zone) => !isEdge(zone),
  setup: (group) => diskSetup(group, findDiskAws, (disk) => deviceOf(group, disk)),
  machines: {
    nodeName: withFacts`${'privateDnsName'}`,
    platform: 'aws',
    externalCloud: true,
    capacity: () => 'published',
    atMost: (group) => ({ ...boundsOfType(group.spec.machine), field: group.at('machine') }),
    zoneLabels: (_, zone) => ({ [LABEL.zone]: zone, 'topology.ebs.csi.aws.com/zone': zone }),
    nodeRange: ({ settings }) => (settings.vpc ? undefined : DEFAULTS['network.nodes']),
    firewall: generatedRules,
  },
  kinds: [AWS_CLUSTER, MACHINE_TEMPLATE],
  emits: { infrastructure: objects },
  prerequisites,
  reviews: REVIEWS,
  topology,
  draft,
};
