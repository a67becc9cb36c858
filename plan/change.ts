import type { Kinds } from '../contract/kinds.ts';
import type { Effect } from '../contract/updates.ts';
import { CONTROL_PLANE } from '../intent/group.ts';
import type { Size } from '../intent/schema/machines.ts';
import { annotation, isUsers, MARK, type KubeObject } from '../lib/kube.ts';

/** One effect of a change on one object. */
export interface Change {
  /** `namespace/name` */
  cluster: string;
  kind: string;
  name: string;
  /** The object in the intent's terms, such as `pool general, az2`. */
  subject: string;
  effect: Effect;
  /** How many are created, replaced or lost: a range where the autoscaler decides. */
  machines: Size;
  causes: string[];
  /** Whether machines are replaced, now or once nothing holds them back. No later plan would show that. */
  rolls: boolean;
  /** Whether machines end, and none replaces them. */
  loses: boolean;
}

/** A cluster that the old side should have, and lacks. */
export interface Gap {
  /** `namespace/name`, or where not even that is known, the path that may have held clusters. */
  cluster: string;
  reason: string;
  isGone: boolean;
}

/** Opens a cause that names a prerequisite. */
export const NEEDS = 'needs first: ';

export function subjectOf(object: KubeObject, kinds: Kinds): string {
  const { kind, metadata } = object;
  const [pool, zone, addon] = [MARK.pool, MARK.zone, MARK.addon].map((mark) => annotation(object, mark));
  if (isUsers(object)) return `object ${annotation(object, MARK.object)} (${kind})`;
  if (pool === undefined) {
    if (addon !== undefined) return `add-on ${addon}${kinds.roleOf(object) === 'add-on' ? '' : ` (${kind})`}`;
    if (zone !== undefined) return `zone ${zone} (${kind})`;
    return annotation(object, MARK.cluster) === undefined ? `${kind} ${metadata.name}` : kind;
  }
  const group = pool === CONTROL_PLANE ? 'control plane' : `pool ${pool}${zone === undefined ? '' : `, ${zone}`}`;
  return kinds.isGroup(object)
    ? group
    : `${group} (${kinds.roleOf(object) === 'health-check' ? 'health check' : kind})`;
}
