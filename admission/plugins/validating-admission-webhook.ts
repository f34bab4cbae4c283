import { MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Context, Denial, Plugin } from '../plugin.ts';
import { ask } from '../webhooks/ask.ts';
import { changesFor, VALIDATING } from '../webhooks/hooks.ts';
import { assumeOthersAllow, standingRefusal, webhookPlugin } from '../webhooks/plugin.ts';
import { REFUSALS } from '../webhooks/record.ts';

/** The server asks all its webhooks at once, so one refusal settles the request whatever the others would say. */
function validate(request: Attributes, context: Context): Denial | undefined {
  const changes = changesFor(VALIDATING, request.target, context.cluster, request.namespace);
  let denial = standingRefusal(context, changes);
  let missing: MissingEvidence | undefined;
  for (const hook of changes.added) {
    try {
      const outcome = ask(hook, request, context, false);
      denial ??= outcome?.denial;
    } catch (thrown) {
      if (!(thrown instanceof MissingEvidence)) throw thrown;
      missing ??= thrown;
    }
  }
  if (denial) return denial;
  if (missing) throw missing;
  assumeOthersAllow(VALIDATING, request, context, changes);
  return undefined;
}

/** The cluster's own webhooks do what the log says they did. A scenario's are really called. */
export const validatingAdmissionWebhook: Plugin = {
  name: 'ValidatingAdmissionWebhook',
  refusals: { validate: REFUSALS.validate },
  ...webhookPlugin(VALIDATING, { validate }),
};
