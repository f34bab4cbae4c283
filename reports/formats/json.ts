import { isObject } from '../../kube/json.ts';
import { escaped } from '../text/printable.ts';

/** JSON leaves some characters raw that can steer a terminal. */
const UNPRINTABLE = /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

export const compactJson = (value: unknown): string => JSON.stringify(value).replace(UNPRINTABLE, escaped);

/** Each item of a longer list takes one line, which suits `grep` and `diff` and is quicker to write than indented JSON. */
export const lines = (value: object): Iterable<string> => outlined('', value, '', '');

export const render = (value: object): string => `${[...lines(value)].join('\n')}\n`;

function* outlined(start: string, value: unknown, end: string, indent: string): Generator<string> {
  const isList = Array.isArray(value);
  const fields = isList || isObject(value) ? Object.entries(value).filter(([, field]) => field !== undefined) : [];
  if (fields.length === 0) return yield indent + start + compactJson(value) + end;
  yield indent + start + (isList ? '[' : '{');
  for (const [n, [key, field]] of fields.entries()) {
    const comma = n < fields.length - 1 ? ',' : '';
    if (isList && fields.length > 1) yield `${indent}  ${compactJson(field)}${comma}`;
    else yield* outlined(isList ? '' : `${compactJson(key)}: `, field, comma, `${indent}  `);
  }
  yield indent + (isList ? ']' : '}') + end;
}
