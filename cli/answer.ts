import { type Command, Option } from 'commander';
import { replaySpots } from '../reports/blind-spots.ts';
import { checkFilter } from '../reports/check-filter.ts';
import { FORMATS } from '../reports/formats/index.ts';
import { compactJson } from '../reports/formats/json.ts';
import { GATES, type Gate, gateFailure } from '../reports/gate.ts';
import { buildReport } from '../reports/report.ts';
import { triedOf } from '../reports/survey.ts';
import { printable } from '../reports/text/printable.ts';
import type { Filter } from '../store/queries.ts';
import type { Store } from '../store/store.ts';
import { addFilterOptions, type FilterOptions, outputOption } from './options.ts';
import { printLines, terminal, warn } from './output.ts';

const GATE_FAILED = 1;

export interface AnswerOptions extends FilterOptions {
  readonly output: string;
  readonly all?: boolean;
  readonly groupBy?: string;
  readonly failOn?: Gate;
  readonly db?: string;
}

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
  for (const text of replaySpots(triedOf(store, filter))) warn(text);
}
