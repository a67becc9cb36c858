import { isMap, isScalar, isSeq, parseDocument } from 'yaml';
import { GENERATED_HEADER, MANIFESTS_FILE } from '../../functions/output.ts';
import { sortedSet } from '../../lib/collections.ts';
import { equal } from '../../lib/json.ts';
import { toYaml } from '../../lib/yaml/emit.ts';

export const KUSTOMIZATION = 'kustomization.yaml';

export interface RenderedCluster {
  /** `namespace/name`, which is also its folder. */
  id: string;
  text: string;
}

export function kustomization(resources: string[]): string {
  return GENERATED_HEADER + toYaml({ apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources });
}

/** By path within the directory. The top kustomization comes last, since it names the others. */
export function filesOf(clusters: readonly RenderedCluster[]): Map<string, string> {
  const own = kustomization([MANIFESTS_FILE]);
  const files = clusters.flatMap(({ id, text }) => [
    [`${id}/${MANIFESTS_FILE}`, GENERATED_HEADER + text] as const,
    [`${id}/${KUSTOMIZATION}`, own] as const,
  ]);
  return new Map([...files, [KUSTOMIZATION, kustomization(clusters.map(({ id }) => id).sort())]]);
}

export interface Relisted {
  text: string;
  /** The entries and keys that a user added. */
  added: string[];
}

/**
 * An earlier kustomization of ours with these resources. What a user added stays, since Flux would delete whatever
 * left. Undefined if it cannot be read.
 */
export function relisted(old: string, own: string[], isStillThere: (entry: string) => boolean): Relisted | undefined {
  const document = parseDocument(old);
  const list = document.get('resources') ?? document.createNode([]);
  if (document.errors.length > 0 || !isMap(document.contents) || !isSeq(list)) return undefined;
  const entries = list.items.map((item) => (isScalar(item) ? String(item.value) : ''));
  const ours = new Set(own);
  const theirs = entries.filter((entry) => !ours.has(entry) && isStillThere(entry));
  const keys = document.contents.items.map(({ key }) => String(key));
  const added = [...theirs, ...keys.filter((key) => !['apiVersion', 'kind', 'resources'].includes(key))];
  const wanted = [...own, ...new Set(theirs)];
  const hasComments = old.includes('#', 1);
  if (added.length === 0 && !hasComments) return { text: kustomization(own), added };
  if (equal(sortedSet(entries), sortedSet(wanted))) return { text: old, added };
  const nodes = new Map(entries.map((entry, index) => [entry, list.items[index]]));
  list.items = wanted.map((entry) => nodes.get(entry) ?? document.createNode(entry));
  document.set('resources', list);
  return { text: document.toString({ indentSeq: false, lineWidth: 0 }), added };
}
