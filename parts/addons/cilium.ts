import type { Cluster } from '../../intent/cluster.ts';
import { DEFAULTS } from '../../intent/defaults.ts';
import type { Traffic } from '../../intent/firewall.ts';
import type { Allowance } from '../../intent/schema/network.ts';
import { equal, type JsonObject } from '../../lib/json.ts';
import { stepsOf, valueAt } from '../../lib/paths.ts';
import { unless } from '../../lib/sparse.ts';
import { show } from '../../lib/wording.ts';
import type { Chart, CniFacts } from './chart.ts';
import { onControlPlane } from './cloud.ts';
import { apiNames } from './values.ts';

/**
 * The agents wait for the operator, and without kube-proxy the cloud controller waits for them. Some releases of the
 * chart keep the operator off a node until that controller has seen it.
 */
const OF_A_NEW_NODE = [
  'node.cloudprovider.kubernetes.io/uninitialized',
  'node.kubernetes.io/not-ready',
  'node.cilium.io/agent-not-ready',
].map((key) => ({ key, operator: 'Exists' }));

function chart(cluster: Cluster): Chart {
  const { mtu, kubeProxy } = cluster.spec.network ?? {};
  const api = apiNames(cluster);
  const clusterDomain = unless(DEFAULTS['network.domain'], cluster.domain);
  const values = {
    // In its own mode Cilium takes pod addresses from 10.0.0.0/8, whatever the Cluster says.
    ipam: { mode: 'kubernetes' },
    MTU: mtu,
    // Until Cilium runs, the API has no Service address by which Cilium could reach it.
    ...(kubeProxy === false && {
      kubeProxyReplacement: true,
      k8sServiceHost: api['api.host'],
      k8sServicePort: api['api.port'],
      operator: { tolerations: [...onControlPlane(cluster).tolerations, ...OF_A_NEW_NODE] },
    }),
    hubble: clusterDomain && { peerService: { clusterDomain } },
  };
  return { repo: 'https://helm.cilium.io', chart: 'cilium', namespace: 'kube-system', values };
}

function furtherTraffic(values: JsonObject): Traffic[] {
  const at = (field: string) => valueAt(values, stepsOf(field));
  const need = (field: string, what: string, allowance: Allowance) => ({ what, allowance, cause: stepsOf(field) });
  const isGeneve = at('tunnelProtocol') === 'geneve';
  const tunnelPort = Number(at('tunnelPort')) || (isGeneve ? 6081 : undefined);
  const hubblePort = Number(/\d+$/.exec(show(at('hubble.listenAddress')).replace(/"/g, ''))?.[0] ?? 4244);
  return [
    tunnelPort !== undefined &&
      at('routingMode') !== 'native' &&
      need(at('tunnelPort') ? 'tunnelPort' : 'tunnelProtocol', "Cilium's tunnel", {
        protocol: 'udp',
        port: tunnelPort,
      }),
    at('encryption.enabled') === true &&
      (at('encryption.type') === 'wireguard'
        ? need('encryption.type', 'WireGuard', { protocol: 'udp', port: 51871 })
        : need(at('encryption.type') ? 'encryption.type' : 'encryption.enabled', 'IPsec', { protocol: 'esp' })),
    at('hubble.relay.enabled') === true && need('hubble.relay.enabled', "Hubble's relay", { port: hubblePort }),
    at('authentication.mutual.spire.enabled') === true &&
      need('authentication.mutual.spire.enabled', 'mutual authentication', { port: 4250 }),
  ].filter((each) => each !== false);
}

/** Whether pods take their addresses from their node's share of the pod range, as Calico's never do. */
export function usesNodeRanges(cluster: Cluster): boolean {
  const mode = valueAt(cluster.addon('cilium')?.values, ['ipam', 'mode']) ?? 'kubernetes';
  return mode === 'kubernetes' && !equal(cluster.cnis, ['calico']);
}

export const cilium: CniFacts = {
  chart,
  replacesKubeProxy: true,
  traffic: {
    'cilium-vxlan': { protocol: 'udp', port: 8472 },
    'cilium-health': { port: 4240 },
    'cilium-ping': { protocol: 'icmp' },
  },
  furtherTraffic,
  // In the mode eni, pods have addresses of the VPC.
  nativeRouting: (values) =>
    values.routingMode === 'native' && valueAt(values, ['ipam', 'mode']) !== 'eni' ? ['routingMode'] : undefined,
};
