import type { AddOn, Reader } from '../../contract/addon.ts';
import type { Cluster } from '../../intent/cluster.ts';
import { parseTaint, taintsOf, taintText } from '../../intent/labels.ts';
import { proxyOf } from '../../intent/node-settings.ts';
import type { Fields } from '../../intent/schema/own-fields.ts';
import { CONTROL_PLANE_TAINT, type Taint } from '../../lib/cluster-api.ts';
import type { Json, JsonObject } from '../../lib/json.ts';
import { annotation, findObject } from '../../lib/kube.ts';
import { chartAddon, valuesIn, type Chart } from './chart.ts';
import { CHART_PROXY, CLASS_HASHES } from './kinds.ts';

const CONTROL_PLANE_ROLE = 'node-role.kubernetes.io/control-plane';

/** Those that the intent adds to kubeadm's own. */
export function furtherTaints({ controlPlane }: Cluster): Taint[] {
  return taintsOf(controlPlane)?.filter((taint) => taintText(taint) !== CONTROL_PLANE_TAINT) ?? [];
}

export function onControlPlane(cluster: Cluster): { nodeSelector: JsonObject; tolerations: JsonObject[] } {
  const taints = [parseTaint(CONTROL_PLANE_TAINT), ...furtherTaints(cluster)];
  return {
    nodeSelector: { [CONTROL_PLANE_ROLE]: '' },
    tolerations: taints.map(({ key, effect }) => ({ key, operator: 'Exists', effect })),
  };
}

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

/** `classesIn` finds in the chart's values what `storageClasses` became. */
export function csi<F extends Fields>(
  chart: (cluster: Cluster<F>) => Chart,
  classesIn: (values: Json | undefined, read: Reader) => JsonObject | undefined,
): AddOn<F> {
  const addon = chartAddon('csi', chart);
  return {
    ...addon,
    draftOutline(own, read) {
      const proxy = findObject(own, CHART_PROXY);
      const hasClasses = proxy && annotation(proxy, CLASS_HASHES) !== undefined;
      const storageClasses = hasClasses ? classesIn(valuesIn(proxy, read), read) : undefined;
      return proxy && { ...addon.draftOutline?.(own, read), storageClasses };
    },
  };
}
