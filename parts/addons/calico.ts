import type { Cluster } from '../../intent/cluster.ts';
import type { Traffic } from '../../intent/firewall.ts';
import { matchingPaths, valueAt } from '../../lib/paths.ts';
import { minorsAhead } from '../../lib/versions.ts';
import type { Chart, CniFacts } from './chart.ts';

const VXLAN_OVERHEAD = 50;
const FIRST_WITHOUT_CRDS = 'v3.32.0';

function chart({ spec, pods }: Cluster): Chart {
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

export const calico: CniFacts = {
  chart,
  replacesKubeProxy: false,
  // The add-on uses VXLAN; a Calico installed by other means defaults to BGP and IP-in-IP.
  traffic: {
    'calico-vxlan': { protocol: 'udp', port: 4789 },
    'calico-typha': { port: 5473 },
    'calico-bgp': { port: 179 },
    'calico-ipip': { protocol: 'ipip' },
  },
  furtherTraffic(values) {
    const at = (key: string) => ['defaultFelixConfiguration', key];
    // Without it, the chart leaves that whole section out.
    if (valueAt(values, at('enabled')) !== true) return [];
    const [port, isEncrypted] = [valueAt(values, at('vxlanPort')), valueAt(values, at('wireguardEnabled'))];
    const udp = (what: string, key: string, number: number): Traffic[] => [
      { what, allowance: { protocol: 'udp', port: number }, cause: at(key) },
    ];
    return [
      ...(typeof port === 'number' ? udp("Calico's tunnel", 'vxlanPort', port) : []),
      ...(isEncrypted === true ? udp('WireGuard', 'wireguardEnabled', 51820) : []),
    ];
  },
  nativeRouting: (values) =>
    matchingPaths(values, 'installation.calicoNetwork.ipPools.*.encapsulation').find((path) =>
      ['None', 'VXLANCrossSubnet', 'IPIPCrossSubnet'].some((mode) => mode === valueAt(values, path)),
    ),
  check(version, report) {
    if (minorsAhead(version, FIRST_WITHOUT_CRDS) >= 0)
      report(
        'addons.calico.version',
        'from 3.32, the chart of Calico no longer installs its CRDs',
        'use a 3.31 release',
      );
  },
};
