import { isEqual } from '../../kube/json.ts';
import { aggregate } from '../aggregate.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Attributes, Context, Denial } from '../plugin.ts';
import type { Configuration } from './configuration.ts';
import { formatStandard, LEVELS, MODES, type Policy, PREFIX, parsePolicy, type Standard } from './policy.ts';

/** Refuses a Namespace with bad labels, and warns that an exempt one's labels do nothing. */
export function validateNamespace(
  request: Attributes,
  context: Context,
  { defaults, namespaces }: Configuration,
): Denial | undefined {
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
  if (!namespaces.has(name) || isEquivalent(policy, defaults)) return undefined;
  if (isCreate || ifKnown(() => mayTighten(oldPolicy().enforce, policy.enforce))) {
    const strict = MODES.filter((mode) => policy[mode].level !== 'privileged');
    const labelled = strict.filter((mode) => PREFIX + mode in labels || `${PREFIX}${mode}-version` in labels);
    const ignored = labelled.map((mode) => `${mode}=${formatStandard(policy[mode])}`).join(', ');
    if (strict.length > 0)
      context.warn(`namespace "${name}" is exempt from Pod Security, and the policy (${ignored}) will be ignored`);
  }
  return undefined;
}

function isEquivalent(a: Policy, b: Policy): boolean {
  return MODES.every(
    (mode) =>
      a[mode].level === b[mode].level && (a[mode].level === 'privileged' || a[mode].version === b[mode].version),
  );
}

function mayTighten(from: Standard, to: Standard): boolean {
  return (
    to.level !== 'privileged' && (to.version !== from.version || LEVELS.indexOf(to.level) > LEVELS.indexOf(from.level))
  );
}
