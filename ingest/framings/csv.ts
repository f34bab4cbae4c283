import { createRequire } from 'node:module';
import { skip } from '../context.ts';
import { Reason } from '../reasons.ts';
import { unwrap } from '../unwrap.ts';
import { AZURE_COLUMNS } from '../wrappers/azure-table.ts';
import type { Framing } from './framing.ts';

/** A header that names a column of events, after any title, such as Excel's `sep=` or PowerShell's `#TYPE`. */
const HEADER =
  /^((?:[^{\n]{0,200}\n){0,5}?)((?:[^{\n]{0,4000}[,;\t])? ?"? ?(?:@?message|audit.?id|log_s|_raw|line|log|textPayload) ?"? ?(?:[,;\t][^{\n]*)?\r?\n)/i;
const HEADER_BYTES = 16 * 1024;

/** Consoles vary a heading's case and spaces, and the Azure portal adds the time zone. */
const simplified = (heading: string) => heading.toLowerCase().replace(/\[utc\]|[^a-z@]/g, '');
const COLUMNS = new Map(
  [...AZURE_COLUMNS, '@message', '@timestamp', '@log', 'message', 'log_s', '_raw', 'line', 'log', 'textPayload'].map(
    (name) => [simplified(name), name],
  ),
);

function headerOf(bytes: Buffer) {
  const head = bytes.toString('latin1', 0, HEADER_BYTES);
  const mark = head.startsWith('\xef\xbb\xbf') ? 3 : 0;
  const [, title = '', line = ''] = HEADER.exec(head.slice(mark)) ?? [];
  return { start: mark + title.length, line };
}

/** What consoles download. A row becomes a record, with the header's names for keys. */
export const csv: Framing = {
  name: 'csv',
  matches: (head) => HEADER.test(head.slice(0, HEADER_BYTES)),
  cut(bytes) {
    const { start, line } = headerOf(bytes);
    let end = 0;
    let quoted = false;
    for (let i = start + line.length; i < bytes.length; i++) {
      if (bytes[i] === 34) quoted = !quoted;
      else if (bytes[i] === 10 && !quoted) end = i + 1;
    }
    return end > 0 ? { end, reopen: line } : undefined;
  },
  read(bytes, context) {
    const { parse }: typeof import('csv-parse/sync') = createRequire(import.meta.url)('csv-parse/sync');
    const { start, line } = headerOf(bytes);
    const base = context.progress.position + start;
    const inner = { ...context, depth: context.depth + 1 };
    parse(bytes.subarray(start), {
      columns: (headings: string[]) => headings.map((heading) => COLUMNS.get(simplified(heading)) ?? heading),
      delimiter: /[,;\t]/.exec(line)?.[0],
      record_delimiter: ['\r\n', '\n'],
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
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
