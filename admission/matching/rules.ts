import type { CustomResourceDefinition } from 'kubernetes-types/apiextensions/v1.js';
import { BUILT_IN_RESOURCES, resourceId } from '../../kube/resources.ts';
import type { Target } from '../../kube/types.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Cluster } from '../plugin.ts';
import { isNamespace } from '../plugins/shared/namespaces.ts';

export const DEFINITIONS = 'customresourcedefinitions.apiextensions.k8s.io';

export interface Rule {
  operations?: string[];
  apiGroups?: string[];
  apiVersions?: string[];
  resources?: string[];
  scope?: string;
  resourceNames?: string[];
}

/** The group and version in which a webhook or policy sees a request. */
export interface GroupVersion {
  readonly group: string;
  readonly version: string;
}

/** A rule that covers a target, but for the names that it may be limited to. */
export interface RuleMatch extends GroupVersion {
  readonly names: readonly string[];
}

const EVENTS = ['', 'events.k8s.io'].map((group) => ({ group, version: 'v1' }));

/** The built-in resources that are served in more than one form by default. */
const EQUIVALENTS: ReadonlyMap<string, readonly GroupVersion[]> = new Map([
  ['events', EVENTS],
  ['events.events.k8s.io', EVENTS],
  ['horizontalpodautoscalers.autoscaling', ['v2', 'v1'].map((version) => ({ group: 'autoscaling', version }))],
]);

export function definitionOf(target: Pick<Target, 'group' | 'resource'>, cluster: Cluster) {
  return ifKnown(() => cluster.get<CustomResourceDefinition>(DEFINITIONS, '', resourceId(target)));
}

/** Without its definition, a custom resource is taken to have the versions that the rule asks for. */
function equivalents(target: Target, rule: Rule, cluster: Cluster): readonly GroupVersion[] {
  const id = resourceId(target);
  if (BUILT_IN_RESOURCES.has(id)) return EQUIVALENTS.get(id) ?? [];
  const versions = definitionOf(target, cluster)?.spec?.versions?.map(({ name }) => name) ?? rule.apiVersions ?? [];
  return versions.map((version) => ({ group: target.group, version }));
}

const allows = (listed: readonly string[] | undefined, wanted: string) =>
  listed?.some((item) => item === '*' || item === wanted) ?? false;

function coversResource(entry: string, target: Target): boolean {
  const [resource = '', subresource = ''] = entry.split('/');
  return allows([resource], target.resource) && allows([subresource], target.subresource);
}

/** The rules that cover a target: first those that name its own version, then those that name an equivalent one. */
export function matchRules(
  rules: readonly Rule[],
  matchPolicy: string | undefined,
  target: Target,
  hasNamespace: boolean,
  cluster: Cluster,
): RuleMatch[] {
  const scope = hasNamespace && !isNamespace(target) ? 'Namespaced' : 'Cluster';
  const candidates = rules.filter(
    (rule) =>
      allows([rule.scope ?? '*'], scope) &&
      allows(rule.operations, target.operation) &&
      rule.resources?.some((entry) => coversResource(entry, target)),
  );
  const matchesIn = (formsOf: (rule: Rule) => readonly GroupVersion[]) =>
    candidates.flatMap((rule) =>
      formsOf(rule)
        .filter(({ group, version }) => allows(rule.apiGroups, group) && allows(rule.apiVersions, version))
        .map(({ group, version }) => ({ group, version, names: rule.resourceNames ?? [] })),
    );
  const exact = matchesIn(() => [target]);
  return matchPolicy === 'Exact' ? exact : [...exact, ...matchesIn((rule) => equivalents(target, rule, cluster))];
}
