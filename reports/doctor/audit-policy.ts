// An audit policy, read and matched as k8s.io/apiserver does in pkg/audit/policy/checker.go.
import { Field } from '../../admission/field.ts';
import { InputError } from '../../kube/input-error.ts';
import type { Manifest } from '../../kube/manifests.ts';
import { BUILT_IN_RESOURCES, resourceId } from '../../kube/resources.ts';
import { partsOf } from './questions.ts';

export const LEVELS = ['None', 'Metadata', 'Request', 'RequestResponse'] as const;
export type Level = (typeof LEVELS)[number];

interface Rule {
  readonly level: Level;
  readonly verbs: string[];
  readonly resources: { group: string; resources: string[]; resourceNames: string[] }[];
  readonly namespaces: string[];
  readonly isForUrls: boolean;
  readonly isForSomeUsers: boolean;
}

/** A level at which some requests are logged, and the number of the rule that says so, if any does. */
export interface Ruling {
  readonly level: Level;
  readonly rule?: number;
}

const RULE_KEYS = 'level users userGroups verbs resources namespaces nonResourceURLs omitStages omitManagedFields';
const STAGES = ['RequestReceived', 'ResponseStarted', 'ResponseComplete', 'Panic'];

const strings = (field: Field) => field.items().map((item) => item.string());

export class AuditPolicy {
  readonly #rules: readonly Rule[];

  constructor({ object, file }: Manifest) {
    const policy = new Field(object);
    const omitsOutcome = (field: Field) =>
      field
        .get('omitStages')
        .items()
        .map((stage) => stage.oneOf(...STAGES))
        .includes('ResponseComplete');
    try {
      const rules = policy
        .only('apiVersion', 'kind', 'metadata', 'rules', 'omitStages', 'omitManagedFields')
        .get('rules');
      if (rules.items().length === 0) rules.fail('must hold a rule, or the API server refuses the policy');
      this.#rules = rules.items().map((rule) => {
        const level = rule
          .only(...RULE_KEYS.split(' '))
          .get('level')
          .oneOf(...LEVELS);
        const groups = strings(rule.get('userGroups'));
        return {
          level: omitsOutcome(policy) || omitsOutcome(rule) ? 'None' : level,
          verbs: strings(rule.get('verbs')),
          resources: rule
            .get('resources')
            .items()
            .map((entry) => ({
              group: entry.only('group', 'resources', 'resourceNames').get('group').optional()?.string() ?? '',
              resources: strings(entry.get('resources')),
              resourceNames: strings(entry.get('resourceNames')),
            })),
          namespaces: strings(rule.get('namespaces')),
          isForUrls: strings(rule.get('nonResourceURLs')).length > 0,
          isForSomeUsers:
            strings(rule.get('users')).length > 0 || (groups.length > 0 && !groups.includes('system:authenticated')),
        };
      });
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
    }
  }

  /** Every rule that can decide for such a request, in order. All but the last hold for some users or objects only. */
  rulings(name: string, verb: string): Ruling[] {
    const rulings: Ruling[] = [];
    for (const [n, rule] of this.#rules.entries()) {
      const reach = reachOf(rule, name, verb);
      if (reach !== 'none') rulings.push({ level: rule.level, rule: n + 1 });
      if (reach === 'all') return rulings;
    }
    return [...rulings, { level: 'None' }];
  }
}

function reachOf(rule: Rule, name: string, verb: string): 'all' | 'some' | 'none' {
  if (rule.isForUrls || (rule.verbs.length > 0 && !rule.verbs.includes(verb))) return 'none';
  const parts = partsOf(name);
  const { group, resource, subresource } = parts;
  // A request to a Namespace is within it, except for its create.
  const isWithin = BUILT_IN_RESOURCES.get(resourceId(parts))?.namespaced ?? true;
  const isOutside = !isWithin && (name !== 'namespaces' || verb === 'create');
  if (isOutside && rule.namespaces.length > 0 && !rule.namespaces.includes('')) return 'none';

  const patterns = [
    '*',
    `${resource}/*`,
    ...(subresource ? [`${resource}/${subresource}`, `*/${subresource}`] : [resource]),
  ];
  const entries = rule.resources.filter(
    (entry) =>
      (entry.group === group || entry.group === '*') &&
      (entry.resources.length === 0 || entry.resources.some((pattern) => patterns.includes(pattern))),
  );
  if (rule.resources.length > 0 && entries.length === 0) return 'none';
  const isForSomeNames = entries.length > 0 && entries.every(({ resourceNames }) => resourceNames.length > 0);
  return rule.isForSomeUsers || isForSomeNames || (rule.namespaces.length > 0 && !isOutside) ? 'some' : 'all';
}
