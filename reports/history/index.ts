import { InputError } from '../../kube/input-error.ts';
import type { Micros } from '../../kube/types.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { checkFilter } from '../check-filter.ts';
import { unique } from '../collections.ts';
import { historyCoverage } from './coverage.ts';
import { fixesOf, fixOf } from './fixes.ts';
import { levelsIn, loadBiographies, namespaceLevelsOf } from './levels.ts';
import { OPEN, overlaps, type Range } from './range.ts';
import { byWorkload, countPods, exemptionUseOf, loadRuns, podRunOf, violatingWorkloadOf, worstFirst } from './runs.ts';
import { daysIn, trendOf } from './trend.ts';
import type { History, Question } from './types.ts';
import { lapsesIn, weakeningsOf } from './weakenings.ts';

export const QUESTIONS = [
  'weakenings',
  'violations',
  'running',
  'levels',
  'exemptions',
  'trend',
  'fixes',
] as const satisfies Question[];

export const DEFAULT_LIMIT = 1000;

export interface HistoryOptions {
  /** Default: all that suit a range, or with `at`, all that suit an instant. */
  readonly questions?: readonly Question[];
  /** An instant, in place of the filter's range. */
  readonly at?: Micros;
  /** The page of each list. */
  readonly limit?: number;
  readonly offset?: number;
}

const OF_A_RANGE: readonly Question[] = ['weakenings', 'violations', 'levels', 'exemptions', 'trend', 'fixes'];
const OF_AN_INSTANT: readonly Question[] = ['weakenings', 'violations', 'running', 'levels', 'exemptions'];

type Draft = { -readonly [Key in keyof History]?: History[Key] };

/** Answers the compliance questions for the real cluster. No scenario bears on them. */
export function buildHistory(store: Store, filter: Filter, options: HistoryOptions = {}): History {
  if (options.at !== undefined && (filter.since !== undefined || filter.until !== undefined))
    throw new InputError('ask for an instant (at) or for a range (since, until), not both');
  return store.db.transaction(() => {
    checkFilter(store, filter);
    return answer(store, filter, options);
  });
}

function answer(store: Store, filter: Filter, { questions, at, limit = DEFAULT_LIMIT, offset = 0 }: HistoryOptions) {
  const asked = new Set(questions?.length ? questions : at === undefined ? OF_A_RANGE : OF_AN_INSTANT);
  const range: Range =
    at === undefined ? { from: filter.since ?? 0, to: filter.until ?? OPEN } : { from: at, to: at + 1 };
  const { coverage, span, logEnd } = historyCoverage(store, filter, range, at);
  const history: Draft = {};
  const totals: Record<string, number> = {};
  const page = <T>(list: keyof History['totals'], items: readonly T[]): T[] => {
    totals[list] = items.length;
    return items.slice(offset, offset + limit);
  };

  const biographies = asked.has('weakenings') || asked.has('levels') ? loadBiographies(store, filter) : [];
  const lapses = asked.has('weakenings') ? lapsesIn(store, filter, biographies, range) : [];
  const [sure, possible] = [true, false].map((isCertain) => lapses.filter((lapse) => lapse.isCertain === isCertain));
  const shown = asked.has('weakenings')
    ? [page('weakenings', sure ?? []), page('possibleWeakenings', possible ?? [])]
    : [];

  // Pods are most of the work, so no more are read than the questions need.
  const needsPods = [...asked].some((question) => question !== 'weakenings' && question !== 'levels');
  const places = unique(shown.flat().map(({ namespace }) => namespace));
  const runs =
    needsPods || places.length > 0
      ? loadRuns(store, {
          cluster: filter.cluster,
          namespaces: needsPods || places.includes('') ? filter.namespaces : places,
          since: asked.has('fixes') ? 0 : shown.flat().reduce((first, { from }) => Math.min(first, from), range.from),
        })
      : [];
  const ran = runs.filter((run) => overlaps(run, range));
  const end = Math.min(range.to, span.to);
  // What a dump shows may be newer than the log.
  const running = () =>
    range.to === OPEN ? ran.filter(({ to }) => to === OPEN) : ran.filter(({ to }) => to >= range.to);

  if (asked.has('weakenings'))
    [history.weakenings, history.possibleWeakenings] = shown.map((list) => weakeningsOf(list, runs, logEnd));
  if (asked.has('violations') || asked.has('running'))
    history.pods = countPods(asked.has('violations') ? ran : running());
  if (asked.has('violations')) {
    const failing = ran.filter(({ conduct }) => conduct.controls);
    const workloads = byWorkload(failing, ({ fails }) => fails);
    history.violations = page('violations', workloads).map(violatingWorkloadOf);
  }
  if (asked.has('running')) history.running = page('running', running().sort(worstFirst)).map(podRunOf);
  if (asked.has('levels')) history.levels = page('levels', levelsIn(biographies, range)).map(namespaceLevelsOf);
  if (asked.has('exemptions')) {
    const exempt = ran.filter(({ conduct }) => conduct.exempt);
    const uses = byWorkload(exempt, ({ fails, exempt }) => JSON.stringify([fails, exempt]));
    history.exemptions = page('exemptions', uses).map(exemptionUseOf);
  }
  if (asked.has('trend')) {
    const days = { from: Math.max(range.from, span.from), to: end };
    totals.trend = daysIn(days);
    history.trend = trendOf(ran, days, limit, offset);
  }
  if (asked.has('fixes')) {
    const { fixes, timeToFix } = fixesOf(runs, range, end);
    Object.assign(history, { fixes: page('fixes', fixes).map(fixOf), timeToFix });
  }
  return { coverage: coverage(needsPods ? countPods(ran).unknown : 0), totals, ...history };
}
