import { NEWEST_MINOR } from '../../admission/chain.ts';
import { parseResult } from '../../admission/pod-security/record.ts';
import type { Verdict } from '../../admission/ruling.ts';
import type { Finding } from '../../processors/findings/finding.ts';
import { lineOf, type VerdictLine } from '../../processors/replay/verdict-row.ts';
import { type DifferingCount, differingRows, type Where } from '../../store/differences.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { sum } from '../collections.ts';
import type { Difference } from './types.ts';

const MOST_EXAMPLES = 5;

export type Direction = 'newlyDenied' | 'newlyAllowed' | 'undecided';

/** Some requests of a workload, or else its next pod, to which one scenario objects and the other does not. */
export interface Clue extends Where {
  readonly direction: Direction;
  /** The one that objects, then the other. */
  readonly pair: readonly [string, string];
  readonly requests?: DifferingCount;
}

export const requestsIn = (clues: readonly Clue[]): number => sum(clues, ({ requests }) => requests?.count ?? 0);

/** One workload's clues, with examples and reasons. */
export function differenceOf(store: Store, a: string, clues: readonly Clue[], filter: Filter): Difference {
  const { cluster, namespace, workload, plugin, pair } = clues[0] as Clue;
  const lines = clues
    .flatMap(({ pair, requests }) =>
      (requests ? differingRows(store.db, pair, requests, filter, MOST_EXAMPLES) : []).map((row) => ({
        row,
        pair,
        requests,
      })),
    )
    .sort((x, y) => y.row.time - x.row.time)
    .slice(0, MOST_EXAMPLES)
    .map(({ row, pair: [scenario], requests }) => ({
      line: lineOf({ ...row, scenario, cluster }),
      other: requests?.other as Verdict,
    }));
  const nextPod = clues.some(({ requests }) => !requests);
  const findings = store.queries
    .findings({ scenarios: [pair[0]], cluster, namespaces: [namespace] })
    .map(({ json }): Finding => JSON.parse(json))
    .filter((it) => it.workload === workload && it.plugin === plugin && it.action === 'deny');
  const latest: VerdictLine | undefined = lines[0]?.line;
  const isDebug = !nextPod && latest?.subresource === 'ephemeralcontainers';
  const finding = findings.find(({ debug = false }) => debug === isDebug);
  const message = (nextPod ? finding?.message : undefined) ?? latest?.message ?? latest?.reason;
  return {
    ...{ cluster, namespace, workload, plugin, nextPod },
    reasons: latest?.reason && !nextPod ? [latest.reason] : reasonsOf(finding, message),
    ...{ message, author: finding?.author, requests: requestsIn(clues) },
    examples: lines.map(({ line: { id, time, name, scenario, verdict }, other }) => ({
      ...{ id, time, name },
      ...(scenario === a ? { a: verdict, b: other } : { a: other, b: verdict }),
    })),
  };
}

/** A finding tells of the workload's latest objection, which may be another than the one that differs. */
function reasonsOf(finding: Finding | undefined, message = ''): readonly string[] {
  const reasons = parseResult(message, NEWEST_MINOR)?.violations.map(({ reason }) => reason);
  return reasons ?? finding?.reasons ?? [message];
}
