import { basename, dirname } from 'node:path';
import { listed } from '../../lib/wording.ts';
import type { Found, Survey } from './survey.ts';

/** A cluster of the new side. */
export interface Current {
  id: string;
  /** From the top of the repository. Absent for standard input. */
  file: string | undefined;
}

function foldersAbove(file: string): string[] {
  const folder = dirname(file);
  return folder === file ? [] : [folder, ...foldersAbove(folder)];
}

/** The first of some lists that is not empty. */
function preferring<T>(all: readonly T[], ...tests: ((item: T) => boolean)[]): T[] {
  for (const test of tests) {
    const fitting = all.filter(test);
    if (fitting.length > 0) return fitting;
  }
  return [];
}

/**
 * Which documents of the old commit the command line stands for. A shell's glob matches only what exists now, so the
 * paths alone would hide every deletion and every move.
 */
export class Selection {
  /** The old intents of the new side's clusters, and of those that leave. */
  readonly intents: Found[] = [];
  /** The clusters that have several old intents, with the reason why none is taken. */
  readonly ambiguous = new Map<string, string>();
  readonly notes: string[] = [];
  readonly #ids: Set<string>;
  readonly #files: string[];
  #now: Survey | undefined;

  /** The work tree is surveyed only if something has left its file. */
  constructor(
    private readonly old: Survey,
    current: readonly Current[],
    private readonly surveyNow: () => Survey,
  ) {
    this.#ids = new Set(current.map(({ id }) => id));
    this.#files = current.flatMap(({ file }) => file ?? []);
    for (const cluster of current) this.#pair(cluster);
    const left = [...old.intents.values()].flat().filter((each) => !this.#ids.has(each.id) && !this.#stays(each));
    if (left.length > 0) this.#takeDepartures(left);
  }

  get now(): Survey {
    return (this.#now ??= this.surveyNow());
  }

  /** A file that is broken now, and was not named, is taken to hold what it held. */
  #stays(document: Found): boolean {
    return this.now.holds(document) || this.now.files.get(document.file)?.fault !== undefined;
  }

  #pair({ id, file }: Current): void {
    const twins = this.old.intents.get(id) ?? [];
    const fitting = preferring(
      twins,
      (twin) => twin.file === file,
      (twin) => this.old.named.has(twin.file),
      (twin) => file === undefined || !this.#stays(twin),
    );
    const files = (all: Found[]) => listed(all.map((each) => each.file));
    if (fitting.length > 1) this.ambiguous.set(id, `it had ${fitting.length} intents, in ${files(fitting)}`);
    else if (fitting.length === 1) this.intents.push(...fitting);
    else if (twins.length > 0)
      this.notes.push(`${id} counts as new, and the one in ${files(twins)} as another cluster`);
  }

  #takeDepartures(left: Found[]): void {
    const present = [...this.now.intents.values()].flat();
    const withUnnamed = new Set(present.flatMap(({ id, file }) => (this.#ids.has(id) ? [] : dirname(file))));
    const withNamed = new Set(this.#files.map(dirname));
    const aboveAny = new Set(present.flatMap(({ file }) => foldersAbove(file)));
    const aboveNamed = new Set(this.#files.flatMap(foldersAbove));
    const names = new Set(this.#files.map((file) => basename(file)));
    const taken = new Set<string>();
    for (const intent of left) {
      const { id, file } = intent;
      const moved = this.now.intents.get(id)?.find((twin) => !this.old.holds(twin));
      // Where only some of a folder's clusters are named, one that has moved is just not named either.
      if (moved && (withUnnamed.has(dirname(file)) || withNamed.has(dirname(moved.file)))) continue;
      // Only a folder that still has clusters, of which none is named, shows that it is another fleet's.
      const folder = foldersAbove(file).find((each) => aboveAny.has(each)) ?? '.';
      const isOurs = this.old.named.has(file) || aboveNamed.has(folder) || names.has(basename(file));
      if (!isOurs) {
        if (!moved) this.notes.push(`${id} is deleted too, from ${file}, which lies outside these paths`);
      } else if (!taken.has(id)) {
        taken.add(id);
        this.intents.push(intent);
        if (moved) this.notes.push(`${id} moves to ${moved.file}, outside these paths, and so counts as deleted`);
      }
    }
  }

  /** The one old profile of a name that these paths stood for, if that can be told. */
  profile(name: string): Found | undefined {
    const [first, second] = preferring(
      this.old.profiles.get(name) ?? [],
      ({ file }) => this.old.named.has(file),
      (profile) => !this.#stays(profile),
      () => true,
    );
    return second ? undefined : first;
  }

  /** Whether a cluster has an intent that is neither on the new side nor leaving. */
  isUnnamed(id: string): boolean {
    return !this.#ids.has(id) && this.old.intents.has(id) && !this.intents.some((intent) => intent.id === id);
  }
}
