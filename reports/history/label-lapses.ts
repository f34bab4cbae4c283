import { isLevel, minorOf, type Standard } from '../../admission/pod-security/policy.ts';
import { SECOND } from '../../kube/time.ts';
import { rank } from '../standing.ts';
import { failsLevel } from './fixes.ts';
import type { Lapse } from './lapse.ts';
import type { Biography } from './levels.ts';
import type { Period } from './periods.ts';
import { OPEN } from './range.ts';

const nameOf = (standard: Standard | undefined): string => {
  const { level = 'unknown', version = 'latest' } = standard ?? {};
  return version === 'latest' || level === 'privileged' ? level : `${level}:${version}`;
};

/** Every lowering of a namespace's Pod Security labels. A pin to an older version drops the checks added since. */
export function labelLapses({ cluster, namespace, lives }: Biography, minor: number): Lapse[] {
  const isWeaker = (a: Standard, b: Standard) =>
    a.level === b.level
      ? a.level !== 'privileged' && minorOf(a, minor) < minorOf(b, minor)
      : rank(a.level) < rank(b.level);
  const lapses: Lapse[] = [];
  const all = lives.flat();
  for (const [n, period] of all.entries()) {
    if (n === 0) continue;
    const life = lives.find((periods) => periods.includes(period)) ?? [];
    const lapse = (mode: string, before: string, after: string, isOver: (later: Period) => unknown): Lapse => {
      const restored = life.slice(life.indexOf(period) + 1).find(isOver);
      return {
        ...{ cluster, namespace, kind: 'label', object: `Namespace/${namespace}` },
        ...{ changes: [`${mode}: ${before} -> ${after}`], before, after, from: period.from },
        to: restored?.from ?? life.at(-1)?.to ?? OPEN,
        ...{ by: period.by, id: period.write?.id, restoredBy: restored?.by, isCertain: true },
      };
    };

    const known = all.findLastIndex((earlier, k) => k < n && earlier.standard);
    const [before, after] = [all[known]?.standard, period.standard];
    if (before && after && isWeaker(after, before)) {
      // Any of the writes that were logged without a body may have been the one.
      const isTheirs = all.slice(known + 1, n).every(({ by }) => by?.user === period.by?.user);
      const { level } = before;
      lapses.push({
        ...lapse('enforce', nameOf(before), nameOf(after), ({ standard }) => standard && !isWeaker(standard, before)),
        ...(!isTheirs && { by: undefined, id: undefined }),
        lets: (run) => level !== 'privileged' && failsLevel(run, level) !== false,
      });
    } else if (mayHaveLowered(period, all[n - 1] as Period, before, all[n + 1])) {
      const isOver = ({ standard }: Period) => standard && (!after || isWeaker(after, standard));
      lapses.push({
        ...lapse('enforce', nameOf(before), nameOf(after), isOver),
        isCertain: false,
        lets: (run) => failsLevel(run, 'restricted') !== false,
      });
    }

    for (const mode of ['audit', 'warn']) {
      const levelIn = ({ labels }: Period) => [labels?.[mode] ?? ''].find(isLevel) ?? 'privileged';
      const was = levelIn(all[n - 1] as Period);
      // What is refused needs no warning.
      const keeps = (it: Period) => Math.max(rank(levelIn(it)), rank(it.standard?.level ?? 'privileged')) >= rank(was);
      if (period.labels && !keeps(period))
        lapses.push({
          ...lapse(mode, was, levelIn(period), (later) => later.labels && keeps(later)),
          lets: () => false,
        });
    }
  }
  return lapses;
}

/** Whether a write with an unknown level on one side could have been a weakening. */
function mayHaveLowered(period: Period, previous: Period, before: Standard | undefined, next?: Period): boolean {
  const { standard, write } = period;
  if (write?.is !== 'update' || write.touches === false) return false;
  // Several writes in a row by one person are one change, told by the last.
  if (!standard) return before !== undefined && before.level !== 'privileged' && !isFollowed(period, next);
  const isSet = write.touches || period.labels?.enforce !== undefined;
  return !previous.standard && !before && isSet && standard.level !== 'restricted';
}

const isFollowed = ({ by, from }: Period, next: Period | undefined): boolean =>
  next !== undefined && next.by?.user === by?.user && next.from - from < SECOND;
