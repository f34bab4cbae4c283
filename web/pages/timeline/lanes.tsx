import type { LevelPeriod, NamespaceLevels } from '../../../reports/history/types.ts';
import { shortTime } from '../../../reports/text/words.ts';
import { actorText } from '../../parts/actor.ts';
import { NamespaceLink, RequestLink } from '../../parts/links.tsx';
import { Card } from '../../ui/card.tsx';
import { percentAt, type Span, TimeAxis } from '../../ui/time-axis.tsx';
import type { CardProps } from './section.tsx';

const TONES = { restricted: 'good', baseline: 'info', privileged: 'plain', unknown: 'doubt' };
const LAXEST_FIRST = ['privileged', 'baseline', 'restricted'];

/** A level that is laxer than the one before stands out. */
function toneOf({ enforce }: LevelPeriod, before: LevelPeriod | undefined): string {
  const isDrop = enforce !== 'unknown' && LAXEST_FIRST.indexOf(enforce) < LAXEST_FIRST.indexOf(before?.enforce ?? '');
  return isDrop ? 'bad' : TONES[enforce];
}

/** Each namespace's level over time. */
export function Lanes({ history: { levels = [], coverage }, pager }: CardProps) {
  const times = coverage.clusters.flatMap(({ from, to }) => (from && to ? [Date.parse(from), Date.parse(to)] : []));
  const span = {
    from: coverage.since ? Date.parse(coverage.since) : Math.min(...times),
    to: coverage.until ? Date.parse(coverage.until) : Math.max(...times),
  };
  return (
    <Card
      title="Enforced levels"
      hint="Namespaces whose level changed come first. Open a stretch for the request that began it."
    >
      {levels.length === 0 || times.length === 0 ? (
        <p class="empty">No log covers this range.</p>
      ) : (
        <div class="lanes">
          <span />
          <TimeAxis span={span} />
          {levels.map((it, n) => (
            <Lane key={n} it={it} span={span} end={coverage.clusters.find(({ name }) => name === it.cluster)?.to} />
          ))}
        </div>
      )}
      {times.length > 0 && pager}
    </Card>
  );
}

/** `end` is where its cluster's log ends. Nothing is known past that. */
function Lane({ it, span, end }: { it: NamespaceLevels; span: Span; end?: string }) {
  return (
    <>
      <NamespaceLink of={it} />
      <ol class="lane">
        {it.periods.map((period, n) => {
          const left = period.from ? percentAt(Date.parse(period.from), span) : 0;
          const to = period.to ?? end;
          const right = to ? Math.max(left, percentAt(Date.parse(to), span)) : 100;
          return (
            <li
              key={n}
              class={toneOf(period, it.periods[n - 1])}
              title={storyOf(period)}
              style={{ left: `${left}%`, width: `${right - left}%` }}
            >
              <RequestLink of={{ ...it, id: period.id }}>
                <span aria-hidden="true">{period.enforce}</span>
                <span class="unseen">{storyOf(period)}</span>
              </RequestLink>
            </li>
          );
        })}
      </ol>
    </>
  );
}

const storyOf = ({ enforce, version, from, to, by }: LevelPeriod): string =>
  [
    version ? `${enforce}:${version}` : enforce,
    from && `from ${shortTime(from)}`,
    to && `until ${shortTime(to)}`,
    by && `set by ${actorText(by)}`,
  ]
    .filter(Boolean)
    .join(', ');
