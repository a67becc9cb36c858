import { existsSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { isLaidOut, RENDERED } from '../../functions/output.ts';
import { groupBy, sortedSet } from '../../lib/collections.ts';
import { Refusal } from '../../lib/diagnostics.ts';
import { isInside, readText } from '../../lib/files.ts';
import { someText, type Json } from '../../lib/json.ts';
import { markedCluster, type KubeObject } from '../../lib/kube.ts';
import { valueAt } from '../../lib/paths.ts';
import { listed } from '../../lib/wording.ts';
import { loadDocuments, readManifests, type Recalled } from '../../lib/yaml/manifests.ts';
import type { Source } from '../../lib/yaml/parse.ts';
import type { Recall } from '../../lib/yaml/recall.ts';
import type { Commit } from './commit.ts';
import type { Survey } from './survey.ts';

/** One cluster's objects in one folder of output. */
export interface Output {
  id: string;
  folder: string;
  file: string;
  objects: KubeObject[];
}

function unlessBroken<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function outputsIn(source: Source, recalled: Recalled): Output[] {
  const { file } = source;
  const all = unlessBroken(() => readManifests([source], recalled).objects);
  return [...groupBy(all, (object) => markedCluster(object) ?? '')].map(([id, objects]) => {
    const steps = file.split(sep);
    const depth = isLaidOut(file, id) ? steps.length - 3 : steps.lastIndexOf(RENDERED) + 1 || steps.length;
    return { id, folder: steps.slice(0, depth).join(sep) || '.', file, objects };
  });
}

/** Beside a cluster's own folder, any other file with its objects is a copy. */
function joined(pieces: [Output, ...Output[]]): Output {
  const objects = pieces.flatMap((piece) => piece.objects);
  return pieces.find(({ file, id }) => isLaidOut(file, id)) ?? { ...pieces[0], objects };
}

/**
 * The output that a commit holds. That which is applied also shows what an upgrade of capifold would change, but a
 * snapshot, taken for it, would hide rollouts.
 */
export class CommittedOutput {
  readonly byCluster: Map<string, Output[]>;
  readonly #passedOver = new Set<string>();
  readonly #reworked = new Map<string, boolean>();
  readonly #changedAfter = new Map<string, Set<string>>();

  constructor(
    private readonly commit: Commit,
    private readonly old: Survey,
    private readonly isUnchanged: (file: string) => boolean,
    recall: Recall,
  ) {
    const recalled = recall(old.output);
    const outputs = old.output.flatMap((source) => outputsIn(source, recalled));
    const pieces = groupBy(outputs, ({ id, folder }) => `${id} ${folder}`);
    this.byCluster = groupBy([...pieces.values()].map(joined), ({ id }) => id);
  }

  /** Whether a kpt package runs functions of its own, whose edits its output has and the new side lacks. */
  #isReworked(folder: string): boolean {
    const file = join(dirname(folder), 'Kptfile');
    let isReworked = this.#reworked.get(file);
    if (isReworked === undefined) {
      const path = join(this.commit.root, file);
      const [kptfile] = existsSync(path) ? unlessBroken(() => loadDocuments({ file, text: readText(path) })) : [];
      const isForeign = (step: Json) => !someText(step, (text) => text.includes('capifold'));
      isReworked = [valueAt(kptfile, ['pipeline', 'mutators']) ?? []].flat().some(isForeign);
      this.#reworked.set(file, isReworked);
    }
    return isReworked;
  }

  /** Output by another name may be a snapshot. It can hide nothing where the intents have not changed since. */
  #isHarmless(folder: string, sources: readonly string[]): boolean {
    const changed = this.#changedAfter.get(folder) ?? this.commit.changedAfter(folder);
    this.#changedAfter.set(folder, changed);
    return sources.every((file) => !changed.has(file) && this.isUnchanged(file));
  }

  /** `sources` are the cluster's intent, and then its profiles. */
  appliedFor(id: string, sources: readonly [string, ...string[]]): Output | undefined {
    const all = this.byCluster.get(id) ?? [];
    const rivals = (this.old.intents.get(id) ?? []).filter(({ file }) => file !== sources[0]);
    const own = all.filter(({ folder, objects }) => {
      const isBeside = (file: string) => isInside(dirname(folder), file);
      const isWhole = objects.filter(({ kind }) => kind === 'Cluster').length === 1;
      return isWhole && isBeside(sources[0]) && !rivals.some(({ file }) => isBeside(file));
    });
    const [nearest] = own
      .filter(({ folder }) => basename(folder) === RENDERED)
      .sort((a, b) => b.folder.length - a.folder.length);
    if (nearest) return this.#isReworked(nearest.folder) ? undefined : nearest;
    const [only, rival] = own.filter(({ folder, file }) => isLaidOut(file, id) && this.#isHarmless(folder, sources));
    if (only && !rival) return only;
    for (const { folder } of all) this.#passedOver.add(folder);
    return undefined;
  }

  get notes(): string[] {
    const snapshots = sortedSet(this.#passedOver);
    const kptfiles = [...this.#reworked].flatMap(([file, isReworked]) => (isReworked ? file : []));
    return [
      snapshots.length > 0 &&
        `the output in ${listed(snapshots)} may be a snapshot, and was not used; if it is what gets applied, name it with --against`,
      kptfiles.length > 0 && `what the other functions in ${listed(kptfiles)} do is on neither side of this plan`,
    ].filter((note) => note !== false);
  }
}
