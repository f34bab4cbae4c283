import { getOwn, isObject } from '../../kube/json.ts';
import type { Pod } from '../../kube/pod.ts';
import { SECOND } from '../../kube/time.ts';
import type { JsonObject, Micros } from '../../kube/types.ts';
import { forbidden } from '../denials.ts';
import { Field } from '../field.ts';
import { MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Context, Denial, Plugin } from '../plugin.ts';
import { describeFailure } from '../webhooks/call-errors.ts';
import { readKubeconfig } from '../webhooks/kubeconfig.ts';
import { on } from './shared/requests.ts';

const NAME = 'ImagePolicyWebhook';
const TIMEOUT_SECONDS = 30;
const CACHE_SIZE = 1024;
const FAILED_OPEN = 'The image policy backend timed out or answered wrongly, and defaultAllow let those pods in.';
const NO_BACKEND = new MissingEvidence(`${NAME} has no kubeconfig. Name one in imagePolicy.kubeConfigFile.`);

const isPodWrite = on('pods', 'CREATE', 'UPDATE');
const isDebugging = on('pods/ephemeralcontainers', 'UPDATE');

type Cache = Map<string, { status: JsonObject; expires: Micros }>;

/** Seconds, where 0 asks for the default and -1 turns caching off. */
function timeToLive(field: Field, otherwise: number): Micros {
  const seconds = field.optional()?.integer(-1) || otherwise;
  if (seconds > 1800) field.fail('must be at most 1800');
  return Math.max(0, seconds) * SECOND;
}

function reviewSpec(request: Attributes) {
  const { metadata, spec } = request.object<Pod>();
  const lists = request.subresource ? [spec?.ephemeralContainers] : [spec?.containers, spec?.initContainers];
  const annotations = Object.entries(metadata?.annotations ?? {}).filter(([key]) =>
    key.includes('.image-policy.k8s.io/'),
  );
  return {
    containers: lists.flatMap((containers = []) => containers.map(({ image }) => ({ image }))),
    ...(annotations.length > 0 && { annotations: Object.fromEntries(annotations.sort()) }),
    namespace: request.namespace,
  };
}

function judge({ allowed, reason, auditAnnotations }: JsonObject, request: Attributes, context: Context) {
  for (const [key, value] of Object.entries(isObject(auditAnnotations) ? auditAnnotations : {})) {
    context.audit(`imagepolicywebhook.image-policy.k8s.io/${key}`, String(value));
  }
  if (allowed === true) return undefined;
  const cause = reason
    ? `image policy webhook backend denied one or more images: ${reason}`
    : 'one or more images rejected by webhook backend';
  return forbidden(request, cause, [{ summary: 'image refused', detail: cause, rule: NAME }]);
}

/** Asks a backend about a pod's images. Its answers are cached for as long as the server would, in the log's time. */
export const imagePolicyWebhook: Plugin = {
  name: NAME,
  onByDefault: false,
  reads: [],
  refusals: {
    validate: /is forbidden: (?:image policy webhook backend denied|one or more images rejected by webhook)/,
  },
  create({ configuration }) {
    const policy = new Field(configuration).get('imagePolicy');
    policy.only('kubeConfigFile', 'kubeConfig', 'allowTTL', 'denyTTL', 'retryBackoff', 'defaultAllow');
    const [allowTtl, denyTtl] = [timeToLive(policy.get('allowTTL'), 300), timeToLive(policy.get('denyTTL'), 30)];
    const defaultAllow = policy.get('defaultAllow').optional()?.boolean() ?? false;
    const kubeconfig = policy.get('kubeConfig').optional();
    const backend = kubeconfig && readKubeconfig(kubeconfig);

    function validate(request: Attributes, context: Context): Denial | undefined {
      if (!backend) throw NO_BACKEND;
      const spec = reviewSpec(request);
      const key = JSON.stringify(spec);
      const cache = context.memory<Cache>('namespace', () => new Map());
      const cached = cache.get(key);
      if (cached && request.time < cached.expires) return judge(cached.status, request, context);

      const body = {
        kind: 'ImageReview',
        apiVersion: 'imagepolicy.k8s.io/v1alpha1',
        metadata: {},
        spec,
        status: { allowed: false },
      };
      const { server, ...credentials } = backend;
      const result = context.call({ endpoint: NAME, body, timeoutSeconds: TIMEOUT_SECONDS, ...credentials });
      if ('error' in result) {
        const cause = describeFailure(result.error, server, TIMEOUT_SECONDS);
        if (!defaultAllow)
          return forbidden(request, cause, [{ summary: 'image backend failed', detail: cause, rule: NAME }]);
        context.assume(FAILED_OPEN);
        return undefined;
      }
      const answered = isObject(result.body) ? getOwn(result.body, 'status') : undefined;
      const status = isObject(answered) ? answered : {};
      cache.delete(key);
      cache.set(key, { status, expires: request.time + (status.allowed === true ? allowTtl : denyTtl) });
      if (cache.size > CACHE_SIZE) cache.delete(cache.keys().next().value ?? key);
      return judge(status, request, context);
    }

    return { handles: (target) => isPodWrite(target) || isDebugging(target), validate };
  },
};
