import { harmsOf, type ClusterView, type Edit, type Review, type Verdict } from '../../contract/review.ts';
import { ANYWHERE } from '../../intent/firewall.ts';
import { contains, isCidr } from '../../lib/cidr.ts';
import { ofKind, specOf, type KubeObject } from '../../lib/kube.ts';
import { valueAt } from '../../lib/paths.ts';
import { deliversSecret } from '../addons/chart.ts';
import { CHART_PROXY, RESOURCE_SET } from '../addons/kinds.ts';
import { CONTROLLER_CHART, DELIVERED_SECRET } from './addons.ts';
import { toV1beta1 } from './api-versions.ts';
import { mayAdmitRouter } from './firewall.ts';
import { OPENSTACK_CLUSTER } from './kinds.ts';
import type { ClusterSpec } from './types.ts';

const specIn = (object: KubeObject) => specOf<ClusterSpec>(toV1beta1(object));

function lockedOutNodes({ old, next, verdicts }: Edit): Verdict[] {
  const { apiServerLoadBalancer, disableAPIServerFloatingIP, managedSubnets, router } = specIn(next);
  const allowed = apiServerLoadBalancer?.allowedCIDRs ?? [];
  if (!old || allowed.length === 0 || managedSubnets || router || disableAPIServerFloatingIP) return verdicts;
  const earlier = specIn(old).apiServerLoadBalancer?.allowedCIDRs ?? [ANYWHERE];
  if (earlier.every((range) => isCidr(range) && allowed.some((each) => contains(each, range)))) return verdicts;
  // A lone address is that of whoever manages the cluster.
  const effect = mayAdmitRouter(allowed) && allowed.length > 1 ? 'in-place' : 'ineffective';
  const cause =
    'api.allowedCIDRs cuts off every worker unless it has the external address of their router (the provider does not admit that on an existing network without openstack.router; add that address as a /32)';
  return [...verdicts, { effect, causes: [cause] }];
}

/** The credentials are part of the server that the provider compares with the running one. */
function renewedBastion({ old, next, verdicts }: Edit): Verdict[] {
  const [from, to] = [old && specIn(old), specIn(next)];
  const isKept = [from, to].every((spec) => spec?.bastion && spec.bastion.enabled !== false);
  if (!isKept || from?.identityRef?.name === to.identityRef?.name) return verdicts;
  return [
    ...verdicts,
    { effect: 'in-place', causes: ['with other credentials, the bastion is deleted and made anew'] },
  ];
}

function chartOwnsSecret({ objects }: ClusterView, { read }: Edit): boolean {
  const proxy = ofKind(objects, CHART_PROXY).find(({ spec }) => valueAt(spec, ['chartName']) === CONTROLLER_CHART);
  const text = valueAt(proxy?.spec, ['valuesTemplate']);
  // The values are a Go template, which need not be YAML as a whole.
  const [secret = ''] = (typeof text === 'string' && /^secret:.*(?:\n .*)*/m.exec(text)) || [];
  if (!proxy || secret.includes('{{')) return false;
  const [values] = read({ file: proxy.metadata.name, text: secret });
  const [creates, name] = [valueAt(values, ['secret', 'create']), valueAt(values, ['secret', 'name'])];
  return creates !== false && (name ?? DELIVERED_SECRET) === DELIVERED_SECRET;
}

const setDeliversSecret = ({ objects }: ClusterView) => deliversSecret(objects);

/** Helm deletes what leaves its release and refuses what it did not make, and a resource set applies a Secret once. */
function sharedSecret(edit: Edit): string | undefined {
  const { old, next, before, after } = edit;
  const isChart = valueAt(next.spec, ['chartName']) === CONTROLLER_CHART;
  const isConcerned = isChart || (deliversSecret([next]) && !old);
  if (!isConcerned || before.objects.length === 0 || ![before, after].some(setDeliversSecret)) return undefined;
  const [owned, owns] = [chartOwnsSecret(before, edit), chartOwnsSecret(after, edit)];
  const secret = `the Secret kube-system/${DELIVERED_SECRET}`;
  if (isChart && owned && !owns && setDeliversSecret(after)) {
    const way = setDeliversSecret(before)
      ? "once Helm is done, change anything in the data of the resource set's Secret"
      : 'set edition: 2 in one commit, and resourceSet in the next';
    return `Helm deletes ${secret}, and the resource set does not apply it again (${way})`;
  }
  const isNewRival = isChart ? !owned : owned && !setDeliversSecret(before);
  return owns && isNewRival
    ? `the chart of cloudController and a resource set both write ${secret}, so one overwrites the other or Helm fails (set edition: 2 in one commit, and make this edit in the next)`
    : undefined;
}

export const REVIEWS: Review[] = [
  { of: OPENSTACK_CLUSTER, revise: lockedOutNodes },
  { of: OPENSTACK_CLUSTER, revise: renewedBastion },
  ...[CHART_PROXY, RESOURCE_SET].map((kind) => harmsOf(kind, (edit) => [sharedSecret(edit)])),
];
