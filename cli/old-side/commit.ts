import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf, Refusal } from '../../lib/diagnostics.ts';

const SUBMODULE_ENTRY = /^160000 (\w+) \d\t([^]*)/;

function git(cwd: string, args: string[], env: Record<string, string> = {}): string {
  const options = { cwd, env: { ...process.env, ...env }, stdio: 'pipe', maxBuffer: Infinity } as const;
  return execFileSync('git', args, { ...options, encoding: 'utf8' });
}

/** A commit's files, with those of its submodules, in a temporary directory. */
export class Commit {
  readonly hash: string;
  readonly root: string;
  /** The submodules whose commits this clone does not have. */
  readonly lacking: string[] = [];
  readonly #scratch = realpathSync(mkdtempSync(join(tmpdir(), 'capifold-')));

  constructor(
    readonly repository: string,
    readonly ref: string,
  ) {
    this.root = join(this.#scratch, 'tree');
    try {
      this.hash = git(repository, ['rev-parse', '--verify', '--end-of-options', ref]).trim();
      this.#checkOut(git(repository, ['rev-parse', '--absolute-git-dir']).trim(), this.hash, '');
    } catch (error) {
      this.remove();
      const reason = messageOf(error).trim().split('\n').at(-1) ?? '';
      const isAbsent = reason.includes('Needed a single revision');
      throw new Refusal(
        `cannot read ${ref} from Git: ${isAbsent ? 'this clone has no such commit; a shallow one must fetch it first' : reason}`,
        { cause: error },
      );
    }
  }

  #checkOut(gitFolder: string, hash: string, folder: string): void {
    const tree = join(this.root, folder);
    mkdirSync(tree, { recursive: true });
    // An index of its own leaves the user's work tree and index alone.
    const index = { GIT_INDEX_FILE: join(mkdtempSync(join(this.#scratch, 'index-')), 'index') };
    const here = (...args: string[]) => git(tree, [`--git-dir=${gitFolder}`, `--work-tree=${tree}`, ...args], index);
    here('read-tree', '--no-sparse-checkout', hash);
    here('checkout-index', '--all', '--ignore-skip-worktree-bits');
    for (const entry of here('ls-files', '--stage', '-z').split('\0')) {
      const [, inner, path = ''] = SUBMODULE_ENTRY.exec(entry) ?? [];
      if (!inner) continue;
      // One that has since been moved or removed is still kept under its name.
      const places = [
        join(this.repository, folder, path, '.git'),
        ...namesOf(tree, path).map((name) => resolve(tree, here('rev-parse', '--git-path', `modules/${name}`).trim())),
      ];
      const holder = places.find((place) => hasCommit(place, inner));
      if (holder) this.#checkOut(holder, inner, join(folder, path));
      else this.lacking.push(join(folder, path));
    }
  }

  /** The files that changed, up to this commit, after a folder last did. */
  changedAfter(folder: string): Set<string> {
    const paths = ['--literal-pathspecs', 'rev-list', '-1', this.hash, '--', folder];
    const last = git(this.repository, paths).trim() || this.hash;
    return new Set(git(this.repository, ['diff-tree', '-r', '-z', '--name-only', last, this.hash]).split('\0'));
  }

  /** How many of its commits the work tree's branch lacks. */
  get commitsAhead(): number {
    return Number(ask(this.repository, ['rev-list', '--count', `HEAD..${this.hash}`]) ?? 0);
  }

  remove(): void {
    rmSync(this.#scratch, { recursive: true, force: true });
  }
}

/** Git fails where it finds nothing. */
function ask(cwd: string, args: string[]): string | undefined {
  try {
    return git(cwd, args);
  } catch {
    return undefined;
  }
}

function namesOf(tree: string, submodule: string): string[] {
  const settings = ask(tree, ['config', '--file=.gitmodules', '-z', '--list'])?.split('\0') ?? [];
  return settings.flatMap((setting) => {
    const [, name, path] = /^submodule\.(.*)\.path\n(.*)/.exec(setting) ?? [];
    return name && path === submodule && !name.includes('..') ? name : [];
  });
}

function hasCommit(gitFolder: string, hash: string): boolean {
  const args = [`--git-dir=${gitFolder}`, '--work-tree=.', 'cat-file', '-e', hash];
  return existsSync(gitFolder) && ask(tmpdir(), args) !== undefined;
}
