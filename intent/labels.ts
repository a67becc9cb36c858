import { CONTROL_PLANE_TAINT, type Taint } from '../lib/cluster-api.ts';
import { sortedEntries, sortedSet } from '../lib/collections.ts';
import type { Labels } from '../lib/kube.ts';
import type { Group } from './group.ts';

/** Cluster API copies these from a Machine to its Node, without replacing the machine. */
const SYNCED =
  /^(?:node-role\.kubernetes\.io|(?:.+\.)?(?:node-restriction\.kubernetes\.io|node\.cluster\.x-k8s\.io))\//;
const RESERVED = /^(?:.+\.)?(?:kubernetes|k8s)\.io\//;
/** The only reserved labels that a kubelet may set on itself. It exits on any other. */
const KUBELET_MAY_SET = [
  /^(?:.+\.)?(?:kubelet|node)\.kubernetes\.io\//,
  /^kubernetes\.io\/(?:hostname|os|arch)$/,
  /^beta\.kubernetes\.io\/(?:os|arch|instance-type)$/,
  /^(?:topology|failure-domain\.beta)\.kubernetes\.io\/(?:zone|region)$/,
];

export type LabelRoute = 'machine' | 'kubelet';

export const kubeletMaySet = (key: string): boolean =>
  !RESERVED.test(key) || KUBELET_MAY_SET.some((allowed) => allowed.test(key));

/** How a label reaches a node, if it can. */
export function routeOf(key: string): LabelRoute | undefined {
  if (SYNCED.test(key)) return 'machine';
  return kubeletMaySet(key) ? 'kubelet' : undefined;
}

export function labelsBy(route: LabelRoute, { spec }: Group): Labels {
  return Object.fromEntries(sortedEntries(spec.labels).filter(([key]) => routeOf(key) === route));
}

export function labelList(labels: Labels | undefined): string {
  return sortedEntries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(',');
}

export function parseTaint(text: string): Taint {
  const [, key = '', value, effect = ''] = /^([^=:]*)(?:=([^:]*))?:(.*)$/.exec(text) ?? [];
  return { key, value: value || undefined, effect };
}

export function taintText({ key, value, effect }: Taint): string {
  return `${key}${value ? `=${value}` : ''}:${effect}`;
}

/** Any list replaces the control plane's usual taint, so that is added back. Only `[]` does without. */
export function taintsOf({ spec, isControlPlane }: Group): Taint[] | undefined {
  const listed = spec.taints?.map((taint) => taintText(parseTaint(taint)));
  if (!listed?.length) return isControlPlane && listed ? [] : undefined;
  return sortedSet(isControlPlane ? [CONTROL_PLANE_TAINT, ...listed] : listed).map(parseTaint);
}
