import { mapFrom, type Existing } from '../../contract/importing.ts';
import { DEFAULTS } from '../../intent/defaults.ts';
import { LABEL, selects, type Deletion, type HealthCheckSpec, type Rollout } from '../../lib/cluster-api.ts';
import type { JsonObject } from '../../lib/json.ts';
import { ofKind, specOf, type KubeObject, type Labels } from '../../lib/kube.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { durationText } from '../../lib/units.ts';
import { HEALTH_CHECK } from './kinds.ts';
import { TIMEOUTS } from './lifecycle.ts';

export function findHealthCheck({ nearby, cluster }: Existing, labels: Labels): KubeObject | undefined {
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
    conditions: mapFrom(
      checks?.unhealthyNodeConditions?.filter(({ type, status }) => type !== 'Ready' && status === 'True'),
      ({ type, timeoutSeconds }) => [type, durationText(timeoutSeconds)],
    ),
    maxUnhealthy: unless(implied, remediation?.triggerIf?.unhealthyLessThanOrEqualTo),
  });
}

export function lifecycleFields(rollout: Rollout | undefined, deletion: Deletion | undefined): JsonObject {
  const { maxSurge, maxUnavailable } = rollout?.strategy?.rollingUpdate ?? {};
  return {
    rollout: nonEmpty({
      maxSurge: unless(DEFAULTS['<group>.rollout.maxSurge'], maxSurge),
      maxUnavailable: unless(DEFAULTS['pools.*.rollout.maxUnavailable'], maxUnavailable),
      after: rollout?.after,
    }),
    ...mapFrom(TIMEOUTS, ([field, upstream]) => [
      field,
      deletion?.[upstream] === undefined ? undefined : durationText(deletion[upstream]),
    ]),
  };
}
