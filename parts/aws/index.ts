import type { Provider } from '../../contract/provider.ts';
import { scaffoldAws } from '../../templates/index.js';
import { chart } from './addons.ts';
import { draft } from './import.ts';
import { AWS_CLUSTER, MACHINE_TEMPLATE } from './kinds.ts';
import { topology } from './layout.ts';
import { objects } from './objects.ts';
import { prerequisites } from './prerequisites.ts';
import { RULES } from './rules.ts';
import { DEFAULTS, schemas, type Aws } from './schema.ts';
import { isEdge } from './zones.ts';

export const aws: Provider<Aws> = {
  name: 'aws',
  title: 'AWS',
  schemas,
  defaults: DEFAULTS,
  unavailable: {
    'api.endpoint': "the control plane gets its zones from the provider's load balancer",
    'api.vip': 'a VPC does not let machines claim an address by ARP',
    'api.port': 'the provider opens and checks only port 6443',
    'api.healthMonitor': 'it is about the monitor of Octavia',
    'network.dns': "name servers come from the VPC's DHCP options",
    'controlPlane.spot': 'an interruption could take the majority of etcd at once',
    'controlPlane.public': 'the control plane is reached through its load balancer',
    'addons.*.resourceSet': 'the add-ons log in through the instance profile',
  },
  rules: RULES,
  isDefaultZone: (_, zone) => !isEdge(zone),
  kubeadm: { needs: () => ({ nodeName: '{{ ds.meta_data.local_hostname }}' }), capacity: () => 'published' },
  kinds: [AWS_CLUSTER, MACHINE_TEMPLATE],
  objects,
  chart,
  prerequisites,
  topology,
  notImported: { AWSManagedControlPlane: 'EKS' },
  draft,
  scaffold: scaffoldAws,
};
