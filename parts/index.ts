import type { Provider } from '../contract/provider.ts';
import { Registry } from '../contract/registry.ts';
import { CHART_PROXY, DEPLOYMENT, RESOURCE_SET, ROLE, ROLE_BINDING, SERVICE_ACCOUNT } from './addons/kinds.ts';
import { aws } from './aws/index.ts';
import { CLUSTER } from './cluster/kinds.ts';
import { KUBEADM_CONTROL_PLANE } from './kubeadm-control-plane/kinds.ts';
import { CONFIG_TEMPLATE } from './kubeadm/kinds.ts';
import { MACHINE_DEPLOYMENT } from './machine-deployments/kinds.ts';
import { HEALTH_CHECK } from './machines/kinds.ts';
import { openstack } from './openstack/index.ts';
import { rosa } from './rosa/index.ts';
import { vsphere } from './vsphere/index.ts';

const EVERYWHERE = [CLUSTER, CHART_PROXY, RESOURCE_SET];
const WITH_KUBEADM = [
  KUBEADM_CONTROL_PLANE,
  CONFIG_TEMPLATE,
  MACHINE_DEPLOYMENT,
  HEALTH_CHECK,
  DEPLOYMENT,
  SERVICE_ACCOUNT,
  ROLE,
  ROLE_BINDING,
];

export const PROVIDERS: readonly Provider[] = [openstack, aws, rosa, vsphere].map((provider: Provider) => ({
  ...provider,
  kinds: [...provider.kinds, ...EVERYWHERE, ...(provider.kubeadm ? WITH_KUBEADM : [])],
}));

export const REGISTRY = new Registry(PROVIDERS);
