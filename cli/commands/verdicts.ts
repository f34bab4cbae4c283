import { type Command, InvalidArgumentError, Option } from 'commander';
import { checkFilter } from '../../reports/check-filter.ts';
import { VERDICT_FORMATS, type VerdictFormat } from '../../reports/verdict-formats.ts';
import { verdictLines } from '../../reports/verdicts.ts';
import type { Store } from '../../store/store.ts';
import { warnOfBacklog } from '../answer.ts';
import { addFilterOptions, collect, databaseOption, type FilterOptions, filterOf, outputOption } from '../options.ts';
import { printLines } from '../output.ts';
import { withDatabase } from '../with-database.ts';

interface Options extends FilterOptions {
  readonly db: string;
  readonly scenario?: string[];
  readonly verdict?: string;
  readonly workload?: string;
  readonly output: keyof typeof VERDICT_FORMATS;
}

export function define(command: Command): void {
  addFilterOptions(command.addOption(databaseOption()))
    .option('-s, --scenario <name>', 'only this scenario; repeatable', collect)
    .addOption(new Option('--verdict <verdict>', 'only this verdict').choices(['allow', 'deny', 'unknown']))
    .option('--workload <kind/name>', 'only this workload, such as Deployment/web', workload)
    .addOption(outputOption(Object.keys(VERDICT_FORMATS)))
    .action((options: Options) => withDatabase(options.db, (store) => printVerdicts(store, options)));
}

function workload(value: string): string {
  if (!value.includes('/')) throw new InvalidArgumentError('Give its kind too, as in Deployment/web.');
  return value;
}

function printVerdicts(store: Store, options: Options): Promise<void> {
  const filter = { ...filterOf(options, options.scenario), verdict: options.verdict, workload: options.workload };
  checkFilter(store, filter);
  warnOfBacklog(store, filter);
  const { heading, line }: VerdictFormat = VERDICT_FORMATS[options.output];
  if (heading) process.stdout.write(`${heading}\n`);
  return printLines(verdictLines(store, filter), line);
}
