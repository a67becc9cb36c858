import { randomInt } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { errorCode, pause } from '../../lib/files.ts';

// A run changes the directory only by renames into and out of a staging folder of its own, and waits while there is
// another's. So that folder is the lock, and a run whose folder is taken from it can change nothing more.

const PREFIX = '.capifold-staging';

/** Several times what 5,000 clusters take. Only a run on another machine or in another container needs it. */
const PATIENCE_MS = 30_000;

const PID_SPACE = '/proc/self/ns/pid';

/** Where a process id means something. The containers of one pod share a host name, and each has a process 1. */
const host = () => `${encodeURIComponent(hostname())}.${existsSync(PID_SPACE) ? statSync(PID_SPACE).ino : ''}`;

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

function isAbandoned(root: string, name: string): boolean {
  const [, pid, machine] = /-(\d+)-\d+@(.*)/.exec(name) ?? [];
  if (pid === undefined || (machine === host() && !isRunning(Number(pid)))) return true;
  const changed = lstatSync(join(root, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.abs(Date.now() - changed) > PATIENCE_MS;
}

/** The rename takes all of it away at once. */
function clear(root: string, name: string): void {
  const discarded = join(root, `${PREFIX}.${randomInt(1e9)}`);
  try {
    renameSync(join(root, name), discarded);
    rmSync(discarded, { recursive: true, force: true });
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
}

/** Waits for its turn in a directory, and gives the staging folder, which the caller removes to end that turn. */
export function takeTurn(root: string, onWait: () => void): string {
  const own = `${PREFIX}-${process.pid}-${randomInt(1e9)}@${host()}`;
  const staged = () => readdirSync(root).filter((name) => name.startsWith(PREFIX));
  for (let round = 0; ; round++) {
    mkdirSync(root, { recursive: true });
    for (const name of staged()) if (isAbandoned(root, name)) clear(root, name);
    // Of two runs that get here together, at least the later sees the other.
    mkdirSync(join(root, own));
    if (staged().every((name) => name === own)) {
      writeFileSync(join(root, own, '.gitignore'), '*\n');
      return join(root, own);
    }
    rmSync(join(root, own), { recursive: true, force: true });
    if (round === 0) onWait();
    pause(randomInt(20, 100));
  }
}
