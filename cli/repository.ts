import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** The top of the Git work tree that a path lies in. */
export function repositoryOf(path: string): string | undefined {
  for (let folder = resolve(path); ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}
