import type { Ruling, Verdict } from '../../admission/ruling.ts';
import type { Request } from '../../ingest/types.ts';
import { formatTime } from '../../kube/time.ts';
import type { Operation, Target } from '../../kube/types.ts';
import type { Stored } from '../../store/queries.ts';
import type { VerdictRow } from '../../store/results.ts';

/** One line of `verdicts -o jsonl`. */
export interface VerdictLine extends Subject {
  readonly id: string;
  readonly time: string;
  readonly cluster: string;
  readonly scenario: string;
  readonly namespace: string;
  readonly workload?: string;
  readonly verdict: Verdict;
  readonly plugin?: string;
  readonly code?: number;
  readonly message?: string;
  readonly reason?: string;
  readonly warnings: readonly string[];
}

interface Subject {
  readonly user: string;
  readonly impersonator?: string;
  readonly operation: Operation;
  readonly group?: string;
  readonly resource: string;
  readonly subresource?: string;
  readonly name: string;
  readonly dryRun?: true;
  readonly actual?: 'allow' | 'deny';
}

type Answer = Pick<VerdictLine, 'code' | 'message' | 'reason'> & { warnings?: string[]; prefix?: string };

/** The row of a refused request that had failed outside admission. */
export const FAILED = { verdict: 'failed', plugin: null, workload: null, request: '{}', outcome: '{}' };
export const PLAIN_ALLOW = { verdict: 'allow', plugin: null, outcome: '{}' };

export function subjectOf(request: Request, target: Target = request, name = request.name): string {
  const { username, impersonator, dryRun, status } = request;
  const subject: Subject = {
    user: username,
    impersonator,
    operation: target.operation,
    group: target.group || undefined,
    resource: target.resource,
    subresource: target.subresource || undefined,
    name,
    dryRun: dryRun || undefined,
    actual: status && (status.code < 400 ? 'allow' : 'deny'),
  };
  return JSON.stringify(subject);
}

/** The object's name is cut out of the message, so that all pods of a workload share one stored answer. */
export function answerOf(
  ruling: Ruling,
  name: string,
  mask: (text: string) => string,
): Pick<VerdictRow, 'verdict' | 'plugin' | 'outcome'> {
  const { verdict, refusals, doubt, notices } = ruling;
  const refusal = refusals[0];
  const warnings = notices.flatMap(({ action, message }) => (action === 'warn' ? [mask(message)] : []));
  const answer: Answer = { warnings: warnings.length > 0 ? warnings : undefined };
  if (refusal) {
    const message = mask(refusal.message);
    const at = name ? message.indexOf(`"${name}"`) + 1 : 0;
    Object.assign(answer, {
      code: refusal.code,
      prefix: at ? message.slice(0, at) : undefined,
      message: at ? message.slice(at + name.length) : message,
    });
  }
  const outcome = JSON.stringify(refusal ? answer : { ...answer, reason: doubt?.reason });
  return { verdict, plugin: (refusal ?? doubt)?.plugin ?? null, outcome };
}

export function lineOf(row: Stored<VerdictRow>): VerdictLine {
  const { name, dryRun, actual, ...who }: Subject = JSON.parse(row.request);
  const { code, prefix, message, reason, warnings = [] }: Answer = JSON.parse(row.outcome);
  return {
    id: row.id,
    time: formatTime(row.time),
    cluster: row.cluster,
    scenario: row.scenario,
    ...who,
    namespace: row.namespace,
    name,
    workload: row.workload ?? undefined,
    dryRun,
    actual,
    verdict: row.verdict as Verdict,
    plugin: row.plugin ?? undefined,
    code,
    message: prefix === undefined ? message : prefix + name + message,
    reason,
    warnings,
  };
}
