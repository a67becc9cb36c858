import type { Kind } from '../../contract/kinds.ts';
import { newObject, refTo } from '../../contract/objects.ts';
import type { Provider } from '../../contract/provider.ts';
import { DEFAULTS } from '../../intent/defaults.ts';
import type { Group, Placement } from '../../intent/group.ts';
import { labelList, labelsBy, taintsOf, taintText } from '../../intent/labels.ts';
import { AUTOSCALER, LABEL, type MachineDeploymentSpec } from '../../lib/cluster-api.ts';
import type { KubeObject } from '../../lib/kube.ts';
import { mebibytes, sizeText } from '../../lib/units.ts';
import { CONFIG_TEMPLATE } from '../../parts/kubeadm/kinds.ts';
import { MACHINE_DEPLOYMENT } from '../../parts/machine-deployments/kinds.ts';
import { healthCheckLabels } from './health-checks.ts';
import { deletion, machineSetup, nodeRegistration } from './kubeadm-config.ts';

type Annotations = Record<string, string | undefined>;

/** What the autoscaler takes a node to be like while the group has none. */
function capacityAnnotations(group: Group): Annotations {
  const given = group.spec.capacity ?? group.cluster.dialect.kubeadm?.capacity(group);
  const capacity = given === 'published' ? undefined : given;
  const amount = (size?: string) => size && sizeText(mebibytes(size));
  const facts = {
    cpu: capacity?.cpu.toString(),
    memory: amount(capacity?.memory),
    'ephemeral-disk': amount(capacity?.disk),
    'gpu-count': capacity?.gpu ? String(capacity.gpu) : undefined,
    'gpu-type': capacity?.gpu ? (capacity.gpuType ?? DEFAULTS['pools.*.capacity.gpuType']) : undefined,
    labels: labelList(group.spec.labels) || undefined,
    taints: taintsOf(group)?.map(taintText).join(),
  };
  return Object.fromEntries(Object.entries(facts).map(([key, value]) => [`${AUTOSCALER.capacity}/${key}`, value]));
}

function autoscalerAnnotations({ group, size }: Placement): Annotations {
  if (typeof size === 'number') return {};
  const bounds = { [AUTOSCALER.min]: String(size.min), [AUTOSCALER.max]: String(size.max) };
  return size.min === 0 || group.spec.capacity ? { ...bounds, ...capacityAnnotations(group) } : bounds;
}

function machineDeployment(placement: Placement, provider: Provider, template: Kind, bootstrap: string): KubeObject {
  const { group, zone, name, size } = placement;
  const { cluster } = group;
  const {
    after,
    maxSurge = DEFAULTS['<group>.rollout.maxSurge'],
    maxUnavailable = DEFAULTS['pools.*.rollout.maxUnavailable'],
  } = group.spec.rollout ?? {};
  const matchLabels = { [LABEL.cluster]: cluster.name, [LABEL.deployment]: cluster.nameOf(MACHINE_DEPLOYMENT, name) };
  const spec: MachineDeploymentSpec = {
    clusterName: cluster.name,
    // Stated on an autoscaled group, every sync would undo the autoscaler's work.
    replicas: typeof size === 'number' ? size : undefined,
    selector: { matchLabels },
    rollout: { after, strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge, maxUnavailable } } },
    template: {
      metadata: { labels: { ...matchLabels, ...healthCheckLabels(group), ...labelsBy('machine', group) } },
      spec: {
        clusterName: cluster.name,
        version: group.version,
        failureDomain: zone && (provider.failureDomain?.(cluster, zone) ?? zone),
        bootstrap: { configRef: refTo(cluster, CONFIG_TEMPLATE, bootstrap) },
        infrastructureRef: refTo(cluster, template, name),
        deletion: deletion(group),
      },
    },
  };
  return newObject(
    cluster,
    MACHINE_DEPLOYMENT,
    { ...placement, annotations: autoscalerAnnotations(placement) },
    { spec },
  );
}

export function poolObjects(group: Group, provider: Provider, template: Kind): KubeObject[] {
  const spec = {
    template: { spec: { joinConfiguration: { nodeRegistration: nodeRegistration(group) }, ...machineSetup(group) } },
  };
  const perZone = group.isAdoptedPerZone(CONFIG_TEMPLATE);
  return [
    ...(perZone ? group.placements : [{ group, name: group.name }]).map((owner) =>
      newObject(group.cluster, CONFIG_TEMPLATE, owner, { spec }),
    ),
    ...group.placements.map((placement) =>
      machineDeployment(placement, provider, template, perZone ? placement.name : group.name),
    ),
  ];
}
