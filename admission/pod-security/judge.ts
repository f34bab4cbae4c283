import type { Pod, PodTemplate } from '../../kube/pod.ts';
import { aggregate } from '../aggregate.ts';
import type { Context, Reason } from '../plugin.ts';
import type { Violation } from './check.ts';
import { describeViolations, evaluate, REVISED_IN, reasonsOf } from './evaluate.ts';
import { formatStandard, minorOf, type Policy, PREFIX, type Standard } from './policy.ts';
import { AUDIT_VIOLATIONS } from './record.ts';

/** A pod's violations of a standard. Undefined when the evidence does not tell. */
export type Judge = (standard: Standard) => readonly Violation[] | undefined;

/** The `audit` and `warn` modes. A refused request gets no warning. */
export function advise(policy: Policy, judge: Judge, context: Context, isAllowed: boolean): void {
  if (!context.isHeard) return;
  const say = (standard: Standard, through: (message: string, reasons: readonly Reason[]) => void) => {
    const violations = judge(standard);
    if (!violations?.length) return;
    through(
      `would violate PodSecurity "${formatStandard(standard)}": ${describeViolations(violations)}`,
      reasonsOf(violations),
    );
  };
  if (policy.errors.length > 0) context.audit(`${PREFIX}error`, `Failed to parse policy: ${aggregate(policy.errors)}`);
  say(policy.audit, (message, reasons) => context.audit(AUDIT_VIOLATIONS, message, reasons));
  if (isAllowed) say(policy.warn, (message, reasons) => context.warn(message, reasons));
}

export function judgeOf({ metadata, spec }: PodTemplate, serverMinor: number): Judge {
  return (standard) =>
    !spec || standard.level === 'privileged'
      ? []
      : evaluate(standard.level, minorOf(standard, serverMinor), metadata, spec);
}

/** Whether a pod passes whatever its namespace's labels are. A pinned version can be stricter than the latest. */
export function passesEverywhere({ metadata, spec }: Pod, serverMinor: number): boolean {
  return REVISED_IN.every((minor) => minor > serverMinor || evaluate('restricted', minor, metadata, spec).length === 0);
}
