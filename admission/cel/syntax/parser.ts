// The grammar is at https://github.com/google/cel-spec/blob/master/doc/langdef.md#syntax.
import { Problem } from '../compile-error.ts';
import { MAX_LENGTH, MAX_NESTING } from '../limits.ts';
import { toDouble, toInt, toUint } from '../values/numbers.ts';
import { CelError, type Value } from '../values/value.ts';
import { readToken, type Token } from './lexer.ts';
import { expandMacro } from './macros.ts';
import { type Call, dottedName, type Entry, type Node } from './tree.ts';

/** From the loosest to the tightest. */
const BINARY_OPERATORS = [
  ['<', '<=', '>', '>=', '==', '!=', 'in'],
  ['+', '-'],
  ['*', '/', '%'],
];
const KEYWORDS = new Map<string, Value>([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const RESERVED = new Set(
  'as break const continue else for function if import let loop namespace package return var void while'.split(' '),
);

/** @throws {Problem} */
export function parse(source: string): Node {
  // A code point is at most two units, so a huge text is refused uncounted.
  const length = source.length > 2 * MAX_LENGTH ? source.length : [...source].length;
  if (length > MAX_LENGTH) {
    throw new Problem(`expression code point size exceeds limit: size: ${length}, limit ${MAX_LENGTH}`, 0);
  }
  return new Parser(source).whole();
}

function operator(name: string, at: number, args: Node[]): Call {
  return { kind: 'call', at, name, isMethod: false, args };
}

function numberOf({ kind, text, at }: Token, sign: 1 | -1): Value {
  const integer = () => BigInt(sign) * BigInt(text.replace(/u$/i, ''));
  const value = kind === 'double' ? toDouble(sign * Number(text)) : (kind === 'int' ? toInt : toUint)(integer());
  if (value instanceof CelError || value === sign * Infinity) throw new Problem(`invalid ${kind} literal`, at);
  return value;
}

class Parser {
  readonly #source: string;
  #token: Token;
  #depth = 0;

  constructor(source: string) {
    this.#source = source;
    this.#token = readToken(source, 0);
  }

  whole(): Node {
    const node = this.#expression();
    if (this.#token.kind !== 'end') throw this.#unexpected('an operator');
    return node;
  }

  #expression(): Node {
    if (++this.#depth > MAX_NESTING) {
      throw new Problem(`expression recursion limit exceeded: ${MAX_NESTING}`, this.#token.at);
    }
    let node = this.#or();
    const { at } = this.#token;
    if (this.#take('?')) {
      const then = this.#or();
      this.#expect(':');
      node = operator('_?_:_', at, [node, then, this.#expression()]);
    }
    this.#depth--;
    return node;
  }

  #or(): Node {
    return this.#terms('||', () => this.#terms('&&', () => this.#binary(0)));
  }

  /** One node for the whole run, so that a long one does not count as nesting. */
  #terms(symbol: string, term: () => Node): Node {
    const first = term();
    const { at } = this.#token;
    const terms = [first];
    while (this.#take(symbol)) terms.push(term());
    return terms.length > 1 ? operator(`_${symbol}_`, at, terms) : first;
  }

  #binary(level: number): Node {
    const symbols = BINARY_OPERATORS[level];
    if (!symbols) return this.#unary();
    let node = this.#binary(level + 1);
    while (symbols.includes(this.#token.text)) {
      const { text, at } = this.#next();
      node = operator(text === 'in' ? '@in' : `_${text}_`, at, [node, this.#binary(level + 1)]);
    }
    return node;
  }

  #unary(): Node {
    const { text, at } = this.#token;
    if ((text !== '!' && text !== '-') || this.#isNegativeNumber()) return this.#member();
    let count = 0;
    while (this.#take(text)) count++;
    const operand = this.#member();
    return count % 2 ? operator(`${text}_`, at, [operand]) : operand;
  }

  /** The sign belongs to the literal, or the lowest int could not be written. */
  #isNegativeNumber(): boolean {
    return this.#token.text === '-' && ['int', 'double'].includes(readToken(this.#source, this.#token.at + 1).kind);
  }

  #member(): Node {
    let node = this.#primary();
    for (;;) {
      const { at, text } = this.#token;
      const structName = text === '{' && dottedName(node);
      if (structName) node = this.#struct(structName);
      else if (this.#take('.')) node = this.#selectOrMethod(node, at);
      else if (this.#take('[')) {
        node = operator(this.#take('?') ? '_[?_]' : '_[_]', at, [node, this.#expression()]);
        this.#expect(']');
      } else return node;
    }
  }

  #selectOrMethod(operand: Node, at: number): Node {
    const mode = this.#take('?') ? 'optional' : 'get';
    const field = this.#word();
    if (mode === 'get' && this.#token.text === '(') return this.#call(field, operand);
    return { kind: 'select', at, operand, field, mode };
  }

  #call(name: string, receiver?: Node): Node {
    const { at } = this.#next();
    const args = receiver ? [receiver] : [];
    if (this.#token.text !== ')') {
      do args.push(this.#expression());
      while (this.#take(','));
    }
    this.#expect(')');
    return expandMacro({ kind: 'call', at, name, isMethod: receiver !== undefined, args });
  }

  #primary(): Node {
    const { kind, text, at } = this.#token;
    if (this.#take('(')) {
      const inner = this.#expression();
      this.#expect(')');
      return inner;
    }
    if (this.#take('[')) {
      const items = this.#list(']', (isOptional) => ({ isOptional, value: this.#expression() }));
      return { kind: 'list', at, items };
    }
    if (this.#take('{')) return { kind: 'map', at, entries: this.#entries(() => this.#expression()) };
    if (kind !== 'word' && text !== '.') return { kind: 'literal', at, value: this.#literal() };
    this.#take('.');
    const name = this.#word();
    if (RESERVED.has(name)) throw new Problem(`reserved identifier: ${name}`, at);
    return this.#token.text === '(' ? this.#call(name) : { kind: 'name', at, name };
  }

  #literal(): Value {
    const sign = this.#isNegativeNumber() && this.#take('-') ? -1 : 1;
    const token = this.#token;
    const isNumber = token.kind === 'int' || token.kind === 'uint' || token.kind === 'double';
    const value = token.kind === 'quoted' ? token.value : isNumber ? numberOf(token, sign) : KEYWORDS.get(token.text);
    if (value === undefined) throw this.#unexpected('a value');
    this.#next();
    return value;
  }

  #struct(name: string): Node {
    const { at } = this.#next();
    const entries = this.#entries(() => ({ kind: 'literal', at: this.#token.at, value: this.#word() }));
    return { kind: 'map', at, name, entries };
  }

  #entries(readKey: () => Node): Entry[] {
    return this.#list('}', (isOptional) => {
      const key = readKey();
      this.#expect(':');
      return { isOptional, key, value: this.#expression() };
    });
  }

  #list<T>(closer: string, read: (isOptional: boolean) => T): T[] {
    const items: T[] = [];
    if (!this.#take(',')) {
      while (this.#token.text !== closer) {
        items.push(read(this.#take('?')));
        if (!this.#take(',')) break;
      }
    }
    this.#expect(closer);
    return items;
  }

  #word(): string {
    if (this.#token.kind !== 'word') throw this.#unexpected('a name');
    return this.#next().text;
  }

  #next(): Token {
    const token = this.#token;
    this.#token = readToken(this.#source, token.at + token.text.length);
    return token;
  }

  #take(symbol: string): boolean {
    if (this.#token.text !== symbol) return false;
    this.#next();
    return true;
  }

  #expect(symbol: string): void {
    if (!this.#take(symbol)) throw this.#unexpected(`'${symbol}'`);
  }

  #unexpected(wanted: string): Problem {
    const { kind, text, at } = this.#token;
    const found = kind === 'end' ? 'the end of the expression' : kind === 'quoted' ? 'a string' : `'${text}'`;
    return new Problem(`Syntax error: expected ${wanted} but found ${found}`, at);
  }
}
