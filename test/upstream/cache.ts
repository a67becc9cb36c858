import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { textHash } from '../../lib/names.ts';

const CACHE = process.env.CAPIFOLD_CACHE ?? join(homedir(), '.cache/capifold');

/** Where `.ci/install` puts its programs. */
export const INSTALLED = join(CACHE, 'tools/bin');

/** A folder that is built once for each state of its sources. */
export function cached(name, sources, fill) {
  const folder = join(CACHE, `${name}-${textHash(JSON.stringify(sources))}`);
  // A marker and not a rename, because a Python environment cannot move.
  const done = join(folder, 'done');
  return {
    folder,
    build() {
      if (existsSync(done)) return;
      console.log(`building ${name}`);
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(folder, { recursive: true });
      fill(folder);
      writeFileSync(done, '');
    },
  };
}

/** Runs one step of a build, with its output shown and no limit on its time. */
export const step = (program, args, cwd) => execFileSync(program, args, { cwd, stdio: 'inherit' });
