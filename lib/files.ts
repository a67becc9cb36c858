import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { byText } from './collections.ts';
import { messageOf, Refusal } from './diagnostics.ts';
import { inMebibytes, LIMITS } from './yaml/limits.ts';
import type { Source } from './yaml/parse.ts';

export const STDIN = '-';
const YAML_FILE = /\.(?:ya?ml|json)$/i;

const SYSTEM_ERRORS: Record<string, string> = {
  ENOENT: 'no such file or directory',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ELOOP: 'symbolic links form a loop',
  ENOTDIR: 'a part of the path is not a directory',
  EISDIR: 'it is a directory',
  ENOSPC: 'no space left on the device: the disk is full',
  EPIPE: 'the pipe was closed',
  EROFS: 'the file system is read-only',
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function reasonOf(error: unknown): string {
  return SYSTEM_ERRORS[errorCode(error) ?? ''] ?? messageOf(error);
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** A parent may hand over a non-blocking pipe, on which a synchronous call must wait and try again. */
export function whenReady<T>(call: () => T): T {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error;
      pause(2);
    }
  }
}

const scratch = Buffer.allocUnsafeSlow(64 * 1024);

/** Reads in pieces, because the size of a pipe or a device says nothing. */
function readBytes(path: string, limit: number): Buffer {
  const descriptor = path === STDIN ? 0 : openSync(path, 'r');
  try {
    const pieces: Buffer[] = [];
    for (let total = 0; total <= limit;) {
      const count = whenReady(() => readSync(descriptor, scratch));
      if (count === 0) return Buffer.concat(pieces);
      pieces.push(Buffer.from(scratch.subarray(0, count)));
      total += count;
    }
    throw new Refusal(`its size is past the limit of ${inMebibytes(limit)}`);
  } finally {
    if (path !== STDIN) closeSync(descriptor);
  }
}

function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : 'utf-8';
}

/** Drops byte-order marks, which joined files also have after a `---`, and makes every line end in LF. */
export function normalizeText(text: string): string {
  return text.replace(/\r+\n|\r/g, '\n').replace(/^\ufeff/gm, '');
}

export function readText(path: string, limit: number = LIMITS.fileBytes): string {
  const bytes = readBytes(path, limit);
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal('it is binary, or text in an encoding other than UTF-8 or UTF-16');
  }
  if (text.includes('\0')) throw new Refusal('it is a binary file, not text');
  return normalizeText(text);
}

export function isInside(root: string, path: string): boolean {
  const way = relative(root, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

export interface FoundFile {
  path: string;
  /** Whether the user named it, as opposed to its directory. */
  named: boolean;
  /** Without links. A pipe has none. */
  real?: string;
}

export interface SearchOptions {
  /** A real path that nothing may lead out of. */
  boundary?: string;
  onError(path: string, reason: string): void;
}

/** The YAML and JSON files at or below some paths, each once, in a fixed order. Hidden entries are passed over. */
export function findFiles(paths: readonly string[], options: SearchOptions): FoundFile[] {
  const found: FoundFile[] = [];
  const seen = new Set<string>();
  const visit = (path: string, ancestors: string[], plainFile?: string): void => {
    try {
      const real = plainFile ?? realpathSync(path);
      if (options.boundary !== undefined && !isInside(options.boundary, real)) {
        throw new Refusal('it leads out of the repository');
      }
      if (ancestors.includes(real)) throw new Refusal(SYSTEM_ERRORS.ELOOP);
      const named = ancestors.length === 0;
      const stats = plainFile === undefined ? statSync(real) : undefined;
      if (seen.has(real) || !(named || stats?.isDirectory() || YAML_FILE.test(path))) return;
      seen.add(real);
      if (stats?.isDirectory()) {
        for (const entry of readdirSync(real, { withFileTypes: true }).sort((a, b) => byText(a.name, b.name))) {
          if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
          visit(join(path, entry.name), [...ancestors, real], entry.isFile() ? join(real, entry.name) : undefined);
        }
      } else if (named || stats?.isFile() !== false) found.push({ path, named, real });
    } catch (error) {
      // A shell's <(…) is a link to a pipe, which has no real path.
      const isPipe = options.boundary === undefined && /^\/(?:dev|proc)\//.test(path);
      if (isPipe) found.push({ path, named: true });
      else options.onError(path, reasonOf(error));
    }
  };
  for (const path of new Set(paths)) {
    if (path === STDIN && options.boundary === undefined) found.push({ path, named: true });
    else visit(path, []);
  }
  return found;
}

export function displayName(path: string): string {
  return path === STDIN ? '<stdin>' : path;
}

/** Reads files of manifests, any of which being unreadable ends the run. */
export function readManifestFiles(paths: readonly string[]): Source[] {
  const onError = (path: string, reason: string): never => {
    throw new Refusal(`cannot read ${displayName(path)}: ${reason}`);
  };
  return findFiles(paths, { onError }).map(({ path }) => {
    try {
      return { file: displayName(path), text: readText(path, LIMITS.manifestBytes) };
    } catch (error) {
      return onError(path, reasonOf(error));
    }
  });
}
