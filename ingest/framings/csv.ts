import { createRequire } from 'node:module';
import { skip } from '../context.ts';
import { Reason } from '../reasons.ts';
import { unwrap } from '../unwrap.ts';
import type { Framing } from './framing.ts';

const HEADER = /^(?:[^{\r\n]{0,4000}[,;\t])?"?(?:@?message|AuditId|log_s|_raw|line|log|textPayload)"?[,;\t\r\n]/i;

/** What consoles download. A row becomes a record, with the header's names for keys. */
export const csv: Framing = {
  name: 'csv',
  matches: (head) => HEADER.test(head),
  cut(bytes) {
    const headerEnd = bytes.indexOf(10) + 1;
    let end = 0;
    let quoted = false;
    for (let i = headerEnd; i < bytes.length; i++) {
      if (bytes[i] === 34) quoted = !quoted;
      else if (bytes[i] === 10 && !quoted) end = i + 1;
    }
    return end > 0 ? { end, reopen: bytes.toString('latin1', 0, headerEnd) } : undefined;
  },
  read(bytes, context) {
    const { parse }: typeof import('csv-parse/sync') = createRequire(import.meta.url)('csv-parse/sync');
    const base = context.progress.position;
    const inner = { ...context, depth: context.depth + 1 };
    parse(bytes, {
      bom: true,
      // The Azure portal adds the time zone to a heading.
      columns: (names: string[]) => names.map((name) => name.replace(/ \[UTC\]$/, '').trim()),
      delimiter: /[,;\t]/.exec(bytes.toString('latin1', 0, bytes.indexOf(10)))?.[0],
      record_delimiter: ['\r\n', '\n'],
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      skip_records_with_error: true,
      on_skip: () => void skip(Reason.csv, context),
      on_record(row: Record<string, string>, info) {
        unwrap(row, inner);
        if (context.depth === 0) context.progress.position = base + info.bytes;
        return undefined;
      },
    });
  },
};
