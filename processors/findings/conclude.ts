import type { Ruling } from '../../admission/ruling.ts';
import { isEmpty } from '../../kube/json.ts';
import { formatTime } from '../../kube/time.ts';
import { remedyOf } from '../fixes/remedy.ts';
import type { Replay, Summarizer } from '../replay/observer.ts';
import { emptyNotes, type Notes, type Trial } from '../replay/trial.ts';
import type { Space } from '../state/cluster-state.ts';
import type { Author } from '../state/entry.ts';
import { QUOTA_PLUGIN } from '../usage/ledgers.ts';
import type { Finding } from './finding.ts';
import { type Case, docketOf } from './findings.ts';
import { type Forecast, foresee } from './forecast.ts';
import { isNamespaceGone, type ScenarioSummary } from './namespace-summary.ts';
import { type LiveWorkload, liveWorkloads } from './next-requests.ts';
import { blameInjectors, failsBaseline, type Objection, POD_SECURITY } from './objection.ts';
import { isBrokenToday, type Standing, statusOf } from './status.ts';
import { entryMetadata } from './workloads.ts';

const INJECTS_THE_SAME = "A workload's next pod is taken to get what webhooks last injected into its pods.";

/** Joins what history shows of each workload with what its next pod would meet. */
export function concludeFindings(space: Space, out: Summarizer, replay: Replay): void {
  const isGone = isNamespaceGone(space, replay.state);
  const live = isGone ? new Map<string, LiveWorkload>() : liveWorkloads(space, replay);
  for (const trial of replay.trials) {
    const notes = emptyNotes();
    const world = trial.worldApart(space.name, notes);
    const { cases } = docketOf(space, trial);
    const doubts: NonNullable<Ruling['doubt']>[] = [];
    for (const workload of [...new Set([...cases.keys(), ...live.keys()])].sort()) {
      const alive = live.get(workload);
      const { forecasts = [], doubt } = alive ? foresee(alive, trial, world, space.name) : {};
      if (doubt) doubts.push(doubt);
      if (alive?.pods.some(({ annotations }) => !isEmpty(annotations))) notes.assumptions.add(INJECTS_THE_SAME);
      const past = cases.get(workload) ?? [];
      const standing = { workload, alive, past, hasDoubt: doubt !== undefined, isGone, space, trial, world, replay };
      concludeWorkload(standing, forecasts, out);
    }
    out.summary(trial.scenario.name, 'scenario', summaryOf(space, trial, notes, doubts));
  }
}

const isAbout = ({ objection }: Forecast, it: Case): boolean =>
  !it.isDebug && it.objection.plugin === objection.plugin && it.objection.action === objection.action;

function concludeWorkload(standing: Standing, forecasts: readonly Forecast[], out: Summarizer): void {
  const { alive, past, world, replay } = standing;
  for (const forecast of forecasts) {
    const { objection, logged, ruling } = forecast;
    const earlier = past.find((it) => isAbout(forecast, it));
    const finding = findingOf(standing, objection, earlier, {
      author: alive?.entry.author ?? earlier?.author,
      isStatic: alive?.entry.owner?.startsWith('Node/'),
      blame: blameInjectors(objection, logged, () => world, replay),
      status: alive?.isOver ? 'one-off' : 'failing',
      failsBaseline: failsBaseline(objection, ruling, logged, replay.minor),
      isBrokenToday: isBrokenToday(earlier, forecast, standing),
    });
    out.finding(finding);
    // Only a database can be asked for fixes.
    if (replay.keepsHistory && finding.plugin === POD_SECURITY && finding.status === 'failing') {
      const remedy = remedyOf(finding, forecast, standing);
      if (remedy) out.summary(finding.scenario, 'remedy', remedy);
    }
  }
  for (const it of past) {
    if (forecasts.some((forecast) => isAbout(forecast, it))) continue;
    out.finding(
      findingOf(standing, it.objection, it, {
        author: it.author,
        blame: it.blame,
        isDefaulted: it.objection.plugin === QUOTA_PLUGIN && hasDefaultedPods(standing),
        status: statusOf(it, standing),
        failsBaseline: it.failsBaseline,
        isBrokenToday: isBrokenToday(it, undefined, standing),
      }),
    );
  }
}

function hasDefaultedPods({ workload, space, replay }: Standing): boolean {
  const pod = [...replay.state.entries('pods', space.name)].findLast(([, entry]) => entry.workload === workload);
  return entryMetadata(pod?.[1])?.annotations?.['kubernetes.io/limit-ranger'] !== undefined;
}

export const authorName = (author: Author | undefined): string | undefined =>
  author?.impersonator ? `${author.impersonator} (as ${author.user})` : author?.user;

/** How an objection stands now. */
interface Present extends Pick<Case, 'author' | 'blame' | 'failsBaseline'>, Pick<Finding, 'status'> {
  readonly isBrokenToday: boolean;
  readonly isStatic?: boolean;
  readonly isDefaulted?: boolean;
}

function findingOf(
  { trial, space, workload }: Standing,
  { plugin, action, causes, message }: Objection,
  past: Case | undefined,
  present: Present,
): Omit<Finding, 'cluster'> {
  return {
    scenario: trial.scenario.name,
    namespace: space.name,
    workload,
    plugin,
    action,
    reasons: [...new Set(causes.map(({ summary }) => summary))],
    causes,
    message,
    requests: past?.requests ?? 0,
    refusedAlready: past?.refusedAlready ?? 0,
    pods: [...(past?.missing?.values() ?? [])].reduce((sum, count) => sum + count, past?.pods ?? 0),
    firstSeen: past && formatTime(past.firstSeen),
    lastSeen: past && formatTime(past.lastSeen),
    example: past?.example,
    author: authorName(present.author),
    debug: past?.isDebug || undefined,
    static: present.isStatic || past?.isStatic || undefined,
    injectedBy: present.blame.injectedBy,
    templatePasses: present.blame.templatePasses,
    defaultedBy: present.isDefaulted ? 'LimitRange' : undefined,
    status: present.status,
    failsBaseline: present.failsBaseline,
    brokenToday: present.isBrokenToday || undefined,
  };
}

function summaryOf(
  space: Space,
  trial: Trial,
  next: Notes,
  doubts: readonly NonNullable<Ruling['doubt']>[],
): ScenarioSummary {
  const { denied, newlyDenied, newlyAllowed, unknown } = docketOf(space, trial);
  const past = trial.notes(space);
  const reasons = new Map([...unknown].map(([reason, counts]) => [reason, { reason, ...counts, workloads: 0 }]));
  for (const { plugin, reason } of doubts) {
    const counts = reasons.get(reason) ?? { reason, plugin, requests: 0, dryRuns: 0, workloads: 0 };
    reasons.set(reason, { ...counts, workloads: counts.workloads + 1 });
  }
  const rules = [...new Set([...past.exercised.keys(), ...next.exercised.keys()])];
  return {
    level: trial.proposedLevel(space.name),
    denied,
    newlyDenied,
    newlyAllowed,
    unknown: [...reasons.values()],
    assumptions: [...new Set([...past.assumptions, ...next.assumptions])],
    exercised: rules.map((rule) => ({
      rule,
      evaluated: 0,
      unknown: 0,
      ...past.exercised.get(rule),
      workloads: next.exercised.get(rule)?.evaluated ?? 0,
    })),
  };
}
