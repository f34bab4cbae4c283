import type { KubeObject } from '../../kube/types.ts';
import { Environment } from '../cel/index.ts';
import { type Field, rootOf } from '../field.ts';
import { checkCriteria, nonEmpty, SELECTING_FIELDS } from '../matching/check.ts';
import { compileConditions } from '../matching/expressions.ts';

const FIELDS = [
  ...SELECTING_FIELDS,
  ...['name', 'clientConfig', 'rules', 'failurePolicy', 'sideEffects', 'timeoutSeconds'],
  ...['admissionReviewVersions', 'reinvocationPolicy', 'matchConditions'],
];

export const conditionsOf = (webhook: Field) =>
  compileConditions(webhook.get('matchConditions'), new Environment({ authorizer: true }));

/** Refuses a webhook configuration that the server would refuse. */
export function checkConfiguration(configuration: KubeObject): void {
  for (const webhook of rootOf(configuration, 'webhooks').get('webhooks').items()) {
    webhook
      .only(...FIELDS)
      .get('name')
      .string();
    checkCriteria(webhook, 'rules');
    conditionsOf(webhook);
    // Only these two promise that a dry run changes nothing, and history is replayed as dry runs.
    webhook.get('sideEffects').oneOf('None', 'NoneOnDryRun');
    webhook.get('failurePolicy').optional()?.oneOf('Fail', 'Ignore');
    webhook.get('reinvocationPolicy').optional()?.oneOf('Never', 'IfNeeded');
    const timeout = webhook.get('timeoutSeconds');
    if ((timeout.optional()?.integer(1) ?? 1) > 30) timeout.fail('must be at most 30');
    const versions = webhook.get('admissionReviewVersions');
    if (!nonEmpty(versions).some(({ value }) => value === 'v1' || value === 'v1beta1')) {
      versions.fail('must include v1 or v1beta1');
    }
    const client = webhook.get('clientConfig').only('url', 'service', 'caBundle');
    const url = client.get('url').optional();
    client.get('caBundle').optional()?.string();
    if (!url) for (const part of ['name', 'namespace']) client.get('service').get(part).string();
    else if (!URL.canParse(url.string())) url.fail('must be a URL');
  }
}
