import { Problem } from '../compile-error.ts';
import { Bytes } from '../values/value.ts';

export type Token = { readonly text: string; readonly at: number } & (
  | { readonly kind: 'word' | 'symbol' | 'int' | 'uint' | 'double' | 'end' }
  | { readonly kind: 'quoted'; readonly value: string | Bytes }
);

const BLANK = /[\t\n\f\r ]+|\/\/[^\n]*/y;
const OPENING_QUOTE = /([bB]?)([rR]?)("""|'''|"|')/y;
const PATTERNS = [
  ['symbol', /[=!<>]=|&&|\|\||(?:in|true|false|null)\b|\.(?!\d)|[-+*/%!<>?:,()[\]{}]/y],
  ['word', /[A-Za-z_]\w*/y],
  ['double', /\d*\.\d+(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+/y],
  ['uint', /(?:0x[\da-fA-F]+|\d+)[uU]/y],
  ['int', /0x[\da-fA-F]+|\d+/y],
] as const;
const ESCAPE = /\\(?:([abfnrtv"'\\?`])|([0-3][0-7]{2})|[xX]([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8}))/y;
const CONTROL_CHARACTERS = new Map([...'abfnrtv'].map((letter, index) => [letter, '\x07\b\f\n\r\t\v'.charAt(index)]));

function matchAt(pattern: RegExp, source: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(source);
}

/** The token at or after an offset. */
export function readToken(source: string, from: number): Token {
  let at = from;
  while (matchAt(BLANK, source, at)) at = BLANK.lastIndex;
  if (at >= source.length) return { kind: 'end', text: '', at };
  const opening = matchAt(OPENING_QUOTE, source, at);
  if (opening) return readQuoted(source, opening);
  for (const [kind, pattern] of PATTERNS) {
    const text = matchAt(pattern, source, at)?.[0];
    if (text) return { kind, text, at };
  }
  const character = String.fromCodePoint(source.codePointAt(at) ?? 0);
  throw new Problem(`Syntax error: token recognition error at: '${character}'`, at);
}

function readQuoted(source: string, opening: RegExpExecArray): Token {
  const [start, isBytes, isRaw, quote = ''] = opening;
  const parts: Buffer[] = [];
  let at = opening.index + start.length;
  let plainFrom = at;
  const takePlain = () => parts.push(Buffer.from(source.slice(plainFrom, at).replace(/\r\n?/g, '\n')));
  while (!source.startsWith(quote, at)) {
    const character = source.charAt(at);
    if (!character || (quote.length === 1 && '\r\n'.includes(character))) {
      throw new Problem('Syntax error: this string is never closed', opening.index);
    }
    if (character === '\\' && !isRaw) {
      takePlain();
      parts.push(readEscape(source, at, Boolean(isBytes)));
      at = plainFrom = ESCAPE.lastIndex;
    } else at++;
  }
  takePlain();
  const bytes = Buffer.concat(parts);
  const text = source.slice(opening.index, at + quote.length);
  return { kind: 'quoted', text, at: opening.index, value: isBytes ? new Bytes(bytes) : bytes.toString() };
}

function readEscape(source: string, at: number, isBytes: boolean): Buffer {
  const [whole, letter, octal, hex, short, long] = matchAt(ESCAPE, source, at) ?? [];
  if (letter) return Buffer.from(CONTROL_CHARACTERS.get(letter) ?? letter);
  const code = octal ? Number.parseInt(octal, 8) : Number.parseInt(hex ?? short ?? long ?? '', 16);
  const isCodePoint = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  if (!whole || !isCodePoint || (isBytes && (short || long))) {
    throw new Problem(`Syntax error: invalid escape sequence '${whole ?? source.slice(at, at + 2)}'`, at);
  }
  return isBytes ? Buffer.of(code) : Buffer.from(String.fromCodePoint(code));
}
