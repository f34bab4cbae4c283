import type * as admission from 'kubernetes-types/admissionregistration/v1.js';
import type { LimitRange, ResourceQuota } from 'kubernetes-types/core/v1.js';
import type { LabelSelector } from 'kubernetes-types/meta/v1.js';
import type { KubeObject, ResourceId } from '../../kube/types.ts';
import { EXTENSIONS_GROUP } from '../replay/needs.ts';

/** What makes one rule strict, as phrases that can be compared between its versions. */
export interface Terms {
  /** It is weaker for losing one of these. */
  readonly holds?: readonly string[];
  /** The same, for requests that it matches: `CREATE apps/deployments`, where `*` stands for any text. */
  readonly matches?: readonly string[];
  /** It is weaker for gaining one of these. */
  readonly spares?: readonly string[];
  /** It is weaker when one of these quantities rises or goes. */
  readonly limits?: readonly (readonly [name: string, quantity: string])[];
}

/** The rules in one object, by name: one for each webhook, or else a single one with the empty name. */
export type Guard = readonly (readonly [name: string, terms: Terms])[];

export interface GuardType {
  readonly kind: 'policy' | 'webhook' | 'quota';
  guardOf(object: KubeObject): Guard;
}

type Policy = admission.ValidatingAdmissionPolicy & { spec?: { mutations?: unknown[] } };
type Rules = readonly (admission.RuleWithOperations & { resources?: string[]; resourceNames?: string[] })[];
type Selectors = Pick<admission.MatchResources, 'namespaceSelector' | 'objectSelector'>;

const policy: GuardType = {
  kind: 'policy',
  guardOf({ spec = {} }: Policy) {
    const holds = [
      ...(spec.validations ?? []).map(({ expression }) => `validation ${expression}`),
      ...(spec.variables ?? []).map(({ name, expression }) => `variable ${name} = ${expression}`),
      ...(spec.mutations ?? []).map((mutation) => `mutation ${JSON.stringify(mutation)}`),
      ...failsClosed(spec),
    ];
    const { matches, spares } = scopeOf(spec.matchConstraints);
    return [['', { holds, matches, spares: [...spares, ...conditionsOf(spec)] }]];
  },
};

const binding: GuardType = {
  kind: 'policy',
  guardOf({ spec = {} }: admission.ValidatingAdmissionPolicyBinding) {
    const { policyName, paramRef, validationActions: actions = [] } = spec;
    const { parameterNotFoundAction, ...params } = paramRef ?? {};
    const holds = [
      `policy ${policyName}`,
      // To go from Warn to Deny gives nothing up.
      ...(actions.includes('Deny') ? ['Deny', 'Warn', 'Audit'] : actions).map((action) => `action ${action}`),
      ...(paramRef ? [`params ${JSON.stringify(params)}`] : []),
      ...(parameterNotFoundAction === 'Deny' ? ['parameterNotFoundAction Deny'] : []),
    ];
    return [['', { holds, ...scopeOf(spec.matchResources) }]];
  },
};

const webhooks: GuardType = {
  kind: 'webhook',
  guardOf: ({ webhooks = [] }: admission.ValidatingWebhookConfiguration) =>
    webhooks.map((webhook) => {
      const { service, url } = webhook.clientConfig ?? {};
      const endpoint = service ? `${service.namespace}/${service.name}${service.path ?? ''}` : url;
      const holds = [`endpoint ${endpoint}`, ...failsClosed(webhook)];
      const spares = [...selectorsOf(webhook), ...conditionsOf(webhook)];
      return [`webhook ${webhook.name}`, { holds, matches: requestsOf(webhook.rules), spares }];
    }),
};

const quota: GuardType = {
  kind: 'quota',
  guardOf({ spec = {} }: ResourceQuota) {
    const selected = (spec.scopeSelector?.matchExpressions ?? []).map(({ scopeName, operator, values = [] }) =>
      [scopeName, operator, ...values].join(' '),
    );
    const spares = [...(spec.scopes ?? []), ...selected].map((scope) => `scope ${scope}`);
    return [['', { limits: Object.entries(spec.hard ?? {}), spares }]];
  },
};

const limitRange: GuardType = {
  kind: 'quota',
  guardOf({ spec }: LimitRange) {
    const limits = (spec?.limits ?? []).flatMap((limit) =>
      (['max', 'maxLimitRequestRatio'] as const).flatMap((bound) =>
        Object.entries(limit[bound] ?? {}).map(([name, value]) => [`${limit.type} ${bound} ${name}`, value] as const),
      ),
    );
    return [['', { limits }]];
  },
};

export const GUARD_TYPES: ReadonlyMap<ResourceId, GuardType> = new Map([
  ['resourcequotas', quota],
  ['limitranges', limitRange],
  ...['validating', 'mutating'].flatMap((phase): [ResourceId, GuardType][] => [
    [`${phase}admissionpolicies.${EXTENSIONS_GROUP}`, policy],
    [`${phase}admissionpolicybindings.${EXTENSIONS_GROUP}`, binding],
    [`${phase}webhookconfigurations.${EXTENSIONS_GROUP}`, webhooks],
  ]),
]);

const failsClosed = ({ failurePolicy = 'Fail' }) => (failurePolicy === 'Fail' ? ['failurePolicy Fail'] : []);

const conditionsOf = ({ matchConditions = [] }: { matchConditions?: admission.MatchCondition[] }) =>
  matchConditions.map(({ expression }) => `match condition ${expression}`);

function scopeOf(match: admission.MatchResources = {}): { matches: string[]; spares: string[] } {
  const excluded = requestsOf(match.excludeResourceRules).map((request) => `exclusion of ${request}`);
  const matches = match.resourceRules?.length ? requestsOf(match.resourceRules) : ['* *'];
  return { matches, spares: [...selectorsOf(match), ...excluded] };
}

function requestsOf(rules: Rules = []): string[] {
  return rules.flatMap(({ operations = [], apiGroups = [], resources = [], resourceNames }) => {
    const kinds = apiGroups.flatMap((group) => resources.map((resource) => `${group || 'core'}/${resource}`));
    const objects = kinds.flatMap((kind) =>
      (resourceNames?.length ? resourceNames : ['*']).map((it) => `${kind} ${it}`),
    );
    return operations.flatMap((operation) => objects.map((object) => `${operation} ${object}`));
  });
}

function selectorsOf(match: Selectors): string[] {
  return (['namespaceSelector', 'objectSelector'] as const).flatMap((field) =>
    requirementsOf(match[field]).map((requirement) => `${field} ${requirement}`),
  );
}

/** Each value of a `NotIn` stands alone, so that one more excluded namespace shows as just that. */
function requirementsOf({ matchLabels = {}, matchExpressions = [] }: LabelSelector = {}): string[] {
  return [
    ...Object.entries(matchLabels).map(([key, value]) => `${key} In ${value}`),
    ...matchExpressions.flatMap(({ key, operator, values = [] }) =>
      operator === 'NotIn'
        ? values.map((value) => `${key} NotIn ${value}`)
        : `${key} ${operator} ${values.toSorted().join(',')}`.trim(),
    ),
  ];
}
