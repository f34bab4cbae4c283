import { once } from 'node:events';
import { type Command, Option } from 'commander';
import { InputError } from '../kube/input-error.ts';
import { misspelt } from '../kube/spelling.ts';
import { buildReport } from '../reports/report.ts';
import { verdictLines } from '../reports/verdicts.ts';
import type { Filter } from '../store/queries.ts';
import type { Store } from '../store/store.ts';
import { addFilterOptions, type FilterOptions } from './options.ts';

export interface AnswerOptions extends FilterOptions {
  readonly output: string;
}

/** The options of every command that ends in a report. */
export function addAnswerOptions(command: Command): Command {
  return addFilterOptions(command).addOption(
    new Option('-o, --output <format>', 'the format').choices(['json', 'jsonl']).default('json'),
  );
}

/** Whether the answer needs single verdicts, and not only findings. */
export const needsVerdicts = ({ output, since, until }: AnswerOptions): boolean =>
  output === 'jsonl' || since !== undefined || until !== undefined;

export async function printAnswer(store: Store, filter: Filter, { output }: AnswerOptions): Promise<void> {
  checkFilter(store, filter);
  if (output === 'jsonl') await printLines(verdictLines(store, filter), JSON.stringify);
  else process.stdout.write(`${JSON.stringify(buildReport(store, filter), null, 2)}\n`);
}

/** A misspelt name would give an empty answer, which reads as all clear. */
export function checkFilter(store: Store, { scenarios = [], cluster }: Filter): void {
  const known = store.inputs.scenarios().map(({ name }) => name);
  const unknown = scenarios.find((name) => !known.includes(name));
  if (unknown)
    throw new InputError(
      `this database has no scenario "${unknown}"; it has ${known.join(', ')}, and "replay" adds one`,
    );
  const clusters = store.inputs.clusterNames();
  if (cluster !== undefined && !clusters.includes(cluster))
    throw new InputError(misspelt('cluster', cluster, clusters));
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
