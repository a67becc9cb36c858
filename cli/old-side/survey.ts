import { dirname, relative } from 'node:path';
import { hasGeneratedHeader, holdsOutput } from '../../functions/output.ts';
import { DEFAULT_NAMESPACE } from '../../intent/defaults.ts';
import { documentsIn, mayHoldDocuments, type IntentDocument } from '../../intent/documents.ts';
import { groupBy } from '../../lib/collections.ts';
import { Diagnostics } from '../../lib/diagnostics.ts';
import { findFiles, readText, reasonOf } from '../../lib/files.ts';
import { placeOf } from '../../lib/wording.ts';
import { LIMITS } from '../../lib/yaml/limits.ts';
import { parseYaml, type Source } from '../../lib/yaml/parse.ts';
import { textAt, type Node } from '../../lib/yaml/tree.ts';

export interface Found extends IntentDocument {
  /** A cluster's `namespace/name`, or a profile's name. */
  id: string;
  /** From the top of the repository. */
  file: string;
  /** Why no more than its name can be trusted. */
  fault?: string;
}

interface Content {
  text?: string;
  documents: Found[];
  /** Why the file, or a document in it, cannot be read. */
  fault?: string;
}

function idOf({ kind, node }: IntentDocument): string {
  const name = textAt(node, 'metadata', 'name') ?? '';
  return kind === 'ClusterIntent' ? `${textAt(node, 'metadata', 'namespace') ?? DEFAULT_NAMESPACE}/${name}` : name;
}

function parse({ file, text }: Source): Content {
  const diagnostics = new Diagnostics();
  const found = (nodes: (Node | undefined)[], fault?: string) =>
    nodes.flatMap((node) => (node ? documentsIn(node) : [])).map((each) => ({ ...each, id: idOf(each), file, fault }));
  const nodes = parseYaml({ file, text }, diagnostics);
  const [error] = diagnostics.inFileOrder();
  if (!error) return { text, documents: found(nodes) };
  const fault = `${placeOf(error)}: ${error.message}`;
  // A document that fails has one error. Any further one is in a document that was read, perhaps wrongly.
  const read = found(nodes, diagnostics.errors > nodes.filter((node) => !node).length ? fault : undefined);
  // Most mistakes are in a spec, and what stands above it still says whose it was.
  const heads = text.split(/^---.*/m).map((document) => document.replace(/^spec:[^]*/m, ''));
  const ids = new Set(read.map(({ id }) => id));
  const named = found(parseYaml({ file, text: heads.join('\n---\n') }, diagnostics), fault);
  return { text, documents: [...read, ...named.filter(({ id }) => !ids.has(id))], fault };
}

/** Every intent, profile and file of output in a repository's tree, wherever it lies. */
export class Survey {
  readonly files = new Map<string, Content>();
  readonly output: Source[] = [];
  /** The files at or below the paths of the command line. */
  readonly named = new Set<string>();
  readonly intents: Map<string, Found[]>;
  readonly profiles: Map<string, Found[]>;

  /** A file that is the same in `known` is not parsed again. */
  constructor(
    private readonly root: string,
    paths: readonly string[],
    known?: Survey,
  ) {
    const onError = (path: string, reason: string) => {
      const file = relative(root, path);
      this.named.add(file);
      this.files.set(file, { documents: [], fault: `${file}: ${reason}` });
    };
    for (const { path, real, named } of findFiles(paths, { boundary: root, onError }))
      this.named.add(this.#read(real ?? path, named, known));
    // The search passes over hidden folders, in which a path may lie.
    for (const { path, real } of findFiles([root, ...paths.map(dirname)], { boundary: root, onError: () => undefined }))
      if (!this.named.has(relative(root, real ?? path))) this.#read(real ?? path, false, known);
    const all = [...this.files.values()].flatMap(({ documents }) => documents);
    const byId = (wanted: string) =>
      groupBy(
        all.filter(({ kind }) => kind === wanted),
        ({ id }) => id,
      );
    [this.intents, this.profiles] = [byId('ClusterIntent'), byId('Profile')];
  }

  #read(path: string, isNamed: boolean, known: Survey | undefined): string {
    const file = relative(this.root, path);
    let text: string;
    try {
      text = readText(path, LIMITS.manifestBytes);
    } catch (error) {
      this.files.set(file, { documents: [], fault: `${file}: ${reasonOf(error)}` });
      return file;
    }
    const same = known?.files.get(file);
    const isOutput = holdsOutput(text);
    if (isOutput) this.output.push({ file, text });
    if (hasGeneratedHeader(text)) return file;
    if (same?.text === text) this.files.set(file, same);
    else if (mayHoldDocuments(text) || (isNamed && !isOutput)) this.files.set(file, parse({ file, text }));
    return file;
  }

  holds({ file, kind, id }: Found): boolean {
    const twins = (kind === 'Profile' ? this.profiles : this.intents).get(id) ?? [];
    return twins.some((twin) => twin.file === file);
  }
}
