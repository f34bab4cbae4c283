import type { Command } from 'commander';
import { render as asJson } from '../../reports/formats/json.ts';
import { buildPlan } from '../../reports/plan/plan.ts';
import { planAsShell, planAsYaml } from '../../reports/plan/plan-text.ts';
import { addFilterOptions, collect, databaseOption, type FilterOptions, filterOf, outputOption } from '../options.ts';
import { withDatabase } from '../with-database.ts';

const FORMATS = { shell: planAsShell, yaml: planAsYaml, json: asJson };

interface Options extends FilterOptions {
  readonly db: string;
  readonly scenario?: string[];
  readonly all?: boolean;
  readonly output: keyof typeof FORMATS;
}

export function define(command: Command): void {
  addFilterOptions(command.addOption(databaseOption()))
    .option('-s, --scenario <name>', 'only this scenario; repeatable (default: all that only set a level)', collect)
    .option('--all', 'list every namespace and action in the comments')
    .addOption(outputOption(Object.keys(FORMATS)))
    .action((options: Options) =>
      withDatabase(options.db, (store) => {
        const plan = buildPlan(store, filterOf(options, options.scenario));
        process.stdout.write(FORMATS[options.output](plan, { showsAll: options.all }));
      }),
    );
}
