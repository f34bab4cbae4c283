import { InputError } from '../../kube/input-error.ts';
import { holdsPod, type Pod, type PodTemplate, podTemplateOf } from '../../kube/pod.ts';
import type { Target } from '../../kube/types.ts';
import { forbidden } from '../denials.ts';
import { ifKnown, MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Context, Denial, Handler, Plugin, Settings } from '../plugin.ts';
import { type Configuration, parseConfiguration } from '../pod-security/configuration.ts';
import { describeViolations, reasonsOf } from '../pod-security/evaluate.ts';
import { PolicyResolver } from '../pod-security/in-force.ts';
import { advise, type Judge, judgeOf, passesEverywhere } from '../pod-security/judge.ts';
import { validateNamespace } from '../pod-security/namespaces.ts';
import { formatStandard, isOpen, type Policy, parsePolicy } from '../pod-security/policy.ts';
import { ENFORCE_POLICY, EXEMPT } from '../pod-security/record.ts';
import { isSignificantUpdate } from '../pod-security/updates.ts';
import { RecordReader } from '../pod-security/without-body.ts';
import { isNamespace, namespaceOf } from './shared/namespaces.ts';

const IGNORED_SUBRESOURCES = new Set([
  'attach',
  'binding',
  'eviction',
  'exec',
  'log',
  'portforward',
  'proxy',
  'status',
]);

const NO_OLD_POD = new MissingEvidence(
  'Pod Security judges a pod update only if it changes an image, and the pod before the update is not in the log. Start the log earlier, or pass a --state dump from before it.',
);

const NO_CONTAINERS = new MissingEvidence(
  'The logged pod has no containers. Check that the log shipper keeps bodies whole.',
);

/** Holds pods to their namespace's Pod Security Standard, and warns about templates whose pods would fail it. */
export const podSecurity: Plugin = {
  name: 'PodSecurity',
  onByDefault: true,
  warns: true,
  reads: ['namespaces'],
  refusals: {
    validate:
      /^pods "[^"]*" is forbidden: violates PodSecurity |^Namespace "[^"]*" is invalid: \[?metadata\.labels\[pod-security\./,
  },
  onlyWarns: (target) => target.resource !== 'pods' && holdsPod(target),
  create: (settings) => new PodSecurity(settings),
  check({ kind, metadata }) {
    const [error] = kind === 'Namespace' ? parsePolicy(metadata?.labels).errors : [];
    if (error) throw new InputError(`${error}.`);
  },
};

class PodSecurity implements Handler {
  readonly #minor: number;
  readonly #isProposed: boolean;
  readonly #configuration: Configuration;
  readonly #resolver: PolicyResolver;
  readonly #record: RecordReader;

  constructor({ minor, configuration, isProposed = false }: Settings) {
    this.#minor = minor;
    this.#isProposed = isProposed;
    this.#configuration = parseConfiguration(configuration);
    this.#resolver = new PolicyResolver(this.#configuration.defaults, isProposed);
    this.#record = new RecordReader(minor, this.#resolver);
  }

  handles(target: Target): boolean {
    const { operation, group, resource, subresource } = target;
    if (operation !== 'CREATE' && operation !== 'UPDATE') return false;
    if (group === '' && resource === 'pods') return !IGNORED_SUBRESOURCES.has(subresource);
    return subresource === '' && (holdsPod(target) || isNamespace(target));
  }

  validate(request: Attributes, context: Context): Denial | undefined {
    if (request.resource === 'namespaces') return validateNamespace(request, context, this.#configuration, this.#minor);
    const exemption = this.#exemption(request);
    if (exemption) context.audit(EXEMPT, exemption);
    else if (request.resource === 'pods') return this.#validatePod(request, context);
    else ifKnown(() => this.#validateTemplate(request, context));
    return undefined;
  }

  #exemption(request: Attributes): string | undefined {
    const { namespaces, usernames } = this.#configuration;
    if (namespaces.has(request.namespace)) return 'namespace';
    if (usernames.size > 0 && usernames.has(request.user.username)) return 'user';
    return this.#isProposed ? undefined : request.auditAnnotations[EXEMPT];
  }

  #validateTemplate(request: Attributes, context: Context): void {
    const policy = this.#resolver.labelled(namespaceOf(request, context));
    if (policy.warn.level === 'privileged' && policy.audit.level === 'privileged') return;
    const template = request.likeness ?? podTemplateOf(request.object());
    if (template && !this.#hasExemptRuntime(template, context)) {
      advise(policy, judgeOf(template, this.#minor), context, true);
    }
  }

  #validatePod(request: Attributes, context: Context): Denial | undefined {
    const policy = ifKnown(() => this.#resolver.resolve(request, context));
    if (policy && isOpen(policy)) {
      context.audit(ENFORCE_POLICY, 'privileged:latest');
      return undefined;
    }
    let isExamined = request.operation === 'CREATE' || isSignificantUpdate(request, this.#minor);
    if (isExamined === undefined && this.#record.wasSkipped(request, context)) isExamined = false;
    if (isExamined === false) return undefined;

    const pod = request.likeness ?? ifKnown(() => request.object<Pod>());
    if (pod && !pod.spec?.containers?.length) throw NO_CONTAINERS;
    if (pod && this.#hasExemptRuntime(pod, context)) return undefined;
    if (!policy && !this.#isProposed && context.recorded) {
      return context.recorded === 'passed' ? undefined : context.recorded;
    }
    if (!policy && pod && passesEverywhere(pod, this.#minor)) return undefined;
    return this.#enforce(policy ?? this.#resolver.resolve(request, context), pod, isExamined, request, context);
  }

  #enforce(
    policy: Policy,
    pod: Pod | undefined,
    isExamined: true | undefined,
    request: Attributes,
    context: Context,
  ): Denial | undefined {
    const judge: Judge = pod
      ? judgeOf(pod, this.#minor)
      : (standard) => this.#record.violationsAt(standard, request, context);
    const violations = judge(policy.enforce);
    // A scenario's exemptions may cover a runtime class that only the body would show.
    const mayBeExempt = !pod && this.#isProposed && this.#configuration.runtimeClasses.size > 0;
    if (!violations || (violations.length > 0 && mayBeExempt)) request.object();
    const isRefused = violations !== undefined && violations.length > 0;
    if (!isExamined) {
      if (isRefused) throw NO_OLD_POD;
      return undefined;
    }
    const standard = formatStandard(policy.enforce);
    context.audit(ENFORCE_POLICY, standard);
    advise(policy, judge, context, !isRefused);
    if (!isRefused) return undefined;
    return forbidden(
      request,
      `violates PodSecurity "${standard}": ${describeViolations(violations)}`,
      reasonsOf(violations),
    );
  }

  #hasExemptRuntime({ spec }: PodTemplate, context: Context): boolean {
    const isExempt = this.#configuration.runtimeClasses.has(spec?.runtimeClassName ?? '');
    if (isExempt) context.audit(EXEMPT, 'runtimeClass');
    return isExempt;
  }
}
