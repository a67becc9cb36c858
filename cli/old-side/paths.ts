import { existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import { groupBy, sortedSet } from '../../lib/collections.ts';
import { Refusal } from '../../lib/diagnostics.ts';
import { isInside } from '../../lib/files.ts';
import { repositoryOf } from '../repository.ts';
import type { Commit } from './commit.ts';

// The paths of a command line, which a shell has matched against the work tree, as they apply to an older commit.

/** The outermost, since some of the paths may lie in a submodule. */
export function repositoryOfAll(paths: readonly string[]): string {
  const [repository] = sortedSet(paths.flatMap((path) => repositoryOf(path) ?? []));
  if (!repository) throw new Refusal(`--base needs a Git repository, and ${paths[0]} is in none`);
  const stray = paths.find((path) => !isInside(repository, resolve(path)));
  if (stray) throw new Refusal(`${stray} is outside the repository ${repository}, so --base cannot find its old state`);
  return repository;
}

/** Undefined for standard input or a pipe. */
export function fileIn(realRepository: string, path: string): string | undefined {
  return existsSync(path) ? relative(realRepository, realpathSync.native(path)) : undefined;
}

const isThere = (path: string) => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

function namesIn(folder: string, extension: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => extname(name) === extension && !name.startsWith('.'));
}

/** Where all of a folder's files with one extension are named, or a glob has matched none, so were those that are gone. */
function matchedThen({ repository, root }: Commit, files: readonly string[]): string[] {
  return [...groupBy(files, (file) => join(dirname(file), extname(file))).values()].flatMap((named) => {
    const [folder, extension] = [dirname(named[0]), extname(named[0])];
    const names = new Set(named.map((file) => basename(file)));
    const isWhole =
      /^\.(?:ya?ml|json)$/.test(extension) &&
      namesIn(join(repository, folder), extension).every((name) => names.has(name));
    return (isWhole ? namesIn(join(root, folder), extension) : []).map((name) => join(folder, name));
  });
}

/** Takes paths from the top of the repository, and gives those in the commit's tree. */
export function pathsAt(commit: Commit, paths: readonly string[]): string[] {
  const { repository, root, ref } = commit;
  // A shell leaves a glob as it is if it matches nothing.
  const fixedPart = (path: string) => path.replace(/[^/]*[*?][^]*/, '');
  const stray = paths.find((path) => ![repository, root].some((top) => isThere(join(top, fixedPart(path)))));
  if (stray) throw new Refusal(`there is no ${stray}, neither now nor at ${ref}`);
  return [...paths, ...matchedThen(commit, paths)].map((path) => join(root, path)).filter(isThere);
}
