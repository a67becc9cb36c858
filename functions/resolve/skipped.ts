import { membersOf, recognize } from '../../intent/documents.ts';
import { INPUT_RULES } from '../../intent/input-rules.ts';
import { Diagnostics } from '../../lib/diagnostics.ts';
import { MARK } from '../../lib/kube.ts';
import { listed } from '../../lib/wording.ts';
import { parseYaml, type Source } from '../../lib/yaml/parse.ts';
import { nodeAt, positionOf, textAt, type Node } from '../../lib/yaml/tree.ts';
import { holdsOutput } from '../output.ts';

/** Past this, a file that has no intent is not parsed just to name its objects. */
const LONGEST_LISTED = 100_000;

/** Our own output is not lost, and the hosts' settings are never applied. */
function isLost(node: Node): boolean {
  const [apiVersion, kind] = [textAt(node, 'apiVersion'), textAt(node, 'kind')];
  const marked = (key: string) => textAt(node, 'metadata', 'annotations', key) !== undefined;
  // So looks an intent that has lost its first lines.
  if (!apiVersion && !kind) return ['metadata', 'spec'].every((key) => nodeAt(node, [key]));
  if (!apiVersion || !kind || /^(?:kustomize\.config\.k8s\.io|kpt\.dev)\//.test(apiVersion)) return false;
  return !recognize(node) && !marked(MARK.cluster) && !marked('config.kubernetes.io/local-config');
}

/** A line that is neither blank, a comment nor the bare mark of a document. */
const CONTENT = /^(?!(?:---|\.\.\.)[ \t]*(?:#|$))[ \t]*[^#\s]/m;

/** Names what a file's documents hold besides intents and profiles. */
export function noteSkipped(
  { file, text }: Source,
  nodes: readonly (Node | undefined)[],
  diagnostics: Diagnostics,
): void {
  if (!CONTENT.test(text))
    return diagnostics.report(INPUT_RULES.empty, { file }, { message: 'the file is empty, or has only comments' });
  const lost = nodes.flatMap((node) => (node ? membersOf(node) : [])).filter(isLost);
  const [first] = lost;
  if (!first) return;
  const titles = lost.map((node) =>
    [textAt(node, 'kind') ?? '(no kind)', textAt(node, 'metadata', 'name')].filter(Boolean).join('/'),
  );
  const message = `${listed(titles)} ${lost.length > 1 ? 'are no intents or profiles, and are' : 'is no intent or profile, and is'} not rendered`;
  diagnostics.report(INPUT_RULES.skipped, positionOf(first.origin, first.offset), { message });
}

/** The same for a file that a directory merely happens to hold, and which need not be valid. */
export function noteBystander(source: Source, diagnostics: Diagnostics): void {
  const { file, text } = source;
  if (holdsOutput(text)) return;
  if (text.length <= LONGEST_LISTED) return noteSkipped(source, parseYaml(source, new Diagnostics()), diagnostics);
  const message = 'its objects are no intents or profiles, and are not rendered';
  if (text.includes('apiVersion')) diagnostics.report(INPUT_RULES.skipped, { file }, { message });
}
