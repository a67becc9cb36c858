import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { renderFleet } from '../../functions/pipeline.ts';
import { newRun } from '../../functions/stage.ts';
import { checkEnvelope } from '../../intent/fleet.ts';
import { groupBy, sortedSet } from '../../lib/collections.ts';
import { Diagnostics, Refusal } from '../../lib/diagnostics.ts';
import { isInside, STDIN } from '../../lib/files.ts';
import { markedCluster } from '../../lib/kube.ts';
import { counted, listed, placeOf } from '../../lib/wording.ts';
import { nodeAt } from '../../lib/yaml/tree.ts';
import { REGISTRY } from '../../parts/index.ts';
import { repositoryOf } from '../repository.ts';
import { Commit } from './commit.ts';
import { CommittedOutput, type Output } from './committed-output.ts';
import { fromManifests, type OldSide } from './manifests.ts';
import { Selection, type Current } from './selection.ts';
import { fileIn, Survey, type Found } from './survey.ts';

export interface Request {
  ref: string;
  paths: readonly string[];
  /** The new side's clusters, each with the path of its intent. */
  clusters: readonly { id: string; file: string }[];
  /** The commit's output, which is otherwise searched for. */
  against?: string;
  namespace?: string;
}

/** The outermost, since some of the paths may lie in a submodule. */
function repositoryOfAll(paths: readonly string[]): string {
  const [repository] = sortedSet(paths.flatMap((path) => repositoryOf(path) ?? []));
  if (!repository) throw new Refusal(`--base needs a Git repository, and ${paths[0]} is in none`);
  const stray = paths.find((path) => !isInside(repository, resolve(path)));
  if (stray) throw new Refusal(`${stray} is outside the repository ${repository}, so --base cannot find its old state`);
  return repository;
}

function profileNames({ node }: Found): string[] {
  const list = nodeAt(node, ['spec', 'profiles']);
  return list?.type === 'list' ? list.items.flatMap((item) => (item.type === 'scalar' ? String(item.value) : [])) : [];
}

function faultInName(intent: Found): string | undefined {
  const diagnostics = new Diagnostics();
  checkEnvelope(intent, diagnostics);
  const error = diagnostics.inFileOrder().find(({ field = '' }) => /^metadata(?!\.labels|\.annotations)/.test(field));
  return error && `${placeOf(error)}: ${error.message}`;
}

/** What may have held intents or profiles of the paths, and gives none. */
interface Unread {
  reason: string;
  mayHaveHeld: (file: string | undefined) => boolean;
}

/** What a commit would have applied of the clusters that a command line stands for. */
class Base {
  readonly #old: Survey;
  readonly #selection: Selection;
  readonly #current: Current[];
  readonly #paths: string[];
  readonly #side: OldSide = { objects: [], source: '', notes: [], gaps: new Map() };

  constructor(
    private readonly commit: Commit,
    private readonly request: Request,
  ) {
    const { repository, root } = commit;
    const workTree = realpathSync(repository);
    this.#paths = request.paths.flatMap((path) => (path === STDIN ? [] : relative(repository, path)));
    const under = (top: string) => this.#paths.map((path) => join(top, path)).filter((path) => existsSync(path));
    this.#old = new Survey(root, under(root));
    this.#current = request.clusters.map(({ id, file }) => ({ id, file: fileIn(repository, file) }));
    this.#selection = new Selection(this.#old, this.#current, () => new Survey(workTree, under(workTree), this.#old));
  }

