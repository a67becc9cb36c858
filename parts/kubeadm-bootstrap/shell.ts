// Reads just enough of a shell script to tell whether it reaches its end, where Cluster API puts kubeadm.

/** What keeps the script from its end, in one of its commands. */
export interface Obstacle {
  command: number;
  what: string;
}

/** Arithmetic, escapes, comments, quoted texts, and here-documents up to the line that is their very delimiter. */
const TEXTS =
  /\(\(.{0,80}?\)\)|\\[^]|(?<!\S)#.*|'[^']*'|"(?:[^"\\]|\\[^])*"|<<<|<<(?<tabs>-)? *(["']?)\\?(?<word>[\w.-]+)\2(?<rest>.*)(?:\n(?!\t*\k<word>$).*)*(?:\n(?<last>.*))?/gm;

const START = String.raw`(?<=(?:^|[\n;&|{(]|\b(?:then|else|do|sudo))[ \t]{0,40})`;
const PROGRAM = String.raw`(?:(?:/usr)?/s?bin/)?`;
/** An exit with a failure's code is a deliberate refusal to join, and so is one, or a halt, after `||`. */
const ENDINGS = new RegExp(
  String.raw`^(exit)\b|${START}(?:(exit) +0|(?<!\|\| {0,9})(exit)) *(?=$|[;}])|${START}(?:(exec) +[\w/](?!\d*[<>])|${PROGRAM}(?:(?:systemctl +(?:--?\S+ +)*)?(reboot|(?<!\|\| {0,9})(?:poweroff|halt))|(init [06])|(shutdown)(?: +-[rhP])* +now)(?=$|[\s;]))`,
  'm',
);
const BLOCK_WORDS = new RegExp(`${START}(?:if|fi|case|esac|for|while|until|done)(?=$|[\\s;)|&<>])|[(){}]`, 'gm');
const CLOSED_BY: Record<string, string> = {
  if: 'fi',
  case: 'esac',
  for: 'done',
  while: 'done',
  until: 'done',
  '(': ')',
  '{': '}',
};

/** Keeps a text's length, so that offsets hold. */
const blank = (text: string) => '_'.repeat(text.length);

type Found = { offset: number; what: string };

function withoutTexts(script: string, found: Found[]): string {
  const words = script.replace(TEXTS, (text: string, ...rest: unknown[]) => {
    const { tabs, word, last } = rest.at(-1) as Partial<Record<string, string>>;
    if (word !== undefined && (tabs ? last?.trimStart() : last) !== word)
      found.push({ offset: rest.at(-3) as number, what: `a here-document has no line that is exactly ${word}` });
    return text.startsWith('#') ? ' '.repeat(text.length) : blank(text);
  });
  const quote = words.search(/["']/);
  if (quote >= 0) found.push({ offset: quote, what: 'a quote is never closed' });
  return words;
}

/** Subshells, functions and the loops of pipelines can exit without ending the script. */
function withoutNested(words: string, found: Found[]): string {
  const open: { word: string; offset: number; isApart: boolean; isWithin: boolean }[] = [];
  let [own, copied] = ['', 0];
  for (const { 0: word, index: offset } of words.matchAll(BLOCK_WORDS)) {
    if (word in CLOSED_BY) {
      const before = words.slice(Math.max(0, offset - 20), offset);
      const isApart = word === '(' || /(?:\(\)|[^|]\|)\s*$/.test(before);
      const isWithin = open.at(-1)?.isWithin === true;
      open.push({ word, offset, isApart: isApart && !isWithin, isWithin: isApart || isWithin });
    } else if (word === CLOSED_BY[open.at(-1)?.word ?? '']) {
      const { isApart, offset: start = 0 } = open.pop() ?? {};
      if (isApart)
        [own, copied] = [own + words.slice(copied, start) + blank(words.slice(start, offset + 1)), offset + 1];
    }
  }
  const [unclosed] = open.filter(({ word }) => word !== '{');
  if (unclosed) found.push({ offset: unclosed.offset, what: `${unclosed.word} has no ${CLOSED_BY[unclosed.word]}` });
  // What is left of such a parenthesis ends a pattern of case.
  return (own + words.slice(copied)).replaceAll(')', ';');
}

/** The first thing, if any, that keeps a script of these commands from its end. */
export function obstacleIn(commands: readonly string[]): Obstacle | undefined {
  const found: Found[] = [];
  const ending = ENDINGS.exec(withoutNested(withoutTexts(commands.join('\n'), found), found));
  if (ending) found.push({ offset: ending.index, what: `${ending.slice(1).find(Boolean)} ends the script` });
  const [first] = found;
  let end = 0;
  return first && { command: commands.findIndex(({ length }) => (end += length + 1) > first.offset), what: first.what };
}
