import { harmsOf, type ClusterView, type Edit, type Review, type Verdict } from '../../contract/review.ts';
import { versionOf } from '../../lib/cluster-api.ts';
import { isObject } from '../../lib/json.ts';
import { annotation, findObject, type KubeObject } from '../../lib/kube.ts';
import { valueAt } from '../../lib/paths.ts';
import { CLUSTER } from '../cluster/kinds.ts';
import { fileAt } from '../cloud-init/files.ts';
import { bootstrapConfigs } from '../kubeadm-bootstrap/objects.ts';
import { KUBEADM_CONTROL_PLANE, SKIP_KUBE_PROXY } from './kinds.ts';
import type { ComponentName } from './schema.ts';

// Flags under which a cluster has stored something, so that it cannot simply start again with others.

/** Before v1beta2, flags were a map. */
function flagOf({ spec }: KubeObject, component: ComponentName, name: string): string | undefined {
  const flags = valueAt(spec, ['kubeadmConfigSpec', 'clusterConfiguration', component, 'extraArgs']);
  const entry = Array.isArray(flags) ? flags.find((each) => valueAt(each, ['name']) === name) : undefined;
  const value = isObject(flags) ? flags[name] : valueAt(entry, ['value']);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

function nodeMask(old: KubeObject, next: KubeObject): string | undefined {
  const [from, to] = [old, next].map(
    (each) =>
      flagOf(each, 'controllerManager', 'node-cidr-mask-size-ipv4') ??
      flagOf(each, 'controllerManager', 'node-cidr-mask-size') ??
      '24',
  );
  if (from === to) return undefined;
  // The allocator frees a whole block when one node in it goes, so only wider blocks can be given out twice.
  const rest =
    Number(to) < Number(from)
      ? ', and new ones can be given ranges that overlap them; build a new cluster instead'
      : ' until they are replaced; set rollout.after on the pools once the control plane has rolled';
  return `node-cidr-mask-size ${from} → ${to} (nodes keep the pod ranges that they have${rest})`;
}

function encryption(old: KubeObject, next: KubeObject): string | undefined {
  const [from, to] = [old, next].map((each) => flagOf(each, 'apiServer', 'encryption-provider-config'));
  if (from === undefined || to !== undefined) return undefined;
  return 'encryption-provider-config is removed (Secrets that were stored encrypted become unreadable; first put identity at the head of its providers, roll the control plane, and write all that it covers again)';
}

function issuerOf(controlPlane: KubeObject, { objects }: ClusterView): string {
  const domain = valueAt(findObject(objects, CLUSTER)?.spec, ['clusterNetwork', 'serviceDomain']);
  const kubeadms = `https://kubernetes.default.svc.${typeof domain === 'string' ? domain : 'cluster.local'}`;
  return flagOf(controlPlane, 'apiServer', 'service-account-issuer') ?? kubeadms;
}

/** A pod's token is for all the audiences of the API server that issued it, and is taken for any one of them. */
function audiences(old: KubeObject, next: KubeObject, issuer: string): string | undefined {
  const [from = [], to = []] = [old, next].map((each) =>
    (flagOf(each, 'apiServer', 'api-audiences') ?? issuer).split(','),
  );
  if (from.some((audience) => to.includes(audience))) return undefined;
  return `api-audiences ${from.join()} → ${to.join()} (the new API servers refuse every token that a running pod has; list both in one commit, and drop the old one a day later)`;
}

function kubeProxy(old: KubeObject, next: KubeObject, { objects }: ClusterView): string | undefined {
  const [had, has] = [old, next].map((each) => annotation(each, SKIP_KUBE_PROXY) === undefined);
  if (had === has) return undefined;
  if (had)
    return 'network.kubeProxy true → false (kube-proxy keeps running, and is upgraded no more; once the CNI has taken over, delete its DaemonSet and replace the machines)';
  // That phase does not read the cluster's configuration. By itself it points kube-proxy at the machine that it runs on.
  const pods = valueAt(findObject(objects, CLUSTER)?.spec, ['clusterNetwork', 'pods', 'cidrBlocks', 0]);
  const flags = `--control-plane-endpoint HOST:PORT --pod-network-cidr ${typeof pods === 'string' ? pods : 'RANGE'} --kubernetes-version ${versionOf(old)}`;
  return `network.kubeProxy false → true (only kubeadm init installs kube-proxy, so Services stop working; first run this on a control-plane machine, with the API's address: kubeadm init phase addon kube-proxy ${flags})`;
}

function keysOf(controlPlane: KubeObject): string | undefined {
  const path = flagOf(controlPlane, 'apiServer', 'encryption-provider-config');
  const secret = path && fileAt(bootstrapConfigs([controlPlane])[0] ?? {}, path)?.contentFrom?.secret;
  return secret ? `${secret.name}/${secret.key}` : path;
}

/** Old and new API servers run side by side during a rollout, and `plan` cannot see into the Secret. */
function newKeys({ old, next, verdicts }: Edit): Verdict[] {
  const [from, to] = [old && keysOf(old), keysOf(next)];
  if (!old || to === undefined || from === to) return verdicts;
  const cause =
    from === undefined
      ? 'encryption begins (old API servers cannot read what new ones encrypt, so identity must be the first provider until the control plane has rolled; what is stored stays plain until it is written again)'
      : `the encryption keys come from ${to} (it must still have every key under which something is stored, and the first must be one that the running API servers have)`;
  return [...verdicts, { effect: 'rolls', causes: [cause] }];
}

export const REVIEWS: Review[] = [
  { of: KUBEADM_CONTROL_PLANE, revise: newKeys },
  harmsOf(KUBEADM_CONTROL_PLANE, ({ old, next, before, after }) => {
    if (!old) return [];
    const [from, to] = [issuerOf(old, before), issuerOf(next, after)];
    const issuer = `service-account-issuer ${from} → ${to} (the new API servers refuse every token that a running pod has; plan for an outage, and restart all pods once the control plane has rolled)`;
    return [
      nodeMask(old, next),
      encryption(old, next),
      from === to ? audiences(old, next, from) : issuer,
      kubeProxy(old, next, after),
    ];
  }),
];
