import { type Command, InvalidArgumentError } from 'commander';
import { Pool } from '../../processors/pool.ts';
import { render as asJson } from '../../reports/formats/json.ts';
import { buildSizing, DEFAULT_HEADROOM } from '../../reports/quota/sizing.ts';
import { sizingAsYaml, sizingText } from '../../reports/quota/text.ts';
import { verifySizing } from '../../reports/quota/verify.ts';
import { addPlaceOptions, databaseOption, outputOption } from '../options.ts';
import { terminal } from '../output.ts';
import { Progress } from '../progress.ts';
import { withDatabase } from '../with-database.ts';

const FORMATS = { table: sizingText, yaml: sizingAsYaml, json: asJson };

interface Options {
  readonly db: string;
  readonly namespace?: string[];
  readonly cluster?: string;
  readonly headroom: number;
  readonly verify: boolean;
  readonly output: keyof typeof FORMATS;
}

export function define(command: Command): void {
  addPlaceOptions(command.addOption(databaseOption()))
    .option('--headroom <percent>', 'room to leave above each peak', percentage, DEFAULT_HEADROOM)
    .option('--no-verify', 'do not replay the history under the proposed quotas')
    .addOption(outputOption(Object.keys(FORMATS)))
    .action(quota);
}

function percentage(value: string): number {
  if (!/^\d{1,4}(\.\d+)?%?$/.test(value)) throw new InvalidArgumentError('Give a percentage such as 20.');
  return Number.parseFloat(value);
}

function quota({ db, namespace, cluster, headroom, verify, output }: Options): Promise<void> {
  return withDatabase(db, async (store) => {
    const [pool, progress] = [new Pool(), new Progress()];
    try {
      const proposed = buildSizing(store, { cluster, namespaces: namespace }, headroom);
      const onProgress = (fraction: number) => progress.show('verifying', fraction);
      const sizing = verify ? await verifySizing(proposed, store, pool, onProgress) : proposed;
      progress.clear();
      process.stdout.write(FORMATS[output](sizing, terminal()));
    } finally {
      await pool.close();
    }
  });
}
