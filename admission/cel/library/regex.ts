// RE2, as on the server. JavaScript's own engine has another syntax and can take exponential time.
import { createRequire } from 'node:module';
import type { RE2JS } from 're2js';
import { BOOL, type HasType, INT, listOf, STRING } from '../check/types.ts';
import { Problem } from '../compile-error.ts';
import { spend, spendOnText } from '../limits.ts';
import type { Call } from '../syntax/tree.ts';
import { CelError, type Int, NO_OVERLOAD, type Result, type Value } from '../values/value.ts';
import { unsupported } from './arithmetic.ts';
import { func, type Library, method, regexCost } from './overload.ts';

const MAX_CACHED = 1000;
const cache = new Map<string, RE2JS | CelError>();

/** A log repeats the same images and names without end, and a lookup costs far less than a match. */
const answers = new Map<string, Map<string, boolean>>();
const MAX_ANSWERS = 20_000;
const MAX_ANSWERED_LENGTH = 256;
let answerCount = 0;

function compiled(pattern: string): RE2JS | CelError {
  let regex = cache.get(pattern);
  if (!regex) {
    if (cache.size >= MAX_CACHED) cache.clear();
    regex = compile(pattern);
    cache.set(pattern, regex);
  }
  return regex;
}

function compile(pattern: string): RE2JS | CelError {
  // Most runs have no pattern, so the library loads on first use.
  const re2: typeof import('re2js') = createRequire(import.meta.url)('re2js');
  try {
    return re2.RE2JS.compile(pattern);
  } catch (thrown) {
    if (thrown instanceof re2.RE2JSException) return new CelError(thrown.message);
    throw thrown;
  }
}

function prepared(pattern: string, text: string): RE2JS | CelError {
  const isNew = !cache.has(pattern);
  const regex = compiled(pattern);
  const size = regex instanceof CelError ? 0 : regex.programSize();
  // A pattern that an expression computes may be new each time, and compiling is slow.
  if (isNew) spend(1000 + 50 * (pattern.length + size));
  spendOnText(text.length * size);
  return regex;
}

function matches(text: string, pattern: string): Result {
  const known = answers.get(pattern)?.get(text);
  if (known !== undefined) return known;
  const regex = prepared(pattern, text);
  if (regex instanceof CelError) return regex;
  const answer = regex.test(text);
  if (Math.max(text.length, pattern.length) <= MAX_ANSWERED_LENGTH) {
    if (++answerCount % MAX_ANSWERS === 0) answers.clear();
    answers.set(pattern, (answers.get(pattern) ?? new Map()).set(text, answer));
  }
  return answer;
}

function findAll(text: string, pattern: string, limit: Int): string[] | CelError {
  const regex = prepared(pattern, text);
  if (regex instanceof CelError) return new CelError(`Illegal regex: ${regex.message}`);
  const found: string[] = [];
  const matcher = regex.matcher(text);
  let previousEnd = -1;
  while ((limit < 0 || found.length < limit) && matcher.find()) {
    spend(10);
    // Go drops an empty match that touches the one before it.
    if (matcher.end() > previousEnd) found.push(text.slice(matcher.start(), matcher.end()));
    previousEnd = matcher.end();
  }
  return found;
}

function find(text: string, pattern: string): Result {
  const found = findAll(text, pattern, 1);
  return found instanceof CelError ? found : (found[0] ?? '');
}

function checkLiterals({ name, args: [, pattern] }: Call<HasType>): void {
  const regex = pattern?.kind === 'literal' && compiled(String(pattern.value));
  if (pattern && regex instanceof CelError) throw new Problem(`invalid ${name} argument: ${regex.message}`, pattern.at);
}

/** The server has other code, with other words, for a pattern that it can compile ahead. */
function mismatch(receiver: Value, { name, args }: Call): CelError | undefined {
  if (args[1]?.kind === 'literal') return NO_OVERLOAD;
  return name === 'matches' ? unsupported(name, receiver) : undefined;
}

const cost = (text: string, pattern: string) => regexCost(text, pattern.length);
const MATCHES = { checkLiterals, mismatch };
const FINDS = { checkLiterals, cost, mismatch };

export const regex: Library = [
  method('matches', [STRING, STRING], BOOL, matches, { ...MATCHES, cost }),
  func('matches', [STRING, STRING], BOOL, matches, MATCHES),
  method('find', [STRING, STRING], STRING, find, FINDS),
  method('findAll', [STRING, STRING], listOf(STRING), (text, pattern) => findAll(text, pattern, -1), FINDS),
  method('findAll', [STRING, STRING, INT], listOf(STRING), findAll, FINDS),
];
