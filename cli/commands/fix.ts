import { type Command, Option } from 'commander';
import { RISKS, type Risk } from '../../processors/fixes/types.ts';
import { render as asJson } from '../../reports/formats/json.ts';
import { fixesAsKustomize, fixesAsShell } from '../../reports/plan/fix-text.ts';
import { buildFixes } from '../../reports/plan/fixes.ts';
import { addPlaceOptions, collect, databaseOption, type FilterOptions, filterOf, outputOption } from '../options.ts';
import { withDatabase } from '../with-database.ts';

const FORMATS = { shell: fixesAsShell, kustomize: fixesAsKustomize, json: asJson };

interface Options extends FilterOptions {
  readonly db: string;
  readonly scenario?: string[];
  readonly risk: Risk;
  readonly output: keyof typeof FORMATS;
}

export function define(command: Command): void {
  addPlaceOptions(command.addOption(databaseOption()))
    .option('-s, --scenario <name>', 'the scenario to pass (default: the one with the strictest level)', collect)
    .addOption(new Option('--risk <risk>', 'comment out the patches above this risk').choices(RISKS).default('risky'))
    .addOption(outputOption(Object.keys(FORMATS)))
    .action((options: Options) =>
      withDatabase(options.db, (store) => {
        const fixes = buildFixes(store, filterOf(options, options.scenario));
        process.stdout.write(FORMATS[options.output](fixes, { upTo: options.risk }));
      }),
    );
}
