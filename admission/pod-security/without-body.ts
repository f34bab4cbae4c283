import { ifKnown } from '../missing-evidence.ts';
import type { Attributes, Context } from '../plugin.ts';
import type { Violation } from './check.ts';
import type { PolicyResolver } from './in-force.ts';
import { minorOf, parseStandard, type Standard } from './policy.ts';
import { AUDIT_VIOLATIONS, ENFORCE_POLICY, infer, parseResult, type Result } from './record.ts';

/** What the server's annotations on earlier requests to a namespace have shown. */
interface Seen {
  annotates?: boolean;
  audit?: Omit<Result, 'violations'>;
}

/** Reads a pod's verdict from what the real server said about it, for logs that do not show the pod. */
export class RecordReader {
  readonly #minor: number;
  readonly #resolver: PolicyResolver;

  constructor(minor: number, resolver: PolicyResolver) {
    this.#minor = minor;
    this.#resolver = resolver;
  }

  /** The violations that are proved, none for a proved pass, or undefined. */
  violationsAt(standard: Standard, request: Attributes, context: Context): Violation[] | undefined {
    const minor = minorOf(standard, this.#minor);
    const results = this.#results(request, context);
    const violations = infer(results, standard.level, minor);
    if (violations?.length && !results.some((result) => result.level === standard.level && result.minor === minor)) {
      context.assume(
        'Where a pod was logged without a body, its message lists only what the recorded annotations prove.',
      );
    }
    return violations ?? this.#passedAudit(standard, request, context);
  }

  /** Whether the server let an update through unexamined, which is the one case in which it leaves no annotation. */
  wasSkipped({ auditAnnotations }: Attributes, context: Context): boolean {
    if (context.recorded !== 'passed' || ENFORCE_POLICY in auditAnnotations) return false;
    return 'authorization.k8s.io/decision' in auditAnnotations && seenIn(context).annotates === true;
  }

  #results({ auditAnnotations }: Attributes, context: Context): Result[] {
    const { recorded } = context;
    const enforced = parseStandard(auditAnnotations[ENFORCE_POLICY]);
    const audited = parseResult(auditAnnotations[AUDIT_VIOLATIONS], this.#minor);
    const seen = seenIn(context);
    if (enforced) seen.annotates = true;
    if (audited) seen.audit = { level: audited.level, minor: audited.minor };
    const outcome =
      recorded === 'passed' ? enforced && this.#pass(enforced) : parseResult(recorded?.message, this.#minor);
    return [outcome, audited].filter((result) => result !== undefined);
  }

  /**
   * Silence proves a pass only while the level was being audited. A dump's label may be newer than the log, and a level
   * seen earlier may have been lifted since, so both must agree.
   */
  #passedAudit(standard: Standard, request: Attributes, context: Context): Violation[] | undefined {
    if (!(ENFORCE_POLICY in request.auditAnnotations) || AUDIT_VIOLATIONS in request.auditAnnotations) return undefined;
    const namespace = ifKnown(() => context.cluster.real.get('namespaces', '', request.namespace));
    const pass = namespace && this.#pass(this.#resolver.labelled(namespace).audit);
    const { audit } = seenIn(context);
    if (!pass || pass.level !== audit?.level || pass.minor !== audit.minor) return undefined;
    return infer([pass], standard.level, minorOf(standard, this.#minor));
  }

  #pass(standard: Standard): Result {
    return { level: standard.level, minor: minorOf(standard, this.#minor), violations: [] };
  }
}

const seenIn = (context: Context) => context.memory<Seen>('namespace', () => ({}));
