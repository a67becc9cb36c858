import { Registry } from '../contract/registry.ts';
import { scaffoldAws, scaffoldOpenstack, scaffoldRosa, scaffoldVsphere } from '../templates/index.js';
import { aws } from './aws/index.ts';
import { compose } from './compose.ts';
import { kubeadmBootstrap } from './kubeadm-bootstrap/index.ts';
import { kubeadmControlPlane } from './kubeadm-control-plane/index.ts';
import { machineDeployments } from './machine-deployments/index.ts';
import { openstack } from './openstack/index.ts';
import { rosaPools } from './rosa-pools/index.ts';
import { rosa } from './rosa/index.ts';
import { vsphere } from './vsphere/index.ts';

export const KUBEADM = { controlPlane: kubeadmControlPlane, pools: machineDeployments, bootstrap: kubeadmBootstrap };
const ROSA = { infrastructure: rosa, controlPlane: rosa, pools: rosaPools };

/** The combinations of parts that exist, each under its key in `spec`. */
export const PROVIDERS = [
  compose({
    name: 'openstack',
    title: 'OpenStack',
    scaffold: scaffoldOpenstack,
    infrastructure: openstack,
    ...KUBEADM,
  }),
  compose({ name: 'aws', title: 'AWS', scaffold: scaffoldAws, infrastructure: aws, ...KUBEADM }),
  compose({ name: 'rosa', title: 'ROSA', scaffold: scaffoldRosa, ...ROSA }),
  compose({ name: 'vsphere', title: 'vSphere', scaffold: scaffoldVsphere, infrastructure: vsphere, ...KUBEADM }),
];

export const REGISTRY = new Registry(PROVIDERS);
