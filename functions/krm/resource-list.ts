import { isCollection, isMap, isPair, isScalar, isSeq, type ParsedNode, type YAMLSeq } from 'yaml';
import { Diagnostics, Refusal } from '../../lib/diagnostics.ts';
import type { Json } from '../../lib/json.ts';
import { TreeBuilder } from '../../lib/yaml/build-tree.ts';
import { toYaml } from '../../lib/yaml/emit.ts';
import { composeDocuments } from '../../lib/yaml/parse.ts';
import { textAt, type Node } from '../../lib/yaml/tree.ts';

export interface Item {
  node: Node;
  /** Its entry in `items`, exactly as it arrived. Parsing and printing would rewrite values such as 0644. */
  text: string;
  /** What is wrong with its YAML, which only matters if it turns out to be ours. */
  diagnostics: Diagnostics;
}

export interface ResourceList {
  items: Item[];
  functionConfig?: Item;
  /** That of the dashes in `items`, which new entries must match. */
  indent: string;
}

export const HOST_ANNOTATION =
  /^(?:internal\.config\.kubernetes\.io\/|config\.kubernetes\.io\/(?:path|index)$|config\.k8s\.io\/id$)/;

export function hostAnnotation(node: Node, name: 'path' | 'index' | 'package-path'): string | undefined {
  const at = (key: string) => textAt(node, 'metadata', 'annotations', key);
  return at(`internal.config.kubernetes.io/${name}`) ?? at(`config.kubernetes.io/${name}`);
}

function lineStart(text: string, offset: number): number {
  return text.lastIndexOf('\n', offset - 1) + 1;
}

/** Where the line with an entry's dash starts. Comments may stand between the dash and the entry. */
function dashLine(text: string, offset: number): number {
  let start = lineStart(text, offset);
  while (start > 0 && !/^ *-\s/.test(text.slice(start, offset))) start = lineStart(text, start - 1);
  return start;
}

/** Where the last value in a node ends. The range of a collection may take in the comments after it. */
function endOf(node: ParsedNode): number {
  const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  const inner = isPair(last) ? (last.value ?? last.key) : last;
  return inner ? endOf(inner) : node.range[1];
}

function sliceItems(text: string, list: YAMLSeq.Parsed): { texts: string[]; indent: string } {
  if (list.flow)
    return {
      indent: '',
      texts: list.items.map(({ range }) => `- ${text.slice(range[0], range[1]).replaceAll('\n', '\n  ')}\n`),
    };
  const dashes = list.items.map(({ range }) => dashLine(text, range[0]));
  const indent = /^ */.exec(text.slice(dashes[0]))?.[0] ?? '';
  // A comment above a dash, at the dash's own depth, heads the entry below.
  const starts = dashes.map((dash) => {
    let start = dash;
    while (start > 0 && text.startsWith(`${indent}#`, lineStart(text, start - 1))) start = lineStart(text, start - 1);
    return start;
  });
  const firstLineOutside = new RegExp(`\\n(?! {${indent.length + 1}}| *\\n)`, 'g');
  // A comment may stand in column 0 in the middle of an entry.
  firstLineOutside.lastIndex = Math.max(dashes.at(-1) ?? 0, endOf(list) - 1);
  const last = (firstLineOutside.exec(text)?.index ?? text.length) + 1;
  return {
    indent,
    texts: starts.map((start, index) => text.slice(start, starts[index + 1] ?? last).replace(/(?<!\n)$/, '\n')),
  };
}

function readItem(parsed: ParsedNode, text: string): Item {
  const diagnostics = new Diagnostics();
  const origin = { file: '' };
  const node = new TreeBuilder(diagnostics).build(parsed, origin);
  origin.file = hostAnnotation(node, 'path') ?? `${textAt(node, 'kind')}/${textAt(node, 'metadata', 'name')}`;
  return { node, text, diagnostics };
}

const isNothing = (node: ParsedNode | null | undefined) => !node || (isScalar(node) && node.value === null);

export function parseResourceList(text: string): ResourceList {
  const documents = [...composeDocuments(text, { limited: false })];
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) throw new Refusal(`the input is not valid YAML: ${error.message}`);
  const [root, second] = documents.map(({ contents }) => contents).filter((contents) => !isNothing(contents));
  if (!isMap<ParsedNode | string, ParsedNode>(root) || (root.get('kind') as unknown) !== 'ResourceList') {
    throw new Refusal(
      'the input is not a ResourceList; to render an intent from standard input, run: capifold render -',
    );
  }
  // What is not handed back, a host deletes.
  if (second) throw new Refusal('the input has a second document after its ResourceList; put all objects under items');
  const keys = root.items.map(({ key }) => String(key));
  if (new Set(keys).size < keys.length)
    throw new Refusal('the ResourceList has a key twice; put all objects under one items');
  const [list, config] = ['items', 'functionConfig'].map((key) => root.get(key, true) as ParsedNode | undefined);
  if (!isSeq(list) && !isNothing(list)) throw new Refusal('the items of the ResourceList must be a list');
  const { texts, indent } = isSeq(list) && list.items.length ? sliceItems(text, list) : { texts: [], indent: '' };
  return {
    items: isSeq(list) ? list.items.map((item, index) => readItem(item, texts[index] ?? '')) : [],
    functionConfig: isMap(config) ? readItem(config, '') : undefined,
    indent,
  };
}

export function printResourceList(
  { indent }: ResourceList,
  echoed: readonly Item[],
  added: readonly Json[],
  results: Json[],
): string {
  const entries = [
    ...echoed.map(({ text }) => text),
    ...added.map((object) => `${indent}- ${toYaml(object, `${indent}  `)}`),
  ];
  const items = entries.length ? `items:\n${entries.join('')}` : 'items: []\n';
  return `apiVersion: config.kubernetes.io/v1\nkind: ResourceList\n${items}${results.length ? toYaml({ results }) : ''}`;
}
