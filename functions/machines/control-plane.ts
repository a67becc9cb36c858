import type { Kind } from '../../contract/kinds.ts';
import { newObject, refTo } from '../../contract/objects.ts';
import { componentArguments } from '../../intent/bootstrap.ts';
import { DEFAULTS } from '../../intent/defaults.ts';
import { boundsOf, type Group } from '../../intent/group.ts';
import { labelsBy } from '../../intent/labels.ts';
import type { ComponentName } from '../../intent/schema/machines.ts';
import { KUBEADM_PORT, type Component, type ControlPlaneSpec, type KubeadmConfigSpec } from '../../lib/cluster-api.ts';
import { sortedEntries, sortedSet } from '../../lib/collections.ts';
import type { KubeObject } from '../../lib/kube.ts';
import { nonEmpty } from '../../lib/sparse.ts';
import { KUBEADM_CONTROL_PLANE } from '../../parts/kubeadm-control-plane/kinds.ts';
import { deletion, machineSetup, nodeRegistration, valuesOf } from './kubeadm-config.ts';

function component(group: Group, name: ComponentName): Component | undefined {
  const volumes = sortedEntries(group.spec[name]?.mounts).map(
    ([volume, { hostPath, mountPath = hostPath, readOnly, type }]) => ({
      name: volume,
      hostPath,
      mountPath,
      readOnly: readOnly ?? DEFAULTS['controlPlane.*.mounts.*.readOnly'],
      pathType: type,
    }),
  );
  return nonEmpty({ extraArgs: valuesOf(componentArguments(group, name)), extraVolumes: nonEmpty(volumes) });
}

function kubeadmConfigSpec(group: Group): KubeadmConfigSpec {
  const { apiPort, spec } = group.cluster;
  const localAPIEndpoint = apiPort === KUBEADM_PORT ? undefined : { bindPort: apiPort };
  const registration = nodeRegistration(group);
  const certSANs = nonEmpty(sortedSet(spec.api?.names?.map((name) => name.toLowerCase())));
  return {
    clusterConfiguration: {
      apiServer: nonEmpty({ certSANs, ...component(group, 'apiServer') }),
      controllerManager: component(group, 'controllerManager'),
      scheduler: component(group, 'scheduler'),
      etcd: nonEmpty({ local: component(group, 'etcd') }),
    },
    initConfiguration: { localAPIEndpoint, nodeRegistration: registration },
    joinConfiguration: { controlPlane: nonEmpty({ localAPIEndpoint }), nodeRegistration: registration },
    ...machineSetup(group),
  };
}

export function controlPlaneObject(group: Group, template: Kind): KubeObject {
  const { cluster, name } = group;
  const { rollout, renewCertificatesDays } = group.spec;
  const spec: ControlPlaneSpec = {
    replicas: boundsOf(group.size).min,
    version: group.version,
    // Stated although the webhook would fill it in, so that GitOps tools see no drift.
    rollout: {
      after: rollout?.after,
      before: nonEmpty({ certificatesExpiryDays: renewCertificatesDays }),
      strategy: {
        type: 'RollingUpdate',
        rollingUpdate: { maxSurge: rollout?.maxSurge ?? DEFAULTS['<group>.rollout.maxSurge'] },
      },
    },
    machineTemplate: {
      metadata: nonEmpty({ labels: nonEmpty(labelsBy('machine', group)) }),
      spec: { infrastructureRef: refTo(cluster, template, name), deletion: deletion(group) },
    },
    kubeadmConfigSpec: kubeadmConfigSpec(group),
  };
  return newObject(cluster, KUBEADM_CONTROL_PLANE, { name, group }, { spec });
}
