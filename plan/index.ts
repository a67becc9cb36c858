import type { Kinds } from '../contract/kinds.ts';
import { prerequisitesOf } from '../contract/prerequisites.ts';
import type { Registry } from '../contract/registry.ts';
import { EFFECTS } from '../contract/updates.ts';
import { FLUX_PRUNE } from '../functions/seal/gitops.ts';
import type { Bundle } from '../functions/stage.ts';
import { boundsOf } from '../intent/group.ts';
import { byText } from '../lib/collections.ts';
import { annotation, keyOf, MARK, type KubeObject } from '../lib/kube.ts';
import { NEEDS, subjectOf, type Change, type Verdict } from './change.ts';
import { Earlier, Side } from './side.ts';
import { Update } from './update.ts';

/** One change for each effect, the worst first. Once an update is refused, nothing else in it happens. */
function changesOf(cluster: string, object: KubeObject, verdicts: Verdict[], kinds: Kinds): Change[] {
  const effects = EFFECTS.filter((effect) => verdicts.some((verdict) => verdict.effect === effect));
  return (effects[0] === 'refused' ? effects.slice(0, 1) : effects).map((effect) => {
    const own = verdicts.filter((verdict) => verdict.effect === effect);
    const machines = own.map((verdict) => verdict.machines ?? 0).find((size) => boundsOf(size).max > 0) ?? 0;
    const causes = [...new Set(own.flatMap((verdict) => verdict.causes))];
    return {
      cluster,
      kind: object.kind,
      name: object.metadata.name,
      subject: subjectOf(object, kinds),
      effect,
      machines,
      causes,
    };
  });
}

function deletion(object: KubeObject, side: Side): Verdict[] {
  const { kind } = object;
  const { kinds } = side;
  const isCluster = kinds.roleOf(object) === 'cluster';
  // Old templates are reported on the groups that they roll. MachineSets inherit our annotations, but were never in Git.
  const isOurs = annotation(object, MARK.cluster) !== undefined && kind !== 'MachineSet' && kind !== 'ReplicaSet';
  // Leaving these out costs machines, so they count even if capifold did not write them.
  const isMissed = isOurs || isCluster || kinds.isGroup(object);
  if (kinds.of(object)?.hashed || !isMissed) return [];
  if (annotation(object, FLUX_PRUNE) === 'disabled') {
    const how = isCluster
      ? 'to tear the cluster down, delete this object, and only this one, by hand'
      : 'it stays until it, or its Cluster, is deleted by hand';
    return [{ effect: 'deletes', causes: [`it leaves Git, but is protected from pruning: ${how}`] }];
  }
  if (!kinds.isGroup(object))
    return [{ effect: 'deletes', causes: ['Flux removes it; Argo CD does so only if no controller owns it'] }];
  const machines = side.sizeOf(object);
  const cause =
    boundsOf(machines).max > 0
      ? 'Flux removes the machines at once, and Argo CD leaves them running; set retired: true first, and remove it once it is empty'
      : 'it has no machines; Flux removes it, and under Argo CD you delete it by hand';
  return [{ effect: 'deletes', machines, causes: [cause] }];
}

function planCluster(id: string, before: Side, after: Side): Change[] {
  const { kinds } = after;
  const update = new Update(before, after);
  const applied = after.objects.flatMap((next) => {
    const old = before.find(keyOf(next));
    if (old) return changesOf(id, next, update.verdicts(old, next), kinds);
    const kind = kinds.of(next);
    if (kind?.hashed && !kind.clusterScoped) return [];
    const machines = kinds.isGroup(next) ? after.sizeOf(next) : 0;
    return changesOf(id, next, [{ effect: 'creates', causes: [], machines }], kinds);
  });
  const gone = before.objects.filter((old) => !after.find(keyOf(old)));
  return [...applied, ...gone.flatMap((old) => changesOf(id, old, deletion(old, before), kinds))];
}

function nameNewPrerequisites([first]: Change[], before: Side, after: Side): void {
  // Manifests that others wrote do not record their add-ons, so all would seem newly needed.
  const cluster = before.kinds.find(before.objects, 'cluster');
  if (!first || before.faults.size > 0 || (cluster && annotation(cluster, MARK.cluster) === undefined)) return;
  const known = new Set(prerequisitesOf(before.objects, before.provider).map(({ text }) => text));
  for (const { text } of prerequisitesOf(after.objects, after.provider))
    if (!known.has(text)) first.causes.push(NEEDS + text);
}

/** What applying the bundles would do to a management cluster that has the earlier objects. */
export function plan(
  bundles: Iterable<Pick<Bundle, 'id' | 'objects' | 'provider'>>,
  earlierObjects: readonly KubeObject[],
  registry: Registry,
): Change[] {
  const { kinds } = registry;
  const earlier = new Earlier(earlierObjects, registry);
  const left = new Set(earlier.clusters.keys());
  const changes: Change[] = [];
  for (const { id, objects, provider } of bundles) {
    left.delete(id);
    const after = new Side(objects, provider, kinds);
    const before = earlier.sideOf(id, objects, provider) ?? new Side([], provider, kinds);
    const own = planCluster(id, before, after);
    nameNewPrerequisites(own, before, after);
    changes.push(...own);
  }
  for (const id of left) {
    const before = earlier.sideOf(id, []);
    if (before) changes.push(...planCluster(id, before, new Side([], before.provider, kinds)));
  }
  return changes.sort((a, b) => byText(a.cluster, b.cluster));
}
