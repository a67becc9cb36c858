import type { Chart } from '../../contract/provider.ts';
import type { Cluster } from '../../intent/cluster.ts';

const VXLAN_OVERHEAD = 50;

export function cilium({ spec }: Cluster): Chart {
  // In its own mode Cilium takes pod addresses from 10.0.0.0/8, whatever the Cluster says.
  const values = { ipam: { mode: 'kubernetes' }, MTU: spec.network?.mtu };
  return { repo: 'https://helm.cilium.io', chart: 'cilium', namespace: 'kube-system', values };
}

export function calico({ spec, pods }: Cluster): Chart {
  const mtu = spec.network?.mtu;
  const calicoNetwork = {
    bgp: 'Disabled',
    ipPools: [{ cidr: pods, encapsulation: 'VXLAN' }],
    nodeAddressAutodetectionV4: { kubernetes: 'NodeInternalIP' },
    // Calico wants the MTU of the pods, where Cilium wants that of the network.
    mtu: mtu && mtu - VXLAN_OVERHEAD,
  };
  const values = { installation: { calicoNetwork }, goldmane: { enabled: false }, whisker: { enabled: false } };
  return {
    repo: 'https://docs.tigera.io/calico/charts',
    chart: 'tigera-operator',
    namespace: 'tigera-operator',
    values,
  };
}
