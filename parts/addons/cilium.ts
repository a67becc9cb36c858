import type { Cluster } from '../../intent/cluster.ts';
import type { Chart, CniFacts } from './chart.ts';

function chart({ spec }: Cluster): Chart {
  // In its own mode Cilium takes pod addresses from 10.0.0.0/8, whatever the Cluster says.
  const values = { ipam: { mode: 'kubernetes' }, MTU: spec.network?.mtu };
  return { repo: 'https://helm.cilium.io', chart: 'cilium', namespace: 'kube-system', values };
}

export const cilium: CniFacts = {
  chart,
  traffic: {
    'cilium-vxlan': { protocol: 'udp', port: 8472 },
    'cilium-health': { port: 4240 },
    'cilium-ping': { protocol: 'icmp' },
  },
};
