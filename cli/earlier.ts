import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { renderFleet } from '../functions/pipeline.ts';
import { readDocuments } from '../functions/resolve/read.ts';
import { newRun } from '../functions/stage.ts';
import { DEFAULT_NAMESPACE } from '../intent/defaults.ts';
import type { IntentDocument } from '../intent/documents.ts';
import { API_VERSION } from '../intent/schema/spec.ts';
import { groupBy } from '../lib/collections.ts';
import { Diagnostics, messageOf, Refusal } from '../lib/diagnostics.ts';
import { findFiles, isInside, readManifestFiles, readText } from '../lib/files.ts';
import { findObject, MARK, markedCluster, type KubeObject } from '../lib/kube.ts';
import { describe } from '../lib/wording.ts';
import { LIMITS } from '../lib/yaml/limits.ts';
import { readManifests } from '../lib/yaml/manifests.ts';
import { textAt } from '../lib/yaml/tree.ts';
import { CLUSTER } from '../parts/cluster/kinds.ts';
import { REGISTRY } from '../parts/index.ts';
import { repositoryOf } from './repository.ts';

// The old side of a plan. Finding nothing is an error: taken for "everything is new", it would hide every rollout.

export function readEarlier(path: string, shownAs = path): KubeObject[] {
  const { objects, hasList } = readManifests(readManifestFiles([path]));
  const isEmptyListing = hasList && objects.length === 0;
  if (!isEmptyListing && !findObject(objects, CLUSTER)) {
    throw new Refusal(
      `${shownAs} holds no Cluster; it must hold earlier manifests${findObject(objects, { apiVersion: API_VERSION, kind: 'ClusterIntent' }) ? ', not intents (for those, use --base)' : ''}`,
    );
  }
  return objects;
}

function checkOut(repository: string, ref: string, scratch: string): string {
  const tree = join(scratch, 'tree');
  // An index of its own leaves the user's work tree and index alone.
  const git = (...args: string[]) =>
    execFileSync('git', args, {
      cwd: repository,
      env: { ...process.env, GIT_INDEX_FILE: join(scratch, 'index') },
      stdio: 'pipe',
    });
  try {
    git('read-tree', '--end-of-options', ref);
    git('checkout-index', '--all', '--ignore-skip-worktree-bits', `--prefix=${tree}/`);
  } catch (error) {
    throw new Refusal(`cannot read ${ref} from Git: ${messageOf(error).trim().split('\n').at(-1)}`, { cause: error });
  }
  return tree;
}

/** The committed objects of these clusters, wherever in the repository they are. */
function committedOutput(tree: string, ids: Set<string>): Map<string, KubeObject[]> {
  const output = new Map<string, KubeObject[]>();
  for (const { path } of findFiles([tree], { boundary: tree, onError: () => undefined })) {
    let text: string;
    try {
      text = readText(path, LIMITS.manifestBytes);
    } catch {
      continue;
    }
    if (!new RegExp(`^ +${MARK.cluster}: `, 'm').test(text)) continue;
    for (const [id, objects] of groupBy(
      readManifests([{ file: relative(tree, path), text }]).objects,
      (object) => markedCluster(object) ?? '',
    )) {
      if (!ids.has(id)) continue;
      if (findObject(objects, CLUSTER) && findObject(output.get(id) ?? [], CLUSTER))
        throw new Refusal(`the cluster ${id} is committed in more than one place; name the right one with --against`);
      output.set(id, [...(output.get(id) ?? []), ...objects]);
    }
  }
  return output;
}

const idOf = ({ node }: IntentDocument) =>
  `${textAt(node, 'metadata', 'namespace') ?? DEFAULT_NAMESPACE}/${textAt(node, 'metadata', 'name')}`;

function objectsAt(tree: string, paths: string[], current: readonly string[], ref: string): KubeObject[] {
  const diagnostics = new Diagnostics();
  const documents = paths.length ? readDocuments(paths, diagnostics, tree) : [];
  const intents = documents.filter(({ kind }) => kind === 'ClusterIntent');
  const output = committedOutput(tree, new Set([...current, ...intents.map(idOf)]));
  // Output comes first, because it also shows what an upgrade of capifold would change.
  const rest = documents.filter((document) => document.kind !== 'ClusterIntent' || !output.has(idOf(document)));
  const needsRender = rest.some(({ kind }) => kind === 'ClusterIntent');
  const rendered = needsRender
    ? [...renderFleet(rest, newRun(REGISTRY, diagnostics))].flatMap(({ objects }) => objects)
    : [];
  const error = diagnostics
    .inFileOrder()
    .find(({ severity, rule }) => severity === 'error' && rule !== 'intent-missing');
  if (error && (needsRender || output.size === 0))
    throw new Refusal(
      `the intents of ${ref} do not render:\n${describe({ ...error, file: relative(tree, error.file) })}`,
    );
  if (output.size === 0 && rendered.length === 0)
    throw new Refusal(`${ref} has neither output nor intents for these paths`);
  return [...[...output.values()].flat(), ...rendered];
}

/** What a commit would have applied. `against` names its committed output, which is otherwise searched for. */
export function readFromGit(
  ref: string,
  paths: readonly string[],
  against: string | undefined,
  current: readonly string[],
): KubeObject[] {
  const repository = repositoryOf(paths[0] ?? '.');
  if (!repository) throw new Refusal(`--base needs a Git repository, and ${paths[0]} is in none`);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'capifold-')));
  try {
    const tree = checkOut(repository, ref, scratch);
    const inTree = (path: string) => {
      if (!isInside(repository, resolve(path))) throw new Refusal(`${path} is outside the repository`);
      return join(tree, relative(repository, path));
    };
    if (against === undefined)
      return objectsAt(
        tree,
        paths.map(inTree).filter((path) => existsSync(path)),
        current,
        ref,
      );
    if (!existsSync(inTree(against))) throw new Refusal(`${ref} has no ${against}`);
    return readEarlier(inTree(against), `${ref}:${against}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
