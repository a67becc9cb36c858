import { JinjaFault, type Token } from './tokens.ts';

const FILTERS =
  'abs attr batch capitalize center count d default dictsort e escape filesizeformat first float forceescape format groupby indent int items join last length list lower map max min pprint random reject rejectattr replace reverse round safe select selectattr slice sort string striptags sum title tojson trim truncate unique upper urlencode urlize wordcount wordwrap xmlattr';
const TESTS =
  'boolean callable defined divisibleby eq equalto escaped even false filter float ge greaterthan gt in integer iterable le lessthan lower lt mapping ne none number odd sameas sequence string test true undefined upper';
const BINARY = 'and or in + - * / // % ** ~ == != < <= > >='.split(' ');
const DEEPEST = 100;

/** Follows Jinja's grammar of expressions. It builds nothing, so precedence does not matter. */
export class Expressions {
  /** The variables that it has met. */
  readonly read: Token[] = [];
  #position = 0;
  #depth = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  /** Every tag has its closing token, so no rule below runs past the end. */
  peek(ahead = 0): Token {
    return (this.tokens[this.#position + ahead] ?? this.tokens.at(-1)) as Token;
  }

  get isDone(): boolean {
    return this.#position >= this.tokens.length;
  }

  next(): Token {
    return this.tokens[this.#position++] as Token;
  }

  fail(message = `${this.peek().text} is out of place`): never {
    throw new JinjaFault(this.peek().piece, message);
  }

  skip(...words: string[]): boolean {
    if (!words.includes(this.peek().text)) return false;
    this.next();
    return true;
  }

  expect(word: string): void {
    if (!this.skip(word)) this.fail(`${this.peek().text} stands where ${word} should`);
  }

  name(): Token {
    return this.peek().type === 'name' ? this.next() : this.fail(`${this.peek().text} stands where a name should`);
  }

  /** One or more expressions with commas between them. */
  tuple(withConditions = true): void {
    do this.expression(withConditions);
    while (this.skip(',') && this.peek().type !== 'close');
  }

  expression(withConditions = true): void {
    if (++this.#depth > DEEPEST) this.fail('the expression nests too deeply');
    this.#operation();
    while (withConditions && this.skip('if')) {
      this.#operation();
      if (this.skip('else')) this.expression();
    }
    this.#depth--;
  }

  #operation(): void {
    for (let operator = 'and'; ; operator = this.next().text) {
      if (operator === 'and' || operator === 'or') while (this.skip('not'));
      while (this.skip('-', '+'));
      this.#operand();
      this.#filters();
      if (this.peek().text === 'not' && this.peek(1).text === 'in') this.next();
      if (!BINARY.includes(this.peek().text)) return;
    }
  }

  #until(closing: string, item: () => void): void {
    while (!this.skip(closing)) {
      item();
      if (this.peek().text !== closing) this.expect(',');
    }
  }

  #operand(): void {
    const { type } = this.peek();
    if (type === 'name') this.read.push(this.next());
    else if (type === 'string') while (this.peek().type === 'string') this.next();
    else if (type === 'integer' || type === 'float') this.next();
    else if (this.skip('(')) this.#until(')', () => this.expression());
    else if (this.skip('[')) this.#until(']', () => this.expression());
    else if (this.skip('{')) this.#until('}', () => this.#entry());
    else this.fail(`${this.peek().text} stands where a value should`);
    for (;;) {
      if (this.skip('.')) void (this.peek().type === 'integer' ? this.next() : this.name());
      else if (this.skip('[')) this.#subscript();
      else if (!this.#arguments()) return;
    }
  }

  #entry(): void {
    this.expression();
    this.expect(':');
    this.expression();
  }

  #subscript(): void {
    if (this.skip(']')) return;
    do {
      if (this.peek().text !== ':') this.expression();
      for (let colons = 0; colons < 2 && this.skip(':'); colons++)
        if (!':],'.includes(this.peek().text)) this.expression();
    } while (this.skip(','));
    this.expect(']');
  }

  #arguments(): boolean {
    if (!this.skip('(')) return false;
    this.#until(')', () => {
      if (this.peek().type === 'name' && this.peek(1).text === '=') this.#position += 2;
      else this.skip('*', '**');
      this.expression();
    });
    return true;
  }

  #known(what: string, names: string): void {
    const { text } = this.name();
    if (!names.split(' ').includes(text)) this.fail(`there is no ${what} ${text}`);
  }

  #filters(): void {
    for (;;) {
      if (this.skip('|')) this.#known('filter', FILTERS);
      else if (this.skip('is')) this.#test();
      else if (!this.#arguments()) return;
    }
  }

  /** A test takes one argument without parentheses. */
  #test(): void {
    this.skip('not');
    this.#known('test', TESTS);
    const { type, text } = this.peek();
    if (text === 'is') this.fail();
    const isValue = type === 'operator' ? '[{'.includes(text) : type !== 'close';
    if (isValue && !['else', 'or', 'and'].includes(text)) this.#operand();
  }
}
