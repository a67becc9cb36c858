import type { Cluster } from '../../intent/cluster.ts';
import { proxyOf } from '../../intent/node-settings.ts';

const CONTROL_PLANE_ROLE = 'node-role.kubernetes.io/control-plane';

export const ON_CONTROL_PLANE = {
  nodeSelector: { [CONTROL_PLANE_ROLE]: '' },
  tolerations: [{ key: CONTROL_PLANE_ROLE, operator: 'Exists', effect: 'NoSchedule' }],
};

/** A cloud controller must start on nodes that only it can make ready, whatever taints they have. */
export const TOLERATE_ALL = [{ operator: 'Exists' }];

/** Pods do not inherit the machine's proxy. */
export function proxyEnvironment(cluster: Cluster): { name: string; value: string }[] | undefined {
  const proxy = proxyOf(cluster, cluster.controlPlane);
  if (!proxy) return undefined;
  return [
    { name: 'HTTP_PROXY', value: proxy.url },
    { name: 'HTTPS_PROXY', value: proxy.url },
    { name: 'NO_PROXY', value: proxy.bypass },
  ];
}
