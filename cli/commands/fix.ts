import { type Command, Option } from 'commander';
import { RISKS, type Risk } from '../../processors/fixes/types.ts';
import { render as asJson } from '../../reports/formats/json.ts';
import { fixesAsKustomize, fixesAsShell } from '../../reports/plan/fix-text.ts';
import { buildFixes } from '../../reports/plan/fixes.ts';
import { outputOption } from '../answer.ts';
import { collect, collectList, databaseOption, type FilterOptions, filterOf } from '../options.ts';
import { withDatabase } from '../with-database.ts';

const FORMATS = { shell: fixesAsShell, kustomize: fixesAsKustomize, json: asJson };

interface Options extends FilterOptions {
  readonly db: string;
  readonly scenario?: string[];
  readonly risk: Risk;
  readonly output: keyof typeof FORMATS;
}

export function define(command: Command): void {
  command
    .addOption(databaseOption())
    .option('-n, --namespace <name>', 'only these namespaces; repeatable', collectList)
    .option('--cluster <name>', 'only this cluster')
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
