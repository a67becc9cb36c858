import { factsOf } from '../functions/kinds.ts';
import { boundsOf, sizeLabel } from '../intent/group.ts';
import type { Size } from '../intent/schema/machines.ts';
import { AUTOSCALER } from '../lib/cluster-api.ts';
import { sortedSet } from '../lib/collections.ts';
import { equal } from '../lib/json.ts';
import { annotation, MARK, type KubeObject } from '../lib/kube.ts';
import { isWithin, valueAt } from '../lib/paths.ts';
import { isOlder, isVersion } from '../lib/versions.ts';
import type { FieldChange } from '../providers/updates.ts';
import { causeOf } from './causes.ts';
import type { Verdict } from './change.ts';
import { compareObjects, isLive, updatesFor } from './compare.ts';
import { GROUP_KINDS, type Side } from './side.ts';

/** Compared for what they mean, or added by a host on the way. */
const NOT_COMPARED = new RegExp(
  `^(?:${[AUTOSCALER.min, AUTOSCALER.max, MARK.cni].join('|')})$|config\\.k(?:8s|ubernetes)\\.io/`,
);

/** What applying an object does to its earlier self. */
export class Update {
  constructor(
    private readonly before: Side,
    private readonly after: Side,
  ) {}

  verdicts(old: KubeObject, next: KubeObject): Verdict[] {
    if (equal(old, next)) return [];
    const harms = GROUP_KINDS.includes(next.kind) ? this.#harms(old, next) : [];
    return [...this.#fields(old, next), ...harms, ...this.#resize(old, next), ...this.#metadata(old, next)];
  }

  #fields(old: KubeObject, next: KubeObject): Verdict[] {
    const table = updatesFor(next.kind, this.after.provider);
    const { before, after, changes } = compareObjects(old, next, table);
    return changes.flatMap((change): Verdict[] => {
      if (change.path[0] === 'replicas' && GROUP_KINDS.includes(next.kind)) return [];
      const rule = table.rules.find(
        ({ fields, when }) =>
          fields.some((field) => !field || isWithin(change.path, field)) && (when?.(change, before, after) ?? true),
      );
      const { effect = 'in-place', because } = rule ?? {};
      const causes = this.#causesBehind(change, old, next) ?? [causeOf(change, table.words)];
      return [
        {
          effect,
          causes: causes.map((cause) => (because ? `${cause} (${because})` : cause)),
          machines: effect === 'rolls' ? this.before.sizeOf(old) : 0,
        },
      ];
    });
  }

  /** A new hash in a reference says nothing, so this follows it to what changed in the template or zone. */
  #causesBehind(change: FieldChange, old: KubeObject, next: KubeObject): string[] | undefined {
    const target = (side: Side, object: KubeObject, name: unknown) => {
      // Templates of two kinds may share a name, so the kind beside the name decides.
      const kind = valueAt(object.spec, [...change.path.slice(0, -1), 'kind']);
      const reference = side
        .referencesOf(object)
        .find((each) => each.name === name && (kind ?? each.kind) === each.kind);
      return reference && factsOf(reference.kind, side.provider).hashed
        ? side.find(reference.kind, reference.name)
        : undefined;
    };
    const [from, to] = [target(this.before, old, change.before), target(this.after, next, change.after)];
    if (!from || from.kind !== to?.kind) return undefined;
    const table = updatesFor(to.kind, this.after.provider);
    const causes = compareObjects(from, to, table).changes.flatMap(
      (inner) => this.#causesBehind(inner, from, to) ?? causeOf(inner, table.words),
    );
    return causes.length
      ? causes
      : [`${to.kind} renamed from ${from.metadata.name} to ${to.metadata.name}, with the same meaning`];
  }

  #harms(old: KubeObject, next: KubeObject): Verdict[] {
    const { updates } = this.after.provider;
    const [before, after] = [
      { owner: old, template: this.before.templateOf(old) },
      { owner: next, template: this.after.templateOf(next) },
    ];
    const [from, to] = [old, next].map(
      ({ spec }) => valueAt(spec, ['version']) ?? valueAt(spec, ['template', 'spec', 'version']),
    );
    const harms = [updates.harm?.({ before, after })];
    if (typeof from === 'string' && typeof to === 'string' && isVersion(from) && isVersion(to)) {
      const [oldImage, newImage] = [before, after].map(({ template }) => template && updates.imageOf?.(template));
      if (isOlder(to, from))
        harms.push(
          `version ${from} → ${to} is a downgrade (it is admitted, but Kubernetes supports none, and the new machines may never join)`,
        );
      else if (isOlder(from, to) && oldImage !== undefined && equal(oldImage, newImage)) {
        harms.push(
          `version ${from} → ${to} on an unchanged image (the new machines would run the image's old kubelet)`,
        );
      }
    }
    return harms.flatMap((cause) =>
      cause ? [{ effect: 'ineffective' as const, causes: [cause], machines: this.before.sizeOf(old) }] : [],
    );
  }

  #resize(old: KubeObject, next: KubeObject): Verdict[] {
    const [from, to] = [this.before.sizeOf(old), this.after.sizeOf(next)];
    // The bounds of a MachinePool that the cloud scales stand in the provider's object, and are reported there.
    const isRescaled = typeof from === 'object' && typeof to === 'object';
    const holdsSize = next.kind === 'MachinePool' ? !isRescaled : GROUP_KINDS.includes(next.kind) || isRescaled;
    if (equal(from, to) || !holdsSize) return [];
    const lost = {
      min: Math.max(0, boundsOf(from).min - boundsOf(to).max),
      max: Math.max(0, boundsOf(from).max - boundsOf(to).max),
    };
    const size = (each: Size) => `${sizeLabel(each)}${typeof each === 'object' ? ' autoscaled' : ''}`;
    return [
      {
        effect: 'in-place',
        machines: lost.min === lost.max ? lost.max : lost,
        causes: [`size ${size(from)} → ${size(to)}`],
      },
    ];
  }

  #metadata(old: KubeObject, next: KubeObject): Verdict[] {
    const [from, to] = [annotation(old, MARK.cni), annotation(next, MARK.cni)];
    const cause = `CNI ${from} → ${to} (the firewall rules change at once, but no pod moves; keep both in network.cni until the nodes are migrated)`;
    const verdicts: Verdict[] = from !== undefined && from !== to ? [{ effect: 'ineffective', causes: [cause] }] : [];
    const isAdoption = annotation(old, MARK.cluster) === undefined;
    for (const field of ['labels', 'annotations'] as const) {
      const [before, after] = [old.metadata[field] ?? {}, next.metadata[field] ?? {}];
      // On a live object, what we do not set is another's.
      const keys = sortedSet([...Object.keys(after), ...(isLive(old) ? [] : Object.keys(before))]).filter(
        (key) => before[key] !== after[key] && !NOT_COMPARED.test(key),
      );
      const causes = keys.map((key) =>
        isAdoption
          ? `${field} of capifold`
          : `${field.slice(0, -1)} ${causeOf({ path: [key], before: before[key], after: after[key] })}`,
      );
      if (causes.length > 0) verdicts.push({ effect: 'in-place', causes });
    }
    return verdicts;
  }
}
