import { type Command, InvalidArgumentError } from 'commander';
import { render } from '../reports/formats/json.ts';
import type { Terminal } from '../reports/text/paragraph.ts';
import { addFilterOptions, databaseOption, type FilterOptions, outputOption, wholeNumber } from './options.ts';
import { terminal } from './output.ts';

/** The rows of a list that fit a glance. */
const TABLE_LIMIT = 25;

export interface QuestionOptions extends FilterOptions {
  readonly db: string;
  readonly output: 'table' | 'json';
  readonly limit?: number;
  readonly offset?: number;
}

/** The options of a question to a database that is answered as a table or as JSON. */
export const addQuestionOptions = (command: Command): Command =>
  addFilterOptions(command.addOption(databaseOption())).addOption(outputOption(['table', 'json']));

export const addPageOptions = (command: Command, jsonLimit: number): Command =>
  command
    .option('--limit <n>', `the most rows of each list (default: ${TABLE_LIMIT}, or ${jsonLimit} as JSON)`, wholeNumber)
    .option('--offset <n>', 'skip this many rows of each list', (value) => {
      if (!/^\d+$/.test(value)) throw new InvalidArgumentError('It must be a whole number.');
      return Number(value);
    });

export const pageOf = ({ output, limit, offset }: QuestionOptions): { limit?: number; offset?: number } => ({
  limit: limit ?? (output === 'table' ? TABLE_LIMIT : undefined),
  offset,
});

export function print<T extends object>(
  answer: T,
  { output }: QuestionOptions,
  text: (answer: T, terminal: Terminal) => string,
): void {
  process.stdout.write(output === 'json' ? render(answer) : text(answer, terminal()));
}
