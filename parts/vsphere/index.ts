import type { Provider } from '../../contract/provider.ts';
import { scaffoldVsphere } from '../../templates/index.js';
import { chart } from './addons.ts';
import { draft } from './import.ts';
import { DEPLOYMENT_ZONE, FAILURE_DOMAIN, MACHINE_TEMPLATE, VSPHERE_CLUSTER } from './kinds.ts';
import { siteOf, topology, zoneObjectName } from './layout.ts';
import { objects, verify } from './objects.ts';
import { prerequisites } from './prerequisites.ts';
import { RULES } from './rules.ts';
import { DEFAULTS, schemas, type VSphere } from './schema.ts';

const NO_BALANCER = 'the provider creates no load balancer';

/** The cloud controller finds a node's VM by its host name. */
const SET_HOSTNAME = [
  "hostnamectl set-hostname '{{ local_hostname }}'",
  "printf '127.0.0.1 %s\\n' '{{ local_hostname }}' >> /etc/hosts",
];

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
  kinds: [FAILURE_DOMAIN, DEPLOYMENT_ZONE, VSPHERE_CLUSTER, MACHINE_TEMPLATE],
  objects,
  failureDomain: zoneObjectName,
  chart,
  verify,
  prerequisites,
  topology,
  draft,
  scaffold: scaffoldVsphere,
};
