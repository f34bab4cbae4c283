import { Argument, type Command, Option } from 'commander';
import type { Micros } from '../../kube/types.ts';
import { buildHistory, DEFAULT_LIMIT, QUESTIONS } from '../../reports/history/index.ts';
import { historyText } from '../../reports/history/text.ts';
import type { Question } from '../../reports/history/types.ts';
import { filterOf, timeArgument } from '../options.ts';
import { addPageOptions, addQuestionOptions, pageOf, print, type QuestionOptions } from '../question.ts';
import { withDatabase } from '../with-database.ts';

export function define(command: Command): void {
  addPageOptions(addQuestionOptions(command), DEFAULT_LIMIT)
    .addArgument(new Argument('[questions...]', 'only these answers').choices(QUESTIONS))
    .addOption(
      new Option('--at <time>', 'how things stood at this instant')
        .argParser(timeArgument)
        .conflicts(['since', 'until']),
    )
    .action((questions: Question[], options: QuestionOptions & { at?: Micros }) =>
      withDatabase(options.db, (store) => {
        const history = buildHistory(store, filterOf(options), { questions, at: options.at, ...pageOf(options) });
        print(history, options, historyText);
      }),
    );
}
