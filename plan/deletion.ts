import type { Verdict } from '../contract/review.ts';
import { FLUX_PRUNE } from '../functions/seal/gitops.ts';
import { boundsOf } from '../intent/group.ts';
import { toList } from '../lib/collections.ts';
import { annotation, MARK, type KubeObject } from '../lib/kube.ts';
import type { Earlier, Side } from './side.ts';

/** The clusters that leave, and the new ones that would take over what they have in the cloud. */
export class Departures {
  readonly sides = new Map<string, Side>();
  readonly #owners = new Map<string, string>();
  readonly #heirs = new Map<string, string>();

  constructor(
    private readonly earlier: Earlier,
    staying: readonly string[],
  ) {
    for (const id of earlier.goneFrom(staying)) {
      const side = earlier.sideOf(id, []);
      if (!side) continue;
      this.sides.set(id, side);
      for (const object of side.objects) {
        const taken = side.isSound(object) && this.#takenBy(object);
        if (taken) this.#owners.set(taken, id);
      }
    }
  }

  #takenBy(object: KubeObject): string | undefined {
    return this.earlier.registry.kinds.of(object)?.updates.takes?.(object);
  }

  takeOver(id: string, created: KubeObject): Verdict[] {
    const taken = this.#takenBy(created);
    const owner = taken && this.#owners.get(taken);
    if (!owner) return [];
    this.#heirs.set(owner, id);
    const cause = `it takes ${taken} from ${owner}, which keeps running, so the two share it (a cluster cannot change its name or namespace; undo that, or build a cluster of another name and move the workloads)`;
    return [{ effect: 'ineffective', causes: [cause] }];
  }

  heirOf(id: string): string | undefined {
    return this.#heirs.get(id);
  }
}

function adviceOnProtected(isCluster: boolean, heir: string | undefined): string {
  if (heir) return `leave it be, since ${heir} would use what it owns`;
  return isCluster
    ? 'to tear the cluster down, delete this object, and only this one, by hand'
    : 'it stays until it, or its Cluster, is deleted by hand';
}

function changesType(group: KubeObject, after: Side): boolean {
  const pool = annotation(group, MARK.pool);
  return after.objects.some(
    (next) => after.kinds.isGroup(next) && next.kind !== group.kind && pool && annotation(next, MARK.pool) === pool,
  );
}

/** What it means that an object leaves Git. */
export function deletion(object: KubeObject, side: Side, after: Side, heir: string | undefined): Verdict[] {
  const { kind } = object;
  const { kinds } = side;
  const isCluster = kinds.roleOf(object) === 'cluster';
  // Old templates are reported on the groups that they roll. MachineSets inherit our annotations, but were never in Git.
  const isOurs = annotation(object, MARK.cluster) !== undefined && kind !== 'MachineSet' && kind !== 'ReplicaSet';
  // Leaving these out costs machines, so they count even if capifold did not write them.
  const isMissed = isOurs || isCluster || kinds.isGroup(object);
  if (kinds.of(object)?.hashed || !isMissed) return [];
  if (annotation(object, FLUX_PRUNE) === 'disabled') {
    const cause = `it leaves Git, but is protected from pruning: ${adviceOnProtected(isCluster, heir)}`;
    return [{ effect: 'deletes', causes: [cause] }];
  }
  if (!kinds.isGroup(object)) {
    const causes = ['Flux removes it; Argo CD does so only if no controller owns it'];
    return [{ effect: 'deletes', causes: [...causes, ...toList(kinds.of(object)?.updates.leaves)] }];
  }
  const machines = side.sizeOf(object);
  const advice = changesType(object, after)
    ? "a pool's type cannot change, so add a pool of another name, and retire this one"
    : 'set retired: true first, and remove it once it is empty';
  const cause =
    boundsOf(machines).max > 0
      ? `Flux removes the machines at once, and Argo CD leaves them running; ${advice}`
      : 'it has no machines; Flux removes it, and under Argo CD you delete it by hand';
  return [{ effect: 'deletes', machines, causes: [cause] }];
}
