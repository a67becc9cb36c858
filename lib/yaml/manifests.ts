import { boolYaml11Tag, CORE_SCHEMA, intYaml11Tag, loadAll, mergeTag, NOT_RESOLVED, YAMLException } from 'js-yaml';
import { messageOf, Refusal } from '../diagnostics.ts';
import { isObject, type Json } from '../json.ts';
import type { KubeObject } from '../kube.ts';
import { toYaml } from './emit.ts';
import { LIMITS } from './limits.ts';
import type { Source } from './parse.ts';

// Manifests need no positions and run to many megabytes, and js-yaml reads them several times faster than yaml.

/** Reads scalars as kubectl does: `yes` and `0644` by YAML 1.1, but `12:30` and dates as text. */
const KUBECTL_SCHEMA = CORE_SCHEMA.withTags(boolYaml11Tag, mergeTag, {
  ...intYaml11Tag,
  resolve: (source, ...rest) => (source.includes(':') ? NOT_RESOLVED : intYaml11Tag.resolve(source, ...rest)),
});

/** Aliases load as shared objects, so a bomb or a cycle would only go off in whatever walks them later. */
function checkExpansion(documents: Json[], { file, text }: Source): void {
  let budget = text.length + LIMITS.aliasedValues;
  const walk = (value: Json | undefined, depth: number): void => {
    if (--budget < 0 || depth > LIMITS.depth) throw new Refusal(`${file}: aliases are cyclic or expand past the limit`);
    if (typeof value === 'object' && value !== null) for (const member of Object.values(value)) walk(member, depth + 1);
  };
  walk(documents, -1);
}

const load = (text: string) => loadAll(text, { schema: KUBECTL_SCHEMA, maxDepth: LIMITS.depth }) as Json[];

/** The object that a document's text is known to stand for. */
export type Recall = (document: string) => KubeObject | undefined;

/** Most of a fleet's old output is the very text of its new objects, and writing costs a fraction of reading. */
export function recalling(objects: readonly KubeObject[]): Recall {
  let byText: Map<string, KubeObject> | undefined;
  return (document) => (byText ??= new Map(objects.map((object) => [toYaml(object), object]))).get(document);
}

export function loadDocuments(source: Source, recall?: Recall): Json[] {
  const { file, text } = source;
  let documents: Json[];
  try {
    documents = recall ? text.split(/(?<=\n)---\n/).flatMap((each) => recall(each) ?? load(each)) : load(text);
  } catch (error) {
    // Only the whole file gives the right line, or the document that a directive belongs to.
    if (recall) return loadDocuments(source);
    if (!(error instanceof YAMLException) || !error.mark) throw new Refusal(`${file}: ${messageOf(error)}`);
    throw new Refusal(`${file}:${error.mark.line + 1}:${error.mark.column + 1}: ${error.reason}`);
  }
  if (text.includes('&')) checkExpansion(documents, source);
  return documents;
}

export interface Manifests {
  objects: KubeObject[];
  /** Whether a document was a `List`. An empty one says that nothing exists, unlike an empty file. */
  hasList: boolean;
}

/** The named Kubernetes objects of some files, with the lists of `kubectl get` unwrapped. */
export function readManifests(sources: readonly Source[], recall?: Recall): Manifests {
  const found: Manifests = { objects: [], hasList: false };
  const collect = (document: Json): void => {
    if (!isObject(document) || typeof document.kind !== 'string' || typeof document.apiVersion !== 'string') return;
    if (document.kind.endsWith('List') && Array.isArray(document.items)) {
      found.hasList = true;
      document.items.forEach(collect);
    } else if (isObject(document.metadata) && typeof document.metadata.name === 'string') {
      found.objects.push(document as KubeObject);
    }
  };
  for (const source of sources) loadDocuments(source, recall).forEach(collect);
  return found;
}
