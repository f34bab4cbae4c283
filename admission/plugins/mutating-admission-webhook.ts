import type { Plugin } from '../plugin.ts';
import { MUTATING } from '../webhooks/hooks.ts';
import { mutate } from '../webhooks/mutate.ts';
import { webhookPlugin } from '../webhooks/plugin.ts';
import { REFUSALS } from '../webhooks/record.ts';

/** The cluster's own webhooks patch what the log says they patched. A scenario's are really called. */
export const mutatingAdmissionWebhook: Plugin = {
  name: 'MutatingAdmissionWebhook',
  refusals: { mutate: REFUSALS.mutate },
  ...webhookPlugin(MUTATING, { mutate }),
};
