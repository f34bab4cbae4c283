import { parseConfiguration } from '../admission/pod-security/configuration.ts';
import { LEVELS, type Level, type Policy, type Standard } from '../admission/pod-security/policy.ts';
import { type Finding, isBlocking, isOpen } from '../processors/findings/finding.ts';
import type { ScenarioSummary } from '../processors/findings/namespace-summary.ts';
import type { Store } from '../store/store.ts';
import { sum } from './collections.ts';
import { isPending, type Place, type Tried } from './survey.ts';
import type { NamespaceReport, Standing, State } from './types.ts';
import { POD_SECURITY } from './wording.ts';

export type Enforced = Pick<NamespaceReport, 'enforce' | 'enforceVersion'>;

/** Below `privileged` for a level that is unknown. */
export const rank = (level: Level | 'unknown' | undefined): number => LEVELS.indexOf(level as Level);

/** The levels of a namespace without labels, by the real server's configuration. */
export const defaultsOf = (store: Store): Policy =>
  parseConfiguration(store.inputs.server().configuration?.[POD_SECURITY]).defaults;

export const enforcedIn = ({ real }: Place, fallback: Standard): Enforced =>
  real.isDefault
    ? { enforce: fallback.level, enforceVersion: real.labels?.[ENFORCE_VERSION] ?? fallback.version }
    : { enforce: real.enforce, enforceVersion: real.enforceVersion };

const ENFORCE_VERSION = 'pod-security.kubernetes.io/enforce-version';

/** Whether the namespace is held already to all that the scenario's level would hold it to. */
export function enforcesAlready(place: Place, { scenario }: Tried, { enforce, enforceVersion }: Enforced): boolean {
  const level = place.summaries.get(scenario.name)?.level;
  const isSameVersion = (scenario.podSecurity?.version ?? enforceVersion) === enforceVersion;
  const isPinned = scenario.manifests.some(({ object }) => object.metadata?.labels?.[ENFORCE_VERSION]);
  const isReconfigured = POD_SECURITY in scenario.flags.configuration;
  return level !== undefined && rank(enforce) >= rank(level) && isSameVersion && !isPinned && !isReconfigured;
}

/** A dry run cannot make a namespace unsafe. */
const hasDoubts = (summary: ScenarioSummary | undefined): boolean =>
  summary?.unknown.some(({ workloads, requests, dryRuns }) => workloads > 0 || requests > dryRuns) ?? true;

/** @param findings The place's, under any scenario. */
export function standingOf(place: Place, tried: Tried, enforced: Enforced, findings: readonly Finding[]): Standing {
  const {
    level,
    denied = 0,
    newlyDenied = 0,
    newlyAllowed = 0,
    unknown = [],
  } = place.summaries.get(tried.scenario.name) ?? {};
  const state = stateOf(place, tried, enforced, findings);
  return { state, level, denied, newlyDenied, newlyAllowed, unknown: sum(unknown, ({ requests }) => requests) };
}

function stateOf(place: Place, tried: Tried, enforced: Enforced, findings: readonly Finding[]): State {
  const { scenario } = tried;
  const summary = place.summaries.get(scenario.name);
  const blocking = findings.filter((it) => it.scenario === scenario.name && isBlocking(it));
  if (place.real.deleted) return 'deleted';
  if (blocking.some(({ status }) => status === 'failing')) return 'blocked';
  if (isPending(place, tried)) return 'unknown';
  if (tried.isPure && !summary?.level) return 'untouched';
  if (tried.isPure && enforcesAlready(place, tried, enforced)) return 'enforcing';
  if (hasDoubts(summary)) return 'unknown';
  if (blocking.length > 0) return 'one-offs';
  return tried.isUntested ? 'unknown' : 'ready';
}

/** The scenarios that try one level on a place and change nothing else. Only they can show a label to be safe. */
export const trialsOf = (place: Place, tried: readonly Tried[], level: Level): Tried[] =>
  tried.filter(({ scenario, isPure }) => isPure && place.summaries.get(scenario.name)?.level === level);

/** The open Pod Security findings that are known to fail a level, by a trial of that level or a stricter one. */
export function failuresAt(
  level: Level,
  place: Place,
  tried: readonly Tried[],
  findings: readonly Finding[],
): Finding[] {
  const own = trialsOf(place, tried, level);
  const trials = own.length > 0 ? own : trialsOf(place, tried, 'restricted');
  return findings.filter(
    (it) =>
      it.plugin === POD_SECURITY &&
      isOpen(it) &&
      trials.some(({ scenario }) => scenario.name === it.scenario) &&
      (own.length > 0 || it.failsBaseline !== false),
  );
}

/** Whether every trial of a level has judged all of a place. */
export const isSettled = (place: Place, tried: readonly Tried[]): boolean =>
  tried.every((it) => {
    const summary = place.summaries.get(it.scenario.name);
    return !it.isPure || (!isPending(place, it) && !(summary?.level && hasDoubts(summary)));
  });

export function safeLevelOf(place: Place, tried: readonly Tried[], findings: readonly Finding[]): Level | 'unknown' {
  const [baseline, restricted] = [trialsOf(place, tried, 'baseline'), trialsOf(place, tried, 'restricted')];
  const failures = failuresAt('baseline', place, tried, findings);
  // A refusal under Restricted that came without a body says nothing of Baseline.
  if (failures.length > 0) return failures.some(({ failsBaseline }) => failsBaseline) ? 'privileged' : 'unknown';
  if (!isSettled(place, tried) || baseline.length + restricted.length === 0) return 'unknown';
  return restricted.length > 0 && failuresAt('restricted', place, tried, findings).length === 0
    ? 'restricted'
    : 'baseline';
}

export function countStates(states: Iterable<State | undefined>): Record<State, number> {
  const counts = { blocked: 0, 'one-offs': 0, unknown: 0, ready: 0, enforcing: 0, untouched: 0, deleted: 0 };
  for (const state of states) if (state) counts[state]++;
  return counts;
}
