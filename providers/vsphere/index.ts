import { scaffoldVsphere } from '../../templates/index.js';
import type { Provider } from '../provider.ts';
import { chart } from './addons.ts';
import { draft } from './import.ts';
import { siteOf, topology, zoneObjectName } from './layout.ts';
import { objects, references, verify } from './objects.ts';
import { prerequisites } from './prerequisites.ts';
import { RULES } from './rules.ts';
import { DEFAULTS, schemas, type VSphere } from './schema.ts';
import { KIND } from './types.ts';
import { updates } from './updates.ts';

const NO_BALANCER = 'the provider creates no load balancer';

/** The cloud controller finds a node's VM by its host name. */
const SET_HOSTNAME = [
  "hostnamectl set-hostname '{{ local_hostname }}'",
  "printf '127.0.0.1 %s\\n' '{{ local_hostname }}' >> /etc/hosts",
];

/** The provider reads both objects even to delete a VM, so pruning them early strands machines. */
const ZONE_FACTS = { hashed: true, clusterScoped: true, prune: 'never' } as const;

export const vsphere: Provider<VSphere> = {
  name: 'vsphere',
  title: 'vSphere',
  schemas,
  defaults: DEFAULTS,
  alternatives: { 'vsphere.credentials': [['secret'], ['identity']] },
  unavailable: {
    'api.internal': NO_BALANCER,
    'api.allowedCIDRs': NO_BALANCER,
    'api.healthMonitor': NO_BALANCER,
    'network.nodes': 'the provider creates no network',
    'network.allow': 'the provider has no firewall',
    'nodes.sshKeyName': 'vCenter holds no key pairs; use sshKeys',
    '<group>.nodes.sshKeyName': 'vCenter holds no key pairs; use sshKeys',
    tags: 'vCenter attaches only tags that exist, by id; add tagIDs to the templates with a patch',
    'addons.csi':
      'its driver has no official chart; deliver its manifests with a ClusterResourceSet, or a chart of yours as a named add-on',
  },
  rules: RULES,
  isDefaultZone: (cluster, zone, { isControlPlane }) =>
    !isControlPlane || siteOf(cluster, zone).server === cluster.settings.server,
  kubeadm: {
    needs: () => ({ nodeName: '{{ local_hostname }}', commands: SET_HOSTNAME }),
    capacity: ({ spec: { machine, disk } }) => ({ ...machine, disk: typeof disk === 'object' ? disk.size : disk }),
  },
  kinds: {
    [KIND.cluster]: { prune: 'never', serverSideApply: true },
    [KIND.template]: { hashed: true },
    [KIND.failureDomain]: ZONE_FACTS,
    // The flag may change in place, and must not rename the zone under its workers.
    [KIND.zone]: { ...ZONE_FACTS, hashedPart: (spec) => ({ ...spec, controlPlane: undefined }) },
  },
  infrastructureKind: KIND.cluster,
  templateKind: KIND.template,
  objects,
  failureDomain: zoneObjectName,
  chart,
  references,
  verify,
  updates,
  prerequisites,
  topology,
  draft,
  scaffold: scaffoldVsphere,
};
