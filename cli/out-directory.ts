import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { GENERATED_HEADER, isOwnOutput, MANIFESTS_FILE } from '../functions/output.ts';
import { Refusal } from '../lib/diagnostics.ts';
import { errorCode, normalizeText, reasonOf } from '../lib/files.ts';
import { toYaml } from '../lib/yaml/emit.ts';

const KUSTOMIZATION = 'kustomization.yaml';
const STAGING = '.capifold-staging';

export interface RenderedCluster {
  /** `namespace/name`, which is also its folder. */
  id: string;
  text: string;
}

function kustomization(resources: string[]): string {
  return GENERATED_HEADER + toYaml({ apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources });
}

/** By path within the directory. The top kustomization comes last, since it names the others. */
export function filesOf(clusters: readonly RenderedCluster[], kept: readonly string[] = []): Map<string, string> {
  const own = kustomization([MANIFESTS_FILE]);
  const files = clusters.flatMap(({ id, text }) => [
    [`${id}/${MANIFESTS_FILE}`, GENERATED_HEADER + text] as const,
    [`${id}/${KUSTOMIZATION}`, own] as const,
  ]);
  return new Map([...files, [KUSTOMIZATION, kustomization([...clusters.map(({ id }) => id), ...kept].sort())]]);
}

/** The directory of `render --out`, and how it differs from a fleet. */
export class OutDirectory {
  /** Clusters that have a folder and no intent. */
  readonly gone: string[];
  /** Files to write, by their path within the directory. */
  readonly stale = new Map<string, string>();

  constructor(
    private readonly root: string,
    clusters: readonly RenderedCluster[],
    private readonly prune: boolean,
  ) {
    const current = new Set(clusters.map(({ id }) => id));
    const folders = this.#folders('').flatMap((namespace) =>
      this.#folders(namespace).map((name) => `${namespace}/${name}`),
    );
    this.gone = folders.filter((id) => !current.has(id) && isOwnOutput(this.read(`${id}/${MANIFESTS_FILE}`) ?? ''));
    // Until it is pruned, a cluster stays listed, or Flux would delete it all the same.
    for (const [path, text] of filesOf(clusters, prune ? [] : this.gone)) {
      const old = this.read(path);
      if (old !== undefined && !isOwnOutput(old))
        throw new Refusal(
          `${join(root, path)} was not written by capifold, so it is left alone; move it away, or choose another directory`,
        );
      // Git may have given it other line ends.
      if (old !== text && normalizeText(old ?? '') !== text) this.stale.set(path, text);
    }
  }

  #folders(path: string): string[] {
    if (!existsSync(join(this.root, path))) return [];
    const entries = readdirSync(join(this.root, path), { withFileTypes: true });
    return entries
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
      .map(({ name }) => name)
      .sort();
  }

  read(path: string): string | undefined {
    try {
      return readFileSync(join(this.root, path), 'utf8');
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return undefined;
      throw new Refusal(`cannot read ${join(this.root, path)}: ${reasonOf(error)}`, { cause: error });
    }
  }

  /**
   * Writes everything aside first, so that a full disk changes nothing, and then renames it into place. Killed at any
   * point, it leaves each cluster either as it was or as it should be.
   */
  update(): void {
    const staging = join(this.root, STAGING);
    const isNew = !existsSync(this.root);
    try {
      rmSync(staging, { recursive: true, force: true });
      mkdirSync(staging, { recursive: true });
      writeFileSync(join(staging, '.gitignore'), '*\n');
      for (const [path, text] of this.stale) {
        mkdirSync(dirname(join(staging, path)), { recursive: true });
        writeFileSync(join(staging, path), text);
      }
      for (const path of this.stale.keys()) this.#moveIn(staging, path);
      if (this.prune) for (const id of this.gone) this.#remove(staging, id);
    } catch (error) {
      throw new Refusal(`cannot write to ${this.root}: ${reasonOf(error)}`, { cause: error });
    } finally {
      if (existsSync(staging)) rmSync(staging, { recursive: true });
      if (isNew) removeIfEmpty(this.root);
    }
  }

  #moveIn(staging: string, path: string): void {
    // A new cluster's folder arrives whole, with its second file in it.
    const unit = existsSync(join(this.root, dirname(path))) ? path : dirname(path);
    if (!lstatSync(join(staging, unit), { throwIfNoEntry: false })) return;
    mkdirSync(dirname(join(this.root, unit)), { recursive: true });
    renameSync(join(staging, unit), join(this.root, unit));
  }

  #remove(staging: string, id: string): void {
    const folder = join(this.root, id);
    const own = [KUSTOMIZATION, MANIFESTS_FILE].filter((file) => isOwnOutput(this.read(`${id}/${file}`) ?? ''));
    if (readdirSync(folder).length === own.length) renameSync(folder, join(staging, id.replace('/', '.')));
    else for (const file of own) rmSync(join(folder, file));
    removeIfEmpty(dirname(folder));
  }
}

function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}
