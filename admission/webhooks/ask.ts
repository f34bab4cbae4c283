import { clone } from '../../kube/json.ts';
import { resourceId } from '../../kube/resources.ts';
import { blankSecret } from '../../kube/secrets.ts';
import type { JsonObject } from '../../kube/types.ts';
import { Field } from '../field.ts';
import { meetsConditions, unlessUnsupported } from '../matching/expressions.ts';
import { inputsOf } from '../matching/inputs.ts';
import { match } from '../matching/matcher.ts';
import { memoized } from '../matching/memoized.ts';
import { View } from '../matching/view.ts';
import { MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Context, Denial } from '../plugin.ts';
import { refuseByName } from '../plugins/shared/refusals.ts';
import { describeFailure } from './call-errors.ts';
import { conditionsOf } from './check.ts';
import type { Hook, Webhook } from './hooks.ts';
import { readAnswer } from './response.ts';

const SECRETS_BLANK =
  'Webhooks were shown Secrets with empty values, and are taken to answer as they would for the real ones.';
const FAILED_OPEN =
  'A webhook with failurePolicy: Ignore timed out or answered wrongly, and those requests count as allowed.';

const compiledConditions = memoized((webhook: Webhook) => unlessUnsupported(() => conditionsOf(new Field(webhook))));

export function internalError(webhook: string, cause: string): Denial {
  const reasons = [{ summary: `webhook ${webhook} failed`, detail: cause, rule: webhook }];
  return { code: 500, message: `Internal error occurred: ${cause}`, reasons };
}

/** Where the server would call. Only its path and the name on its certificate are used: it is never dialled. */
function addressOf({ clientConfig: { url, service } }: Webhook): { shown: string; path: string; serverName: string } {
  if (url) return { shown: url, path: new URL(url).pathname, serverName: new URL(url).hostname };
  const [serverName, path] = [`${service?.name}.${service?.namespace}.svc`, service?.path ?? '/'];
  return { shown: `https://${serverName}:${service?.port ?? 443}${path}`, path, serverName };
}

function reviewOf(view: View, apiVersion: string, uid: string) {
  const request = view.admissionRequest();
  const options = request.options && { ...request.options, dryRun: ['All'] };
  // Cloning reads every field, so a part that is not known is found out here.
  if (view.request.lostMetadata) throw view.request.lostMetadata;
  const [object, oldObject] = [view.object(), view.oldObject()].map(clone);
  for (const body of [object, oldObject]) if (body) blankSecret(body);
  return {
    kind: 'AdmissionReview',
    apiVersion,
    request: { ...request, uid, object, oldObject, dryRun: true, options },
  };
}

/** What a webhook made of a request. */
export interface Outcome {
  readonly denial?: Denial | undefined;
  readonly patch?: readonly JsonObject[];
  readonly view?: View;
}

function call({ configurationName, webhook }: Hook, view: View, context: Context, isMutating: boolean): Outcome {
  const { name, timeoutSeconds = 10, clientConfig, admissionReviewVersions } = webhook;
  const apiVersion = `admission.k8s.io/${admissionReviewVersions.find((it) => it === 'v1' || it === 'v1beta1')}`;
  const uid = crypto.randomUUID();
  const { shown, path, serverName } = addressOf(webhook);
  const ca = clientConfig.caBundle ? Buffer.from(clientConfig.caBundle, 'base64').toString() : undefined;
  const body = reviewOf(view, apiVersion, uid);
  const endpoint = `${configurationName}/${name}`;
  const result = context.call({ endpoint, body, timeoutSeconds, path, tls: { ca, serverName } });
  if (resourceId(view.request) === 'secrets') context.assume(SECRETS_BLANK);

  const answer =
    'error' in result
      ? { error: `failed to call webhook: ${describeFailure(result.error, shown, timeoutSeconds)}` }
      : readAnswer(result.body, { webhook: name, apiVersion, uid, isMutating });
  if ('error' in answer) {
    if (webhook.failurePolicy !== 'Ignore') {
      return { denial: internalError(name, `failed calling webhook "${name}": ${answer.error}`) };
    }
    context.assume(FAILED_OPEN);
    return {};
  }
  for (const [key, value] of answer.auditAnnotations) context.audit(`${name}/${key}`, value);
  for (const detail of answer.warnings) context.warn(detail, [{ summary: `webhook ${name}`, detail, rule: name }]);
  return { denial: answer.denial, patch: answer.patch, view };
}

function matchAndCall(hook: Hook, request: Attributes, context: Context, isMutating: boolean): Outcome | undefined {
  const form = match(hook.matcher, request, context.cluster);
  if (!form) return undefined;
  const view = new View(request, context.cluster, form);
  const conditions = compiledConditions(hook.webhook);
  if (conditions instanceof MissingEvidence) throw conditions;
  const meets = meetsConditions(conditions, inputsOf(view));
  if (meets === true) return call(hook, view, context, isMutating);
  const { name, failurePolicy } = hook.webhook;
  if (meets === false || failurePolicy === 'Ignore') return undefined;
  const reasons = [{ summary: `webhook ${name}: a match condition failed`, detail: meets.error, rule: name }];
  return { denial: { ...refuseByName(request, meets.error), reasons } };
}

/**
 * Sends the request to the webhook as a dry run. Undefined when its selectors or conditions pass the request over.
 * @throws {MissingEvidence} when it cannot be asked.
 */
export function ask(hook: Hook, request: Attributes, context: Context, isMutating: boolean): Outcome | undefined {
  try {
    const outcome = matchAndCall(hook, request, context, isMutating);
    if (outcome && !context.isReinvocation) context.exercised(hook.webhook.name, 'evaluated');
    return outcome;
  } catch (thrown) {
    if (thrown instanceof MissingEvidence) context.exercised(hook.webhook.name, 'unknown');
    throw thrown;
  }
}
