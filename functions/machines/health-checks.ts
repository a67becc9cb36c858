import { defaultMaxUnhealthy, DEFAULTS } from '../../intent/defaults.ts';
import { boundsOf, type Group, type Placement } from '../../intent/group.ts';
import { CORE_API, LABEL, type HealthCheckSpec } from '../../lib/cluster-api.ts';
import { MARK, type KubeObject, type Labels } from '../../lib/kube.ts';
import { seconds } from '../../lib/units.ts';
import { newObject } from '../../providers/objects.ts';

const KIND = 'MachineHealthCheck';

/** The labels by which a pool's one health check finds its machines in all zones. */
export function healthCheckLabels(pool: Group): Labels {
  return pool.spec.healthCheck === false || pool.isAdoptedPerZone(KIND) ? {} : { [MARK.pool]: pool.pool };
}

function healthCheck(owner: Placement, labels: Labels): KubeObject {
  const {
    cluster,
    spec: { healthCheck: given },
    isControlPlane,
  } = owner.group;
  const {
    startupTimeout = DEFAULTS['<group>.healthCheck.startupTimeout'],
    unhealthyAfter = DEFAULTS['<group>.healthCheck.unhealthyAfter'],
    maxUnhealthy = isControlPlane
      ? DEFAULTS['controlPlane.healthCheck.maxUnhealthy']
      : defaultMaxUnhealthy(boundsOf(owner.size).min),
  } = typeof given === 'object' ? given : {};
  const spec: HealthCheckSpec = {
    clusterName: cluster.name,
    selector: { matchLabels: labels },
    checks: {
      nodeStartupTimeoutSeconds: seconds(startupTimeout),
      unhealthyNodeConditions: ['False', 'Unknown'].map((status) => ({
        type: 'Ready',
        status,
        timeoutSeconds: seconds(unhealthyAfter),
      })),
    },
    remediation: { triggerIf: { unhealthyLessThanOrEqualTo: maxUnhealthy } },
  };
  return newObject(cluster, { apiVersion: CORE_API, kind: KIND, ...owner }, { spec });
}

/** Cluster API narrows each selector to the cluster by itself. */
export function healthChecks(group: Group): KubeObject[] {
  if (group.spec.healthCheck === false) return [];
  if (group.isAdoptedPerZone(KIND)) {
    return group.placements.map((each) =>
      healthCheck(each, { [LABEL.deployment]: group.cluster.nameOf('MachineDeployment', each.name) }),
    );
  }
  const labels = group.isControlPlane ? { [LABEL.controlPlane]: '' } : healthCheckLabels(group);
  return [healthCheck({ group, name: group.name, size: group.size }, labels)];
}
