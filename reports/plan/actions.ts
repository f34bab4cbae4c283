import { RISKS } from '../../processors/fixes/types.ts';
import { groupBy, unique } from '../collections.ts';
import { listed, plural, shortUser } from '../text/words.ts';
import type { Finding } from '../types.ts';
import { injectorName } from '../wording.ts';
import type { Planned } from './labels.ts';
import type { Action, Remedy, Risk } from './types.ts';

/** One thing that has to be done for one namespace. Those with the same key are one action. */
interface Need extends Pick<Action, 'kind' | 'title' | 'size' | 'risk' | 'authors'> {
  readonly key: string;
}

type RemedyOf = (finding: Finding) => Remedy | undefined;

const riskRank = (risk: Risk | undefined): number => RISKS.indexOf(risk ?? 'risky');

/** What would take namespaces up a level: the most unlocked first, then the safest, then the smallest. */
export function rankActions(planned: readonly Planned[], remedyOf: RemedyOf): Action[] {
  const asks = planned.flatMap(({ plan, next, blockers, isCertain }) => {
    // No other work gets a namespace past a workload that cannot be fixed.
    if (blockers.some((it) => !it.debug && remedyOf(it)?.role)) return [];
    const needs = needsOf(blockers, remedyOf);
    const step = { cluster: plan.cluster, namespace: plan.name, level: next };
    return needs.map((need) => ({ need, step, isAll: isCertain && needs.length === 1 }));
  });
  const actions = [...groupBy(asks, ({ need }) => need.key).values()].map((alike): Action => {
    const needs = alike.map(({ need }) => need).sort((a, b) => riskRank(b.risk) - riskRank(a.risk));
    const { kind, title, size, risk } = needs[0] as Need;
    const steps = (isAll: boolean) => alike.filter((it) => it.isAll === isAll).map(({ step }) => step);
    const authors = unique(needs.flatMap((need) => need.authors));
    return { kind, title, unlocks: steps(true), helps: steps(false), size, risk, authors };
  });
  return actions.sort(
    (a, b) =>
      b.unlocks.length - a.unlocks.length ||
      riskRank(a.risk) - riskRank(b.risk) ||
      a.size - b.size ||
      b.helps.length - a.helps.length,
  );
}

function needsOf(blockers: readonly Finding[], remedyOf: RemedyOf): Need[] {
  const injectors = unique(blockers.flatMap(({ injectedBy }) => injectedBy ?? []));
  const own = blockers.filter(({ templatePasses }) => !templatePasses);
  const failing = own.filter(({ status }) => status === 'failing');
  const oneOffs = own.filter(({ status }) => status !== 'failing');
  return [
    ...injectors.map((name) => need('injector', `change ${injectorName(name)}`, [])),
    ...(failing.length > 0 ? [patching(failing, remedyOf)] : []),
    ...unique(oneOffs.map(({ author }) => author)).map((author) =>
      need(
        'one-offs',
        `harden or stop the one-off pods of ${shortUser(author ?? 'unknown authors')}`,
        author ? [author] : [],
      ),
    ),
  ];
}

const need = (kind: Need['kind'], title: string, authors: string[]): Need => ({
  key: title,
  kind,
  title,
  size: 1,
  authors,
});

/** Namespaces that are copies of one application share the action. */
function patching(failing: readonly Finding[], remedyOf: RemedyOf): Need {
  const names = unique(failing.map(({ workload }) => workload));
  const risks = failing.flatMap((finding) => remedyOf(finding)?.steps.map(({ risk }) => risk) ?? []);
  return {
    key: names.join('\0'),
    kind: 'workloads',
    title: `fix ${names.length > 2 ? plural(names.length, 'workload') : listed(names)}`,
    size: names.length,
    risk: RISKS.findLast((risk) => risks.includes(risk)),
    authors: failing.flatMap(({ author }) => author ?? []),
  };
}
