import type { Provider } from '../../contract/provider.ts';
import { scaffoldRosa } from '../../templates/index.js';
import { MACHINE_POOL } from '../machines/kinds.ts';
import { ROSA_POOL } from '../rosa-pools/kinds.ts';
import { draft } from './import.ts';
import { NETWORK, ROLE_CONFIG, ROSA_CLUSTER, ROSA_CONTROL_PLANE } from './kinds.ts';
import { topology } from './layout.ts';
import { objects } from './objects.ts';
import { prerequisites } from './prerequisites.ts';
import { RULES } from './rules.ts';
import { ACCOUNT_ROLES, DEFAULTS, schemas, type Rosa } from './schema.ts';

const NO_KUBEADM = 'Red Hat sets the machines up, without kubeadm or cloud-init';
const HOSTED = 'Red Hat hosts the control plane and its endpoint';
const OWN_NETWORKING = 'OpenShift brings its own CNI, DNS and firewall rules';
const BUILT_IN = 'OpenShift has its own built in';

const all = (fields: string[], reason: string) => Object.fromEntries(fields.map((field) => [field, reason]));

export const rosa: Provider<Rosa> = {
  name: 'rosa',
  title: 'ROSA',
  schemas,
  defaults: DEFAULTS,
  alternatives: {
    rosa: [['networkRef'], ['vpc']],
    'rosa.roles': [
      ['prefix', 'version'],
      [...ACCOUNT_ROLES, 'operators'],
    ],
  },
  unavailable: {
    ...all(['image', 'nodes', 'pools.*.image', 'pools.*.nodes'], NO_KUBEADM),
    ...all(
      [
        'controlPlane',
        ...['endpoint', 'vip', 'port', 'allowedCIDRs', 'names', 'healthMonitor', 'oidc'].map((field) => `api.${field}`),
      ],
      HOSTED,
    ),
    ...all(['network.cni', 'network.dns', 'network.mtu', 'network.allow'], OWN_NETWORKING),
    ...all(
      ['cilium', 'calico', 'cloudController', 'csi', 'autoscaler'].map((name) => `addons.${name}`),
      BUILT_IN,
    ),
    'pools.*.capacity': "ROSA's autoscaler knows the instance types",
    'pools.*.healthCheck.*': 'ROSA repairs nodes by its own rules, so healthCheck is only true or false',
    'pools.*.rollout.after': 'ROSA replaces machines only for an upgrade',
    'zones.*.retired': 'the default pool never leaves a zone; use retiredZones on the other pools',
  },
  rules: RULES,
  kinds: [NETWORK, ROLE_CONFIG, ROSA_CLUSTER, ROSA_CONTROL_PLANE, ROSA_POOL, MACHINE_POOL],
  objects,
  prerequisites,
  topology,
  draft,
  scaffold: scaffoldRosa,
};
