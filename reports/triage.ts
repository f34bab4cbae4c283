import { LEVELS } from '../admission/pod-security/policy.ts';
import { groupBy } from './collections.ts';
import type { Finding, Report, ScenarioReport } from './types.ts';

/** Why a finding asks for no work before the change, in the order to show them. */
export const ASIDES = {
  broken: 'Broken today, not by the change',
  'one-off': 'One-offs, which fail if run again',
  removed: 'Deleted, but fail if deployed again',
  fixed: 'Fixed since',
  refused: 'Really refused, now over',
  warn: 'Warned about by a policy',
  audit: 'Audited by a policy',
} as const;

export type Aside = keyof typeof ASIDES;

export interface Blockers {
  readonly scenario: ScenarioReport;
  /** Those that a laxer level, shown before, does not refuse already. */
  readonly findings: readonly Finding[];
  readonly shownBefore: number;
}

/** A report's findings as people read them: each once, under the first heading that it belongs to. */
export interface Triage {
  readonly blockers: readonly Blockers[];
  readonly asides: readonly { readonly aside: Aside; readonly findings: readonly Finding[] }[];
}

/** The findings and advisories that are not over. */
export const currentFindings = ({ findings, advisories }: Report): Finding[] =>
  [...findings, ...advisories].filter(
    ({ status, brokenToday }) => status === 'failing' || (status === 'one-off' && !brokenToday),
  );

function asideOf({ action, status, brokenToday }: Finding): Aside | undefined {
  if (action !== 'deny') return status === 'fixed' || status === 'removed' ? status : action;
  if (brokenToday) return status === 'failing' ? 'broken' : 'refused';
  return status === 'failing' ? undefined : status;
}

const identityOf = ({ cluster, namespace, workload, plugin, debug }: Finding): string =>
  `${cluster}\0${namespace}\0${workload}\0${plugin}\0${debug}`;

export function triage({ scenarios, findings, advisories }: Report): Triage {
  const sorted = groupBy([...findings, ...advisories], asideOf);
  const failing = groupBy(sorted.get(undefined) ?? [], ({ scenario }) => scenario);
  const strictness = ({ kind, level = 'privileged' }: ScenarioReport) =>
    kind === 'levels' ? LEVELS.indexOf(level) : -1;
  const blockers = scenarios.map((scenario, n) => {
    const laxer = scenarios.slice(0, n).filter((it) => strictness(it) >= 0 && strictness(it) < strictness(scenario));
    const shown = new Set(laxer.flatMap(({ name }) => failing.get(name) ?? []).map(identityOf));
    const all = failing.get(scenario.name) ?? [];
    const fresh = all.filter((finding) => !shown.has(identityOf(finding)));
    return { scenario, findings: fresh, shownBefore: all.length - fresh.length };
  });
  const asides = (Object.keys(ASIDES) as Aside[]).map((aside) => ({
    aside,
    findings: [...groupBy(sorted.get(aside) ?? [], identityOf).values()].flatMap((alike) => alike.slice(0, 1)),
  }));
  const hasAny = ({ findings }: { findings: readonly Finding[] }) => findings.length > 0;
  return { blockers: blockers.filter(hasAny), asides: asides.filter(hasAny) };
}
