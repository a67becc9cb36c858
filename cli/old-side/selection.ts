import { basename, dirname, extname } from 'node:path';
import { isInside } from '../../lib/files.ts';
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
  /** The paths of the command line, and the files of the new side's intents. */
  readonly #named: string[];
  #now: Survey | undefined;

  /** The work tree is surveyed only if something has left its file. */
  constructor(
    private readonly old: Survey,
    current: readonly Current[],
    paths: readonly string[],
    private readonly surveyNow: () => Survey,
  ) {
    this.#ids = new Set(current.map(({ id }) => id));
    this.#named = [...paths, ...current.flatMap(({ file }) => file ?? [])];
    for (const cluster of current) this.#pair(cluster);
    if (paths.length > 0) this.#noteArrivals(current);
    const left = [...old.intents.values()]
      .flat()
      .filter((each) => !this.#ids.has(each.id) && (old.named.has(each.file) || !this.#stays(each)));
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

  #noteArrivals(current: readonly Current[]): void {
    const files = new Map(current.map(({ id, file }) => [id, file]));
    const arrivals = this.intents.filter(({ id, file }) => {
      const now = files.get(id);
      return now !== undefined && !this.old.named.has(file) && (now === file || dirname(now) !== dirname(file));
    });
    if (arrivals.length === 0) return;
    const places = listed(arrivals.map(({ file }) => file));
    this.notes.push(
      `${places} lay outside these paths; a cluster that was not applied from there is new, whatever the plan says`,
    );
  }

  #takeDepartures(left: Found[]): void {
    const present = [...this.now.intents.values()].flat();
    const aboveAny = new Set(present.flatMap(({ file }) => foldersAbove(file)));
    const aboveNamed = new Set(this.#named.flatMap(foldersAbove));
    const names = new Set(this.#named.map((path) => basename(path)));
    const taken = new Set<string>();
    for (const intent of left) {
      const { id, file } = intent;
      const moved = this.now.intents.get(id)?.find((twin) => !this.old.holds(twin));
      const wasNamed = this.old.named.has(file);
      // One that has moved is just not named, unless it was before, or its whole folder has left the fleet.
      const isBeside = moved && dirname(moved.file) === dirname(file) && extname(moved.file) === extname(file);
      const isFolderGone = !aboveAny.has(dirname(file)) && moved && !aboveNamed.has(dirname(moved.file));
      if (moved && (wasNamed ? isBeside : !isFolderGone)) continue;
      // Only a folder that still has clusters, of which none is named, shows that it is another fleet's.
      const folder = foldersAbove(file).find((each) => aboveAny.has(each)) ?? '.';
      if (!wasNamed && !aboveNamed.has(folder) && !names.has(basename(file))) {
        this.notes.push(`${id} is deleted too, from ${file}, which lies outside these paths`);
      } else if (!taken.has(id)) {
        taken.add(id);
        this.intents.push(intent);
        if (moved) this.notes.push(`${id} moves to ${moved.file}, outside these paths, and so counts as deleted`);
        else if (!wasNamed)
          this.notes.push(`${id} was in ${file}, which a glob may have matched, and so counts as deleted`);
      }
    }
  }

  /** The old profile of a name that an old intent used, if that can be told. */
  profile(name: string, { file: user }: Found): Found | undefined {
    const all = this.old.profiles.get(name) ?? [];
    if (all.length < 2) return all[0];
    // An intent from outside the paths may have been another fleet's, with that fleet's profiles.
    const folders = this.old.named.has(user) ? [] : foldersAbove(user);
    const [first, second] = preferring(
      preferring(
        all,
        ...folders.map(
          (folder) =>
            ({ file }: Found) =>
              isInside(folder, file),
        ),
        () => true,
      ),
      ({ file }) => this.old.named.has(file),
      (profile) => !this.#stays(profile),
      () => true,
    );
    return second ? undefined : first;
  }

  isUnchanged(file: string): boolean {
    return this.now.files.get(file) === this.old.files.get(file);
  }

  /** Whether a cluster has an intent that is neither on the new side nor leaving. */
  isUnnamed(id: string): boolean {
    return !this.#ids.has(id) && this.old.intents.has(id) && !this.intents.some((intent) => intent.id === id);
  }
}
