import type { LabelSelector } from 'kubernetes-types/meta/v1.js';
import { isEmpty } from '../../kube/json.ts';
import { matchesSelector } from '../../kube/selectors.ts';
import type { KubeObject, Target } from '../../kube/types.ts';
import { ifKnown, MissingState } from '../missing-evidence.ts';
import type { Attributes, Cluster } from '../plugin.ts';
import { isNamespace } from '../plugins/shared/namespaces.ts';
import { type GroupVersion, matchRules, type Rule, type RuleMatch } from './rules.ts';

/** A policy's `matchConstraints`, a binding's `matchResources`, or the like fields of a webhook. */
export interface Criteria {
  namespaceSelector?: LabelSelector;
  objectSelector?: LabelSelector;
  resourceRules?: Rule[];
  excludeResourceRules?: Rule[];
  matchPolicy?: string;
}

/** Criteria as they apply to one kind of request. A selector that matches everything is left out. */
export interface Matcher {
  readonly included: readonly RuleMatch[];
  readonly excludedNames: readonly string[];
  readonly namespaceSelector: LabelSelector | undefined;
  readonly objectSelector: LabelSelector | undefined;
}

const unlessEmpty = (selector: LabelSelector | undefined) =>
  isEmpty(selector?.matchLabels) && isEmpty(selector?.matchExpressions) ? undefined : selector;

/** Undefined when the criteria never match this kind of request. No `resourceRules` means every resource. */
export function matcherFor(criteria: Criteria, target: Target, hasNamespace: boolean, cluster: Cluster) {
  const match = (rules: Rule[]) => matchRules(rules, criteria.matchPolicy, target, hasNamespace, cluster);
  const included = criteria.resourceRules?.length ? match(criteria.resourceRules) : [{ ...target, names: [] }];
  const excluded = match(criteria.excludeResourceRules ?? []);
  if (included.length === 0 || excluded.some(({ names }) => names.length === 0)) return undefined;
  return {
    included,
    excludedNames: excluded.flatMap(({ names }) => names),
    namespaceSelector: hasNamespace || isNamespace(target) ? unlessEmpty(criteria.namespaceSelector) : undefined,
    objectSelector: unlessEmpty(criteria.objectSelector),
  } satisfies Matcher;
}

/** A request that writes a Namespace is selected by the labels that it brings. */
const bringsLabels = (target: Target) => isNamespace(target) && !target.subresource && target.operation !== 'DELETE';

/** A scenario's `podSecurity` makes up a namespace that was never seen. Its other labels are no better known for that. */
function knownNamespace(cluster: Cluster, name: string): KubeObject | undefined {
  return ifKnown(() => {
    if (!cluster.isAltered('namespaces', name)) cluster.real.get('namespaces', '', name);
    // A request gets this far without its namespace only when NamespaceAutoProvision has just made it.
    return cluster.get('namespaces', '', name) ?? { metadata: { name, labels: { [NAME]: name } } };
  });
}

/** Whether the namespace is selected, as far as that shows without a request. Undefined: it cannot be told. */
export function selectsNamespace({ namespaceSelector }: Matcher, target: Target, cluster: Cluster, name: string) {
  if (!namespaceSelector) return true;
  const namespace = bringsLabels(target) ? undefined : knownNamespace(cluster, name);
  if (namespace) return matchesSelector(namespaceSelector, namespace.metadata?.labels);
  return name && asksOnlyName(namespaceSelector) ? matchesSelector(namespaceSelector, { [NAME]: name }) : undefined;
}

/** The server gives every namespace this label, so it is known even of one that was never seen. */
const NAME = 'kubernetes.io/metadata.name';

function asksOnlyName({ matchLabels, matchExpressions }: LabelSelector): boolean {
  return [...Object.keys(matchLabels ?? {}), ...(matchExpressions ?? []).map(({ key }) => key)].every(
    (k) => k === NAME,
  );
}

const labelsMatch = (selector: LabelSelector, object: KubeObject | undefined) =>
  matchesSelector(selector, object?.metadata?.labels);

function selectsObject(selector: LabelSelector, request: Attributes): boolean {
  const { operation } = request;
  // The options of a CONNECT have no metadata, which the server takes for no match even under NotIn.
  if (operation === 'CONNECT') return false;
  if (request.lostMetadata) throw request.lostMetadata;
  if (operation === 'DELETE') return labelsMatch(selector, request.oldObject());
  if (operation === 'CREATE') return labelsMatch(selector, request.object());
  if (ifKnown(() => labelsMatch(selector, request.object()))) return true;
  return labelsMatch(selector, request.oldObject()) || labelsMatch(selector, request.object());
}

const NAMESPACE_UNSEEN = new MissingState(
  "A policy or webhook needs a namespace's labels, which are not known. Pass a dump of the namespaces with --state.",
);

/** @throws {MissingEvidence} when the request's namespace was never seen. */
export function namespaceOf(request: Attributes, cluster: Cluster): KubeObject {
  const namespace = knownNamespace(cluster, request.namespace);
  if (!namespace) throw NAMESPACE_UNSEEN;
  return namespace;
}

/**
 * The form in which the request is matched, or undefined when it is not.
 * @throws {MissingEvidence} only when no criterion that can be checked rules the request out.
 */
export function match(matcher: Matcher, request: Attributes, cluster: Cluster): GroupVersion | undefined {
  const { included, excludedNames, namespaceSelector, objectSelector } = matcher;
  const form = included.find(({ names }) => names.length === 0 || names.includes(request.name));
  if (!form || excludedNames.includes(request.name)) return undefined;
  const isSelected = selectsNamespace(matcher, request, cluster, request.namespace);
  if (isSelected === false || (objectSelector && !selectsObject(objectSelector, request))) return undefined;
  if (isSelected || !namespaceSelector) return form;
  const namespace = bringsLabels(request) ? request.object() : namespaceOf(request, cluster);
  return labelsMatch(namespaceSelector, namespace) ? form : undefined;
}
