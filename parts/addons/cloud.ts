import type { AddOn } from '../../contract/addon.ts';
import type { Cluster } from '../../intent/cluster.ts';
import { proxyOf } from '../../intent/node-settings.ts';
import type { Fields } from '../../intent/schema/own-fields.ts';
import { chartAddon, type Chart } from './chart.ts';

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

/** Makes nodes ready, and Services their load balancers. Each infrastructure has its chart. */
export function cloudController<F extends Fields>(chart: (cluster: Cluster<F>) => Chart): AddOn<F> {
  return {
    ...chartAddon('cloudController', chart),
    vital: true,
    missing: (_, { title }) => `The ${title} cloud controller manager, or addons.cloudController`,
  };
}

export function csi<F extends Fields>(chart: (cluster: Cluster<F>) => Chart): AddOn<F> {
  return chartAddon('csi', chart);
}
