import { once } from 'node:events';
import { type Command, Option } from 'commander';
import { replaySpots } from '../reports/blind-spots.ts';
import { checkFilter } from '../reports/check-filter.ts';
import { FORMATS } from '../reports/formats/index.ts';
import { compactJson } from '../reports/formats/json.ts';
import { GATES, type Gate, gateFailure } from '../reports/gate.ts';
import { buildReport } from '../reports/report.ts';
import { triedOf } from '../reports/survey.ts';
import { DEFAULT_WIDTH } from '../reports/text/layout.ts';
import type { Filter } from '../store/queries.ts';
import type { Store } from '../store/store.ts';
import { addFilterOptions, type FilterOptions } from './options.ts';
import { printable } from './printable.ts';

const GATE_FAILED = 1;
const [NARROWEST, WIDEST] = [60, 160];

export interface AnswerOptions extends FilterOptions {
  readonly output: string;
  readonly all?: boolean;
  readonly groupBy?: string;
  readonly failOn?: Gate;
  readonly db?: string;
}

/** The first format is the default. */
export const outputOption = (formats: readonly string[]): Option =>
  new Option('-o, --output <format>', 'the format').choices(formats).default(formats[0]);

/** The options of every command that ends in a report. */
export function addAnswerOptions(command: Command): Command {
  return addFilterOptions(command)
    .addOption(outputOption([...FORMATS.map(({ name }) => name), 'jsonl']))
    .option('--all', 'list every finding in full, as -n does')
    .option('--group-by <label>', 'group namespaces by this label, such as team')
    .addOption(
      new Option(
        '--fail-on <what>',
        'exit with 1 on an open finding, or with "unknown", on missing evidence too',
      ).choices(GATES),
    );
}

/** Whether the answer needs single verdicts, and not only findings. */
export const needsVerdicts = ({ output, since, until }: AnswerOptions): boolean =>
  output === 'jsonl' || since !== undefined || until !== undefined;

/** How wide standard output is, and whether it may be coloured. */
export function terminal(): { width: number; hasColour: boolean } {
  const { isTTY, columns } = process.stdout;
  const width = isTTY && columns ? Math.min(Math.max(columns, NARROWEST), WIDEST) : DEFAULT_WIDTH;
  return { width, hasColour: isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb' };
}

export async function printAnswer(store: Store, filter: Filter, options: AnswerOptions): Promise<void> {
  const { output, all, groupBy, failOn, db: database } = options;
  const format = FORMATS.find(({ name }) => name === output);
  const report = format || failOn ? buildReport(store, { ...filter, groupBy }) : undefined;
  const failure = report && failOn && gateFailure(report, failOn);
  // Set first, as a reader that stops early ends the process.
  if (failure) process.exitCode = GATE_FAILED;
  if (format && report) {
    const showsAll = all || filter.namespaces !== undefined;
    const { render, lines } = await format.load();
    if (lines) await printLines(lines(report), String);
    else process.stdout.write(render(report, { ...terminal(), showsAll, database, store, filter }));
  } else {
    checkFilter(store, filter);
    warnOfBacklog(store, filter);
    const { verdictLines } = await import('../reports/verdicts.ts');
    await printLines(verdictLines(store, filter), compactJson);
  }
  if (failure) process.stderr.write(`kube-whatif: --fail-on ${failOn}: ${printable(failure)}\n`);
}

/** A list of verdicts has no place to say that it stops short. */
export function warnOfBacklog(store: Store, filter: Filter): void {
  for (const text of replaySpots(triedOf(store, filter)))
    process.stderr.write(`kube-whatif: warning: ${printable(text)}\n`);
}

/** Writes a line for each item, no faster than the reader takes them. */
export async function printLines<T>(items: Iterable<T>, format: (item: T) => string): Promise<void> {
  let text = '';
  for (const item of items) {
    text += `${format(item)}\n`;
    if (text.length < 2 ** 16) continue;
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
    text = '';
  }
  process.stdout.write(text);
}
