import type { Command } from 'commander';
import { InputError } from '../../kube/input-error.ts';
import { explain } from '../../reports/explain/index.ts';
import { explanationText } from '../../reports/explain/text.ts';
import { collect, filterOf } from '../options.ts';
import { addQuestionOptions, print, type QuestionOptions } from '../question.ts';
import { withDatabase } from '../with-database.ts';

export function define(command: Command): void {
  addQuestionOptions(command)
    .argument('<id>', "the request's auditID, or a review's uid")
    .option('-s, --scenario <name>', 'only under this scenario; repeatable', collect)
    .action((id: string, options: QuestionOptions & { scenario?: string[] }) =>
      withDatabase(options.db, (store) => {
        const explanation = explain(store, id, filterOf(options, options.scenario));
        if (explanation.matches.length === 0) {
          throw new InputError(
            `no write has the id ${JSON.stringify(id)}; reads, writes that failed authentication or RBAC, and expired history are not kept`,
          );
        }
        print(explanation, options, explanationText);
      }),
    );
}
