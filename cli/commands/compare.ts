import type { Command } from 'commander';
import { compare, DEFAULT_LIMIT } from '../../reports/compare/index.ts';
import { comparisonText } from '../../reports/compare/text.ts';
import { filterOf } from '../options.ts';
import { addPageOptions, addQuestionOptions, pageOf, print, type QuestionOptions } from '../question.ts';
import { withDatabase } from '../with-database.ts';

export function define(command: Command): void {
  addPageOptions(addQuestionOptions(command), DEFAULT_LIMIT)
    .argument('<a>', 'the scenario to start from, such as restricted:v1.33')
    .argument('<b>', 'the scenario to go to, such as restricted:v1.34')
    .action((a: string, b: string, options: QuestionOptions) =>
      withDatabase(options.db, (store) =>
        print(compare(store, a, b, filterOf(options), pageOf(options)), options, comparisonText),
      ),
    );
}
