import { Expressions } from './expressions.ts';
import { JinjaFault, tokensOf, type Token } from './tokens.ts';

// Says whether Jinja would read a template, and runs nothing. The ports of Jinja to JavaScript each take another
// language than cloud-init's does; test/conformance/jinja.test.ts holds this one to the original.

const BUILT_IN = 'true false none True False None range dict lipsum cycler joiner namespace loop caller varargs kwargs';
/** Rare in a machine's setup, so only their nesting is checked. */
const OTHER_BLOCKS = ['macro', 'call', 'filter', 'with', 'block', 'autoescape'];

class Statements extends Expressions {
  readonly assigned = new Set(BUILT_IN.split(' '));
  readonly #open: { start: Token; hasElse: boolean }[] = [];

  all(): void {
    while (!this.isDone) {
      if (this.next().text === '{{') this.tuple();
      else this.#statement(this.name());
      if (this.peek().type !== 'close') this.fail();
      this.next();
    }
    const { start } = this.#open.at(-1) ?? {};
    if (start) throw new JinjaFault(start.piece, `${start.text} has no end${start.text}`);
  }

  #targets(): void {
    do {
      if (this.skip('(')) {
        this.#targets();
        this.expect(')');
      } else this.assigned.add(this.name().text);
    } while (this.skip(','));
  }

  #begin(start: Token): void {
    this.#open.push({ start, hasElse: false });
    this.skip(':');
  }

  #restOfTag(): void {
    while (this.peek().type !== 'close') this.assigned.add(this.next().text);
  }

  #statement(word: Token): void {
    const inner = this.#open.at(-1);
    const isIn = (...blocks: string[]) => inner && !inner.hasElse && blocks.includes(inner.start.text);
    if (word.text === 'if') {
      this.tuple(false);
      this.#begin(word);
    } else if (word.text === 'elif' && isIn('if')) {
      this.tuple(false);
      this.skip(':');
    } else if (word.text === 'else' && inner && isIn('if', 'for')) {
      inner.hasElse = true;
      this.skip(':');
    } else if (word.text === 'for') {
      this.#targets();
      this.expect('in');
      this.tuple(false);
      if (this.skip('if')) this.expression();
      this.skip('recursive');
      this.#begin(word);
    } else if (word.text === 'set') {
      this.#targets();
      if (this.skip('.')) this.name();
      if (this.skip('=')) return this.tuple();
      if (this.skip('|')) this.#restOfTag();
      this.#begin(word);
    } else if (word.text === 'do' || word.text === 'print') this.tuple();
    else if (OTHER_BLOCKS.includes(word.text)) {
      this.#restOfTag();
      this.#begin(word);
    } else if (word.text === `end${inner?.start.text}`) {
      if (this.#open.pop()?.start.text === 'block') this.#restOfTag();
    } else this.fail(`the tag ${word.text} is unknown, or out of place`);
  }
}

export interface Reading {
  fault?: JinjaFault;
  /** The variables that the template reads and never sets. */
  variables: Token[];
}

/** Reads texts that follow each other in one template. A block may span several, but a tag may not. */
export function readJinja(pieces: readonly string[]): Reading {
  try {
    const statements = new Statements(pieces.flatMap((text, piece) => tokensOf(text, piece)));
    statements.all();
    return { variables: statements.read.filter(({ text }) => !statements.assigned.has(text)) };
  } catch (error) {
    if (!(error instanceof JinjaFault)) throw error;
    return { fault: error, variables: [] };
  }
}
