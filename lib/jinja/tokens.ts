/** What Jinja would refuse, in one of several texts that make one template. */
export class JinjaFault extends Error {
  constructor(
    readonly piece: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Token {
  type: 'open' | 'close' | 'float' | 'integer' | 'name' | 'string' | 'operator';
  text: string;
  piece: number;
}

const OPENING = /\{%[-+]?\s*(?<raw>raw)\s*-?%\}|(?<tag>\{[{%#])[-+]?/g;
const END_OF_RAW = /\{%[-+]?\s*endraw\s*[-+]?%\}/g;
const CLOSING: Record<string, RegExp> = { '{{': /\s*-?\}\}/y, '{%': /\s*[-+]?%\}/y };
/** Made on demand, since its classes of letters take long to build. */
const token = () =>
  /\s*(?:(?<float>(?<!\.)\d+(?:_\d+)*(?:(?:\.\d+(?:_\d+)*)?e[-+]?\d+(?:_\d+)*|\.\d+(?:_\d+)*))|(?<integer>0b(?:_?[01])+|0o(?:_?[0-7])+|0x(?:_?[\da-f])+|[1-9](?:_?\d)*|0(?:_?0)*)|(?<name>[\p{L}_][\p{L}\p{N}_]*)|(?<string>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|(?<operator>\/\/|\*\*|[=!<>]=|[-+/*%~[\](){}<>=.:|,;]))/isuy;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

const endOf = (match: RegExpExecArray) => match.index + match[0].length;

/** Adds the tokens of the tag that opens just before `offset`, and says where it ends. */
function readTag(text: string, offset: number, opening: string, piece: number, tokens: Token[]): number {
  tokens.push({ type: 'open', text: opening, piece });
  // Within brackets, }} closes two maps and not the tag.
  for (let depth = 0; ;) {
    const closing = depth === 0 && matchAt(CLOSING[opening] as RegExp, text, offset);
    if (closing) {
      tokens.push({ type: 'close', text: closing[0].slice(-2), piece });
      return endOf(closing);
    }
    const match = matchAt(token(), text, offset);
    const [type, word] = Object.entries(match?.groups ?? {}).find(([, found]) => found) ?? [];
    if (!match || !word) {
      const [char] = text.slice(offset).trim();
      throw new JinjaFault(piece, char ? `${char} cannot stand within ${opening}` : `${opening} is never closed`);
    }
    if (type === 'operator') depth += Number('([{'.includes(word)) - Number(')]}'.includes(word));
    if (depth < 0) throw new JinjaFault(piece, `${word} closes nothing`);
    tokens.push({ type: type as Token['type'], text: word, piece });
    offset = endOf(match);
  }
}

/** The tokens of a text's tags. Plain text, comments and raw blocks have none. */
export function tokensOf(text: string, piece = 0): Token[] {
  const tokens: Token[] = [];
  for (let opening = matchAt(OPENING, text, 0); opening;) {
    const { raw, tag = '' } = opening.groups ?? {};
    let offset = endOf(opening);
    if (raw || tag === '{#') {
      const closing = matchAt(raw ? END_OF_RAW : /#\}/g, text, offset);
      if (!closing) throw new JinjaFault(piece, raw ? 'raw has no endraw' : '{# opens a comment that never ends');
      offset = endOf(closing);
    } else offset = readTag(text, offset, tag, piece, tokens);
    opening = matchAt(OPENING, text, offset);
  }
  return tokens;
}
