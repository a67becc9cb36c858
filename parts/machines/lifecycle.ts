import type { Group } from '../../intent/group.ts';
import { seconds } from '../../lib/units.ts';

export function deletion({ spec: { drainTimeout } }: Group): { nodeDrainTimeoutSeconds: number } | undefined {
  return drainTimeout === undefined ? undefined : { nodeDrainTimeoutSeconds: seconds(drainTimeout) };
}
