import { basename, dirname, sep } from 'node:path';
import { MANIFESTS_FILE, RENDERED } from '../../functions/output.ts';
import { groupBy, sortedSet } from '../../lib/collections.ts';
import { Refusal } from '../../lib/diagnostics.ts';
import { isInside } from '../../lib/files.ts';
import { markedCluster, type KubeObject } from '../../lib/kube.ts';
import { listed } from '../../lib/wording.ts';
import { readManifests } from '../../lib/yaml/manifests.ts';
import type { Source } from '../../lib/yaml/parse.ts';
import type { Commit } from './commit.ts';

/** One cluster's objects in one folder of output. */
export interface Output {
  id: string;
  folder: string;
  /** Whether it lies as `render --out` and kpt lay it out. */
  isLaidOut: boolean;
  files: string[];
  objects: KubeObject[];
}

function outputsIn({ file, text }: Source): Output[] {
  let objects: KubeObject[];
  try {
    ({ objects } = readManifests([{ file, text }]));
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
  return [...groupBy(objects, (object) => markedCluster(object) ?? '')].map(([id, own]) => {
    const steps = file.split(sep);
    const isLaidOut = steps.slice(-3).join('/') === `${id}/${MANIFESTS_FILE}`;
    const depth = isLaidOut ? steps.length - 3 : steps.lastIndexOf(RENDERED) + 1 || steps.length;
    return { id, folder: steps.slice(0, depth).join(sep) || '.', isLaidOut, files: [file], objects: own };
  });
}

/**
 * The output that a commit holds. That which is applied also shows what an upgrade of capifold would change, but a
 * snapshot, taken for it, would hide rollouts.
 */
export class CommittedOutput {
  readonly byCluster: Map<string, Output[]>;
  readonly #passedOver = new Set<string>();
  readonly #changedAfter = new Map<string, Set<string>>();

  constructor(
    private readonly commit: Commit,
    sources: readonly Source[],
  ) {
    const joined = [...groupBy(sources.flatMap(outputsIn), ({ id, folder }) => `${id} ${folder}`).values()].map(
      (pieces): Output => ({
        ...pieces[0],
        files: pieces.flatMap(({ files }) => files),
        objects: pieces.flatMap(({ objects }) => objects),
      }),
    );
    this.byCluster = groupBy(joined, ({ id }) => id);
  }

  #isAsNewAs(folder: string, sources: readonly string[]): boolean {
    const changed = this.#changedAfter.get(folder) ?? this.commit.changedAfter(folder);
    this.#changedAfter.set(folder, changed);
    return !sources.some((file) => changed.has(file));
  }

  /** `sources` are the cluster's intent, and then its profiles. */
  appliedFor(id: string, [intent, ...profiles]: readonly [string, ...string[]]): Output | undefined {
    const all = this.byCluster.get(id) ?? [];
    const whole = all.filter(({ objects }) => objects.filter(({ kind }) => kind === 'Cluster').length === 1);
    const [nearest] = whole
      .filter(({ folder }) => basename(folder) === RENDERED && isInside(dirname(folder), intent))
      .sort((a, b) => b.folder.length - a.folder.length);
    const [only, rival] = nearest
      ? [nearest]
      : whole.filter(({ folder, isLaidOut }) => isLaidOut && this.#isAsNewAs(folder, [intent, ...profiles]));
    if (only && !rival) return only;
    for (const { folder } of all) this.#passedOver.add(folder);
    return undefined;
  }

  get notes(): string[] {
    if (this.#passedOver.size === 0) return [];
    return [
      `the output in ${listed(sortedSet(this.#passedOver))} may be a snapshot, and was not used; if it is what gets applied, name it with --against`,
    ];
  }
}
