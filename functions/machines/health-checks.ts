import { newObject } from '../../contract/objects.ts';
import { defaultMaxUnhealthy, DEFAULTS } from '../../intent/defaults.ts';
import { boundsOf, type Group, type Placement } from '../../intent/group.ts';
import { LABEL, type HealthCheckSpec } from '../../lib/cluster-api.ts';
import { MARK, type KubeObject, type Labels } from '../../lib/kube.ts';
import { seconds } from '../../lib/units.ts';
import { MACHINE_DEPLOYMENT } from '../../parts/machine-deployments/kinds.ts';
import { HEALTH_CHECK } from '../../parts/machines/kinds.ts';

/** The labels by which a pool's one health check finds its machines in all zones. */
export function healthCheckLabels(pool: Group): Labels {
  return pool.spec.healthCheck === false || pool.isAdoptedPerZone(HEALTH_CHECK) ? {} : { [MARK.pool]: pool.pool };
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
  return newObject(cluster, HEALTH_CHECK, owner, { spec });
}

/** Cluster API narrows each selector to the cluster by itself. */
export function healthChecks(group: Group): KubeObject[] {
  if (group.spec.healthCheck === false) return [];
  if (group.isAdoptedPerZone(HEALTH_CHECK)) {
    return group.placements.map((each) =>
      healthCheck(each, { [LABEL.deployment]: group.cluster.nameOf(MACHINE_DEPLOYMENT, each.name) }),
    );
  }
  const labels = group.isControlPlane ? { [LABEL.controlPlane]: '' } : healthCheckLabels(group);
  return [healthCheck({ group, name: group.name, size: group.size }, labels)];
}
