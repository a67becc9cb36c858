import { join, relative } from 'node:path';
import { recognize, type IntentDocument } from '../../intent/documents.ts';
import { Diagnostics } from '../../lib/diagnostics.ts';
import { isInside, readText } from '../../lib/files.ts';
import { equal, someText, type JsonObject } from '../../lib/json.ts';
import { parseYaml } from '../../lib/yaml/parse.ts';
import { nodeAt, textAt, toJson, type Node } from '../../lib/yaml/tree.ts';
import { hostAnnotation, type Item } from './resource-list.ts';

const meaningOf = (node: Node): JsonObject => {
  const document = toJson(node) as JsonObject;
  return { ...document, metadata: { ...(document.metadata as JsonObject | undefined), annotations: undefined } };
};

/** The kpt package that is being rendered, as far as the items tell. Other hosts have none. */
export class Package {
  readonly root: string | undefined;
  readonly #renderedApart: string[];
  readonly #files = new Map<string, (Node | undefined)[]>();

  constructor(items: readonly Item[]) {
    const kptfiles = items.flatMap(({ node }) => {
      const folder = textAt(node, 'kind') === 'Kptfile' ? hostAnnotation(node, 'package-path') : undefined;
      const mutators = nodeAt(node, ['pipeline', 'mutators']);
      return folder === undefined
        ? []
        : [{ folder, runsUs: mutators && someText(toJson(mutators), (text) => text.includes('capifold')) }];
    });
    this.root = kptfiles.map(({ folder }) => folder).sort((a, b) => a.length - b.length)[0];
    this.#renderedApart = kptfiles
      .filter(({ folder, runsUs }) => runsUs && folder !== this.root)
      .map(({ folder }) => folder);
  }

  /** An item belongs to the nearest Kptfile that lists capifold. */
  owns({ node }: Item): boolean {
    const folder = hostAnnotation(node, 'package-path');
    return folder === undefined || !this.#renderedApart.some((inner) => isInside(inner, folder));
  }

  /** The same document from its file, which has line numbers, unless an earlier function has changed it. */
  reopen(document: IntentDocument): IntentDocument {
    const [folder = '.', path, index = '0'] = (['package-path', 'path', 'index'] as const).map((name) =>
      hostAnnotation(document.node, name),
    );
    if (path === undefined) return document;
    const original = this.#documentsOf(join(folder, path), join(relative(this.root ?? '.', folder), path))[
      Number(index)
    ];
    return (original && equal(meaningOf(original), meaningOf(document.node)) && recognize(original)) || document;
  }

  #documentsOf(path: string, file: string): (Node | undefined)[] {
    let nodes = this.#files.get(path);
    try {
      // kpt does not count empty documents.
      nodes ??= parseYaml({ file, text: readText(path) }, new Diagnostics()).filter((node) => node?.type !== 'scalar');
    } catch {
      // In a container the package is not there to be read.
      nodes = [];
    }
    this.#files.set(path, nodes);
    return nodes;
  }
}
