import type { Command } from 'commander';
import { type AnswerOptions, addAnswerOptions, printAnswer } from '../answer.ts';
import { collect, databaseOption, filterOf } from '../options.ts';
import { withDatabase } from '../with-database.ts';

interface Options extends AnswerOptions {
  readonly db: string;
  readonly scenario?: string[];
}

export function define(command: Command): void {
  command.addOption(databaseOption()).option('-s, --scenario <name>', 'only this scenario; repeatable', collect);
  addAnswerOptions(command).action((options: Options) =>
    withDatabase(options.db, (store) => printAnswer(store, filterOf(options, options.scenario), options)),
  );
}
