import type { Group } from '../../intent/group.ts';
import type { Deletion } from '../../lib/cluster-api.ts';
import { nonEmpty } from '../../lib/sparse.ts';
import { seconds } from '../../lib/units.ts';

/** A group's fields, with upstream's names for them. */
export const TIMEOUTS = [
  ['drainTimeout', 'nodeDrainTimeoutSeconds'],
  ['volumeDetachTimeout', 'nodeVolumeDetachTimeoutSeconds'],
  ['nodeDeletionTimeout', 'nodeDeletionTimeoutSeconds'],
] as const;

export const TIMEOUT_WORDS = Object.fromEntries(TIMEOUTS.map(([field, upstream]) => [upstream, `${field} (s)`]));

export function deletion({ spec }: Group): Deletion | undefined {
  const given: Deletion = {};
  for (const [field, upstream] of TIMEOUTS) if (spec[field] !== undefined) given[upstream] = seconds(spec[field]);
  return nonEmpty(given);
}
