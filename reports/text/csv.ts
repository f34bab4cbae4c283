import { oneLine } from './printable.ts';

export type CsvCell = string | number | boolean | undefined;

/** One record, without its line break. A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
export const csvRow = (cells: readonly CsvCell[]): string => cells.map(csvCell).join(',');

function csvCell(cell: CsvCell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = oneLine(cell).replace(/^(?=\s*[=+\-@])/, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
