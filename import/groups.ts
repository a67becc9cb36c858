import type { ExistingGroup } from '../contract/importing.ts';
import { DEFAULTS } from '../intent/defaults.ts';
import type { Size } from '../intent/schema/machines.ts';
import {
  AUTOSCALER,
  autoscalerBounds,
  LABEL,
  selects,
  type ControlPlaneSpec,
  type HealthCheckSpec,
  type KubeadmConfigSpec,
  type MachineDeploymentSpec,
} from '../lib/cluster-api.ts';
import { mergePatch, type JsonObject } from '../lib/json.ts';
import { annotation, ofKind, specOf, templateSpecOf, type KubeObject, type Labels } from '../lib/kube.ts';
import { nonEmpty, unless } from '../lib/sparse.ts';
import { durationText } from '../lib/units.ts';
import { HEALTH_CHECK } from '../parts/machines/kinds.ts';
import { bootstrapFields, componentFields, type Trial } from './bootstrap.ts';
import { follow, type Found } from './existing.ts';

/** A control plane, MachineDeployment or MachinePool in the intent's words. */
export interface GroupDraft {
  owner: KubeObject;
  zone?: string;
  size: Size;
  fields: JsonObject;
  healthCheck?: KubeObject;
  bootstrap?: KubeObject;
}

type Shared = Pick<ControlPlaneSpec, 'rollout'> & { drainSeconds?: number; labels?: Labels; config: KubeadmConfigSpec };

function findHealthCheck({ nearby, cluster }: Found, labels: Labels): KubeObject | undefined {
  return ofKind(nearby, HEALTH_CHECK).find((check) => {
    const { clusterName, selector } = specOf<HealthCheckSpec>(check);
    return clusterName === cluster.metadata.name && selects(selector, { [LABEL.cluster]: clusterName, ...labels });
  });
}

export function healthCheckFields(
  check: KubeObject | undefined,
  implied: number | string,
): JsonObject | false | undefined {
  if (!check) return false;
  const { checks, remediation } = specOf<HealthCheckSpec>(check);
  const duration = (seconds: number | undefined, standard: string) =>
    seconds === undefined ? undefined : unless(standard, durationText(seconds));
  return nonEmpty({
    startupTimeout: duration(checks?.nodeStartupTimeoutSeconds, DEFAULTS['<group>.healthCheck.startupTimeout']),
    unhealthyAfter: duration(
      checks?.unhealthyNodeConditions?.[0]?.timeoutSeconds,
      DEFAULTS['<group>.healthCheck.unhealthyAfter'],
    ),
    maxUnhealthy: unless(implied, remediation?.triggerIf?.unhealthyLessThanOrEqualTo),
  });
}

function sharedFields(own: JsonObject, { rollout, drainSeconds, labels, config }: Shared, trial: Trial): JsonObject {
  const { maxSurge, maxUnavailable } = rollout?.strategy?.rollingUpdate ?? {};
  return {
    ...(mergePatch(own, bootstrapFields(config, labels, trial)) as JsonObject),
    rollout: nonEmpty({
      maxSurge: unless(DEFAULTS['<group>.rollout.maxSurge'], maxSurge),
      maxUnavailable: unless(DEFAULTS['pools.*.rollout.maxUnavailable'], maxUnavailable),
      after: rollout?.after,
    }),
    drainTimeout: drainSeconds === undefined ? undefined : durationText(drainSeconds),
  };
}

export function controlPlaneFields(
  found: Found,
  own: JsonObject,
  trial: Trial,
): { fields: JsonObject; healthCheck?: KubeObject } {
  const {
    replicas = 1,
    rollout,
    machineTemplate,
    kubeadmConfigSpec: config = {},
  } = specOf<ControlPlaneSpec>(found.controlPlane);
  const labels = machineTemplate.metadata?.labels;
  const healthCheck = findHealthCheck(found, { ...labels, [LABEL.controlPlane]: '' });
  const fields = {
    ...sharedFields(
      own,
      { rollout, drainSeconds: machineTemplate.spec.deletion?.nodeDrainTimeoutSeconds, labels, config },
      trial,
    ),
    replicas: unless(DEFAULTS['controlPlane.replicas'], replicas),
    renewCertificatesDays: rollout?.before?.certificatesExpiryDays,
    healthCheck: healthCheckFields(healthCheck, DEFAULTS['controlPlane.healthCheck.maxUnhealthy']),
    ...componentFields(config),
  };
  return { fields, healthCheck };
}

function capacityFields(owner: KubeObject): JsonObject | undefined {
  const fact = (name: string) => annotation(owner, `${AUTOSCALER.capacity}/${name}`);
  if (!fact('cpu') || !fact('memory')) return undefined;
  const gpuType = unless(DEFAULTS['pools.*.capacity.gpuType'], fact('gpu-type'));
  return {
    cpu: Number(fact('cpu')),
    memory: fact('memory'),
    disk: fact('ephemeral-disk'),
    gpu: Number(fact('gpu-count')) || undefined,
    gpuType,
  };
}

export function workerDraft(
  found: Found,
  { owner }: ExistingGroup,
  own: { zone?: string; fields: JsonObject },
  trial: Trial,
): GroupDraft {
  const { replicas = 1, rollout, template } = specOf<MachineDeploymentSpec>(owner);
  const { replicas: scaled, ...fields } = own.fields;
  const size = (scaled as Size | undefined) ?? autoscalerBounds(owner) ?? replicas;
  if (!found.provider.kubeadm) return { owner, zone: own.zone, size, fields };

  const bootstrap = follow(found.nearby, owner, template.spec.bootstrap.configRef);
  const labels = template.metadata?.labels;
  const shared = {
    rollout,
    drainSeconds: template.spec.deletion?.nodeDrainTimeoutSeconds,
    labels,
    config: templateSpecOf<KubeadmConfigSpec>(bootstrap),
  };
  // Where the provider knows a machine's size, the annotations only repeat it.
  const implied = found.provider.kubeadm.capacity(trial(fields));
  return {
    owner,
    zone: own.zone,
    size,
    fields: {
      ...sharedFields(fields, shared, trial),
      version: template.spec.version,
      capacity: typeof implied === 'object' && !capacityFields(owner)?.gpu ? undefined : capacityFields(owner),
    },
    healthCheck: findHealthCheck(found, { ...labels, [LABEL.deployment]: owner.metadata.name }),
    bootstrap,
  };
}
