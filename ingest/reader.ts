import type { Json, JsonObject, Micros } from '../kube/types.ts';
import type { BatchBuilder } from './batch-builder.ts';
import { canonicalLine } from './canonical.ts';
import { isObject, tryParse } from './json.ts';
import { Reason } from './reasons.ts';
import { scanLine } from './scan.ts';
import { WRAPPERS } from './wrappers/index.ts';

export function readText(
  bytes: Buffer,
  place: string,
  offset: number,
  inFile: boolean,
  cluster: string,
  time: Micros | undefined,
  batch: BatchBuilder,
): void {
  const value = (item: Json | undefined, at: string): void => {
    if (Array.isArray(item)) {
      for (const inner of item) value(inner, at);
    } else if (!isObject(item)) batch.skip(Reason.broken, at);
    else if ('auditID' in item) event(item, at);
    else {
      const inner = WRAPPERS.map((wrapper) => wrapper.open(item)).find(Boolean);
      if (inner) value(inner, at);
      else batch.skip(Reason.unrelated, at);
    }
  };
  const event = (item: JsonObject, at: string) => {
    const text = canonicalLine(item, time);
    if (!text || !scanLine({ text, encoding: 'utf8', cluster, canonical: true }, 0, text.length, batch))
      batch.skip(Reason.incomplete, at);
  };
  for (let from = 0; from < bytes.length; ) {
    const to = bytes.indexOf(10, from + 65536) + 1 || bytes.length;
    const text = bytes.toString('latin1', from, to);
    const sheet = { text, encoding: 'latin1', cluster, fileOffset: inFile ? offset + from : undefined } as const;
    for (let start = 0; start < text.length; ) {
      const end = (text.indexOf('\n', start) + 1 || text.length + 1) - 1;
      if (end > start && !scanLine(sheet, start, end, batch)) {
        value(tryParse(bytes.toString('utf8', from + start, from + end)), `${place}, byte ${offset + from + start}`);
      }
      start = end + 1;
    }
    from = to;
  }
}
