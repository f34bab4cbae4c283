import { type Command, Option } from 'commander';
import { verdictLines } from '../../reports/verdicts.ts';
import { checkFilter, printLines } from '../answer.ts';
import { addFilterOptions, collect, databaseOption, type FilterOptions, filterOf } from '../options.ts';
import { withDatabase } from '../with-database.ts';

interface Options extends FilterOptions {
  readonly db: string;
  readonly scenario?: string[];
  readonly verdict?: string;
  readonly workload?: string;
}

export function define(command: Command): void {
  addFilterOptions(command.addOption(databaseOption()))
    .option('-s, --scenario <name>', 'only this scenario; repeatable', collect)
    .addOption(new Option('--verdict <verdict>', 'only this verdict').choices(['allow', 'deny', 'unknown']))
    .option('--workload <kind/name>', 'only this workload, such as Deployment/web')
    .addOption(new Option('-o, --output <format>', 'the format').choices(['jsonl']).default('jsonl'))
    .action((options: Options) =>
      withDatabase(options.db, (store) => {
        const filter = { ...filterOf(options, options.scenario), verdict: options.verdict, workload: options.workload };
        checkFilter(store, filter);
        return printLines(verdictLines(store, filter), JSON.stringify);
      }),
    );
}
