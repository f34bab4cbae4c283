import { formatTime } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import { groupBy } from '../collections.ts';
import { byPlace, keyOfPlace, type Range, secondsBetween } from './range.ts';
import { controlsOf, type Run } from './runs.ts';
import type { Fix, TimeToFix } from './types.ts';

const STANDARDS = ['baseline', 'restricted'] as const;
type Standard = (typeof STANDARDS)[number];

/** A workload's first pod to fail a level, and the next to pass it. */
export interface Mended {
  readonly level: Standard;
  readonly failed: Run;
  readonly passed: Run;
}

/** Undefined when the log does not tell. */
export function failsLevel({ conduct: { fails, controls } }: Run, level: Standard): boolean | undefined {
  if (level === 'restricted' && controls) return true;
  return fails === 'unknown' ? undefined : fails === 'baseline';
}

/**
 * The fixes within a range, newest first, and how long they took.
 * @param end Where the log or the range ends.
 */
export function fixesOf(runs: readonly Run[], range: Range, end: Micros): { fixes: Mended[]; timeToFix: TimeToFix[] } {
  // One bare pod or Job that passes has not mended another of its name.
  const lasting = runs.filter(
    ({ from, conduct }) => from < range.to && !conduct.debug && !/^(Pod|Job)\//.test(conduct.workload),
  );
  const workloads = [...groupBy(lasting, (run) => `${keyOfPlace(run)}\n${run.conduct.workload}`).values()];
  for (const pods of workloads) pods.sort((a, b) => a.from - b.from);
  const fixes: Mended[] = [];
  const timeToFix = STANDARDS.map((level): TimeToFix => {
    const took: number[] = [];
    let [open, oldest] = [0, end];
    for (const pods of workloads) {
      let failed: Run | undefined;
      let lastsUntil = 0;
      for (const pod of pods) {
        const fails = failsLevel(pod, level);
        if (fails) {
          failed ??= pod;
          lastsUntil = Math.max(lastsUntil, pod.to);
        } else if (fails === false && failed) {
          if (pod.from >= range.from) {
            fixes.push({ level, failed, passed: pod });
            took.push(secondsBetween(failed.from, pod.from));
          }
          [failed, lastsUntil] = [undefined, 0];
        }
      }
      if (failed && lastsUntil >= end) [open, oldest] = [open + 1, Math.min(oldest, failed.from)];
    }
    took.sort((a, b) => a - b);
    const [low, high] = [took[(took.length - 1) >> 1], took[took.length >> 1]];
    const medianSeconds = low === undefined || high === undefined ? undefined : (low + high) / 2;
    const oldestOpenSeconds = oldest < end ? secondsBetween(oldest, end) : undefined;
    return { level, fixed: took.length, medianSeconds, longestSeconds: took.at(-1), open, oldestOpenSeconds };
  });
  return { fixes: fixes.sort((a, b) => b.passed.from - a.passed.from || byPlace(a.passed, b.passed)), timeToFix };
}

export function fixOf({ level, failed, passed }: Mended): Fix {
  const { cluster, namespace, conduct } = passed;
  const remaining = controlsOf(conduct.controls);
  return {
    ...{ cluster, namespace, workload: conduct.workload, level },
    controls: controlsOf(failed.conduct.controls).filter((control) => !remaining.includes(control)),
    from: formatTime(failed.from),
    to: formatTime(passed.from),
    seconds: secondsBetween(failed.from, passed.from),
    fixedBy: conduct.author,
  };
}