  get #title(): string {
    const { ref, hash } = this.commit;
    return hash.startsWith(ref) ? ref : `${ref} (${hash.slice(0, 7)})`;
  }

  outputAt(path: string): OldSide {
    const { repository, root, ref } = this.commit;
    const place = join(root, relative(repository, path));
    // Before the first cluster there was nothing to render.
    if (!existsSync(place) && this.#selection.intents.length === 0) return this.search();
    if (!existsSync(place)) throw new Refusal(`${ref} has intents, but no ${path}`);
    const side = fromManifests(place, this.request.namespace, `${path} at ${this.#title}`);
    const byCluster = [...groupBy(side.objects, (object) => markedCluster(object) ?? '')];
    return { ...side, objects: byCluster.flatMap(([id, own]) => (this.#selection.isUnnamed(id) ? [] : own)) };
  }

  search(): OldSide {
    const [side, selection] = [this.#side, this.#selection];
    const committed = new CommittedOutput(this.commit, this.#old.output);
    const [outputs, intents] = [new Map<string, Output>(), new Array<Found>()];
    const ids = new Set(this.#current.map(({ id }) => id));
    const unread = this.#unread();
    for (const intent of selection.intents) {
      // A name with a mistake in it was never a cluster's, so mending it deletes none.
      const fault = ids.has(intent.id) ? undefined : faultInName(intent);
      if (fault) {
        unread.push(this.#unreadFile(intent.file, fault));
        continue;
      }
      const sources = this.#profilesOf(intent).map(({ file }) => file);
      const output = committed.appliedFor(intent.id, [intent.file, ...sources]);
      if (output) outputs.set(intent.id, output);
      else intents.push(intent);
    }
    const paired = new Set(selection.intents.map(({ id }) => id));
    for (const { id, file } of this.#current.filter((each) => !paired.has(each.id))) {
      const output = file === undefined ? undefined : committed.appliedFor(id, [file]);
      const gap = selection.ambiguous.get(id) ?? unread.find(({ mayHaveHeld }) => mayHaveHeld(file))?.reason;
      if (output) outputs.set(id, output);
      else if (gap) side.gaps.set(id, gap);
    }
    const rendered = this.#render(intents);
    for (const { objects } of outputs.values()) side.objects.push(...objects);

    const sources = [
      ...(rendered > 0 ? [`the intents of ${counted(rendered, 'cluster')}`] : []),
      ...[...groupBy(outputs.values(), ({ folder }) => folder)].map(
        ([folder, own]) => `the output of ${counted(own.length, 'cluster')} in ${folder}`,
      ),
    ];
    const nothing = side.gaps.size > 0 ? 'nothing that can be compared' : 'no cluster yet';
    side.source = `${listed(sources) || nothing} at ${this.#title}`;
    side.notes.push(
      ...selection.notes,
      ...committed.notes,
      ...this.#prunedFrom(committed, outputs),
      ...unread.map(({ reason }) => `could not be read at ${this.commit.ref}: ${reason}`),
    );
    return side;
  }

  #profilesOf(intent: Found): Found[] {
    return profileNames(intent).flatMap((name) => this.#selection.profile(name) ?? []);
  }

  #isGone(file: string): boolean {
    return !existsSync(join(this.commit.repository, file));
  }

  #unreadFile(broken: string, reason: string): Unread {
    return { reason, mayHaveHeld: (file = broken) => file === broken || this.#isGone(broken) };
  }

  #unread(): Unread[] {
    const overlapsPaths = (folder: string) =>
      this.#paths.some((path) => isInside(folder, path) || isInside(path, folder));
    const submodules = this.commit.lacking.filter(overlapsPaths).map((folder) => ({
      reason: `this clone lacks the old commit of the submodule ${folder}`,
      mayHaveHeld: (file = folder) => isInside(folder, file),
    }));
    const files = [...this.#old.files].flatMap(([file, { fault }]) =>
      fault && (this.#old.named.has(file) || this.#isGone(file)) ? this.#unreadFile(file, fault) : [],
    );
    return [...submodules, ...files];
  }

  /** Returns how many clusters it could render. */
  #render(all: Found[]): number {
    const { objects, gaps } = this.#side;
    const faultOf = ({ file }: Found) => {
      const { isUnsound, fault } = this.#old.files.get(file) ?? {};
      return isUnsound ? fault : undefined;
    };
    const intents = all.filter((intent) => {
      const fault = [intent, ...this.#profilesOf(intent)].map(faultOf).find(Boolean);
      if (fault) gaps.set(intent.id, fault);
      return !fault;
    });
    const profiles = new Set(intents.flatMap((intent) => this.#profilesOf(intent)));
    const diagnostics = new Diagnostics();
    const rendered = new Set<string>();
    for (const bundle of renderFleet([...profiles, ...intents], newRun(REGISTRY, diagnostics))) {
      rendered.add(bundle.id);
      objects.push(...bundle.objects);
    }
    const errors = diagnostics.inFileOrder().filter(({ severity }) => severity === 'error');
    const firstErrors = new Map(
      errors.toReversed().flatMap((error) => [error.file, ...error.clusters].map((key) => [key, error] as const)),
    );
    for (const { id, file } of intents.filter((intent) => !rendered.has(intent.id))) {
      const error = firstErrors.get(id) ?? firstErrors.get(file);
      gaps.set(id, `its old intent does not render: ${error ? `${placeOf(error)}: ${error.message}` : file}`);
    }
    return rendered.size;
  }

  /** The deletion itself was shown when the intent left. */
  #prunedFrom({ byCluster }: CommittedOutput, used: Map<string, Output>): string[] {
    const folders = new Set([...used.values()].map(({ folder }) => folder));
    return [...byCluster.values()].flat().flatMap(({ id, folder, files: [file = ''] }) => {
      const isOrphan = folders.has(folder) && !used.has(id) && !this.#old.intents.has(id);
      return isOrphan && this.#isGone(file)
        ? `${dirname(file)} is pruned, whose intent left earlier; if ${id} still runs, Flux deletes its workers`
        : [];
    });
  }
}

export function fromGit(request: Request): OldSide {
  const { ref, paths, against } = request;
  const commit = new Commit(repositoryOfAll([...paths, ...(against === undefined ? [] : [against])]), ref);
  try {
    const base = new Base(commit, request);
    return against === undefined ? base.search() : base.outputAt(against);
  } finally {
    commit.remove();
  }
}
