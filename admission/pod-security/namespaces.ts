import { isEqual } from '../../kube/json.ts';
import type { Pod } from '../../kube/pod.ts';
import { aggregate } from '../aggregate.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Attributes, Context, Denial } from '../plugin.ts';
import type { Configuration } from './configuration.ts';
import { evaluate } from './evaluate.ts';
import { formatStandard, LEVELS, MODES, minorOf, type Policy, PREFIX, parsePolicy, type Standard } from './policy.ts';

/** Refuses a Namespace with bad labels, and warns when new ones do nothing or do not fit the pods that it has. */
export function validateNamespace(
  request: Attributes,
  context: Context,
  configuration: Configuration,
  serverMinor: number,
): Denial | undefined {
  const { defaults, namespaces, runtimeClasses } = configuration;
  // Label errors do not depend on any setting, so without a body the record stands.
  const object = context.recorded ? ifKnown(() => request.object()) : request.object();
  if (!object) return context.recorded === 'passed' ? undefined : context.recorded;
  const { labels = {}, name = request.name } = object.metadata ?? {};
  const policy = parsePolicy(labels, defaults);
  const oldPolicy = () => parsePolicy(request.oldObject().metadata?.labels, defaults);
  const isCreate = request.operation === 'CREATE';

  // Labels that were bad already do not block other changes.
  if (
    policy.errors.length > 0 &&
    context.recorded !== 'passed' &&
    (isCreate || !isEqual(policy.errors, oldPolicy().errors))
  ) {
    return { code: 422, message: `Namespace ${JSON.stringify(name)} is invalid: ${aggregate(policy.errors)}` };
  }
  if (!context.isHeard) return undefined;
  if (!isCreate && !ifKnown(() => mayTighten(oldPolicy().enforce, policy.enforce))) return undefined;
  if (namespaces.has(name)) {
    const ignored = ignoredModes(policy, labels, defaults);
    if (ignored !== undefined)
      context.warn(`namespace "${name}" is exempt from Pod Security, and the policy (${ignored}) will be ignored`);
  } else if (!isCreate) {
    const pods = context.cluster.list<Pod>('pods', name, 'seen');
    const checked = pods.filter(({ spec }) => spec && !runtimeClasses.has(spec.runtimeClassName ?? ''));
    const groups = groupViolators(checked, policy.enforce, serverMinor);
    const heading = `existing pods in namespace "${name}" violate the new PodSecurity enforce level "${formatStandard(policy.enforce)}"`;
    if (groups.length > 0) for (const warning of [heading, ...groups]) context.warn(warning);
  }
  return undefined;
}

function mayTighten(from: Standard, to: Standard): boolean {
  return (
    to.level !== 'privileged' && (to.version !== from.version || LEVELS.indexOf(to.level) > LEVELS.indexOf(from.level))
  );
}

/** What an exempt namespace's labels ask for in vain. Undefined when they ask for nothing, or only for the defaults. */
function ignoredModes(policy: Policy, labels: Record<string, string>, defaults: Policy): string | undefined {
  const effect = (standard: Standard) => (standard.level === 'privileged' ? '' : formatStandard(standard));
  const strict = MODES.filter((mode) => effect(policy[mode]));
  if (strict.length === 0 || MODES.every((mode) => effect(policy[mode]) === effect(defaults[mode]))) return undefined;
  const labelled = strict.filter((mode) => PREFIX + mode in labels || `${PREFIX}${mode}-version` in labels);
  return labelled.map((mode) => `${mode}=${effect(policy[mode])}`).join(', ');
}

/** A line for each set of reasons, under the first of its pods: `web-1 (and 2 other pods): hostPort, privileged`. */
function groupViolators(pods: readonly Pod[], standard: Standard, serverMinor: number): string[] {
  const groups = new Map<string, { first?: string; others: number }>();
  for (const { metadata, spec } of pods) {
    const violations = evaluate(standard.level, minorOf(standard, serverMinor), metadata, spec);
    const reasons = violations.map(({ reason }) => reason).join(', ');
    const group = groups.get(reasons);
    if (group) group.others++;
    else if (reasons) groups.set(reasons, { first: metadata?.name, others: 0 });
  }
  const rest = (others: number) => (others > 0 ? ` (and ${others} other pod${others > 1 ? 's' : ''})` : '');
  return [...groups].map(([reasons, { first, others }]) => `${first}${rest(others)}: ${reasons}`).sort();
}
