import { isObject } from '../../kube/json.ts';
import { escaped } from '../text/printable.ts';

/** JSON leaves some characters raw that can steer a terminal. */
const UNPRINTABLE = /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

export const compactJson = (value: unknown): string => JSON.stringify(value).replace(UNPRINTABLE, escaped);

/** Each item of a longer list takes one line, which suits `grep` and `diff` and is quicker to write than indented JSON. */
export const render = (value: object): string => `${outlined(value, '')}\n`;

function outlined(value: unknown, indent: string): string {
  const inner = `\n${indent}  `;
  if (Array.isArray(value) && value.length > 1)
    return `[${inner}${value.map(compactJson).join(`,${inner}`)}\n${indent}]`;
  if (Array.isArray(value) && value.length === 1) return `[${inner}${outlined(value[0], `${indent}  `)}\n${indent}]`;
  if (!isObject(value)) return compactJson(value);
  const fields = Object.entries(value).flatMap(([key, field]) =>
    field === undefined ? [] : [`${inner}${compactJson(key)}: ${outlined(field, `${indent}  `)}`],
  );
  return fields.length > 0 ? `{${fields.join(',')}\n${indent}}` : '{}';
}
