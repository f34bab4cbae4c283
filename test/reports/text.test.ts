import { execFileSync } from 'node:child_process';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { render as asJson } from '../../reports/formats/json.ts';
import { csvRow } from '../../reports/text/csv.ts';
import { fitted, widthOf, wrapped } from '../../reports/text/layout.ts';
import { oneLine, printable } from '../../reports/text/printable.ts';
import { comment, shellCommand } from '../../reports/text/shell.ts';
import { table } from '../../reports/text/table.ts';
import { duration, grouped, listed, shortUser } from '../../reports/text/words.ts';

const seeded = { seed: 7, numRuns: 200 };
const anyText = fc.string({
  unit: fc.oneof(fc.constantFrom(...'\'"`$\\ \n\r\x1b,;|=日é'), fc.string({ unit: 'binary', maxLength: 1 })),
});

test.each([
  ['\x1b[2Jgone', '\\u001b[2Jgone'],
  ['a\rb\x9bc', 'a\\u000db\\u009bc'],
  ['\u202egpj.exe', '\\u202egpj.exe'],
  ['half \ud800', 'half \\ud800'],
  ['café 日本 😀', 'café 日本 😀'],
])('%j is shown as %s', (text, shown) => expect(printable(text)).toBe(shown));

test('a shell gets each word back as it was shown, and runs nothing from a comment', () => {
  const words = ['$(echo ran)', '`echo ran`', "it's", 'a b', '*', '~', 'a\nb', '', ...fc.sample(anyText, seeded)];
  const script = [...words.map((word) => comment(`${word}\necho ran`)), shellCommand(['printf', '%s\\n', ...words])];
  const output = execFileSync('sh', { input: script.join('\n'), encoding: 'utf8' });
  expect(output).toBe(words.map((word) => `${oneLine(word)}\n`).join(''));
});

test('a CSV reader gets each cell back, and none is a formula', () => {
  fc.assert(
    fc.property(fc.array(anyText, { minLength: 2 }), (cells) => {
      const [read] = parse(csvRow(cells));
      expect(read.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
      expect(read.map((cell, n) => (cell === oneLine(cells[n]) ? cell : cell.slice(1)))).toEqual(cells.map(oneLine));
    }),
    seeded,
  );
  expect(csvRow(['=1+1', -1, true, undefined, 'a,"b"'])).toBe('\'=1+1,-1,true,,"a,""b"""');
});

test('outlined JSON is the same value, with nothing raw that could steer a terminal', () => {
  fc.assert(
    fc.property(fc.dictionary(anyText, fc.jsonValue({ stringUnit: 'binary' })), (value) => {
      const text = asJson({ ...value, steer: '\x9b\u202e' });
      expect(JSON.parse(text)).toEqual(JSON.parse(JSON.stringify({ ...value, steer: '\x9b\u202e' })));
      expect(text).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}/u);
    }),
    seeded,
  );
});

test('a table keeps to its width, cut or wrapped', () => {
  const cell = fc.oneof(anyText, fc.nat(), fc.array(anyText, { maxLength: 9 }));
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell, cell, cell), { maxLength: 5 }), fc.boolean(), (rows, wraps) => {
      for (const line of table(rows, { width: 60, wraps, flexible: 2 })) expect(widthOf(line)).toBeLessThanOrEqual(60);
    }),
    seeded,
  );
});

test('a table aligns wide characters and sets numbers to the right', () => {
  expect(
    table([
      ['NAME', 'PODS', 'X'],
      ['日本', 1200, 'x'],
      ['a', 3, 'y'],
    ]),
  ).toEqual(['  NAME   PODS  X', '  日本  1,200  x', '  a         3  y']);
});

test('words', () => {
  expect(fitted(['alpha', 'beta', 'gamma', 'delta'], 16)).toBe('alpha, beta +2');
  expect(wrapped('one two abcdefghij', 7)).toEqual(['one two', 'abcdefg', 'hij']);
  expect([45, 540, 18_000, 2_592_000].map(duration)).toEqual(['45 s', '9 min', '5 h', '30 days']);
  expect([grouped(1234567), listed(['a', 'b', 'c'], 2)]).toEqual(['1,234,567', 'a, b and 1 more']);
  expect(shortUser('dave (as system:serviceaccount:ci:runner)')).toBe('dave (as ci:runner)');
});
