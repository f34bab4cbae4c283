import { admit } from '../../admission/admit.ts';
import type { Ruling, World } from '../../admission/ruling.ts';
import { formatTime } from '../../kube/time.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import type { Replay, Summarizer } from '../replay/observer.ts';
import { emptyNotes, type Notes, type Trial } from '../replay/trial.ts';
import type { Space } from '../state/cluster-state.ts';
import type { Author } from '../state/entry.ts';
import { ownershipOf } from './attribution.ts';
import type { Finding, Status } from './finding.ts';
import { type Case, docketOf, POD_CREATE } from './findings.ts';
import { isNamespaceGone, type ScenarioSummary } from './namespace-summary.ts';
import { type LiveWorkload, liveWorkloads } from './next-requests.ts';
import { blameInjectors, failsBaseline, type Objection, objectionsOf, POD_SECURITY } from './objection.ts';
import { POD_HOLDERS } from './workloads.ts';

const NO_TEMPLATE = "no input shows a workload's template; pass --state, or log writes to workloads with bodies";

/** An objection to something that a workload would send next. */
interface Forecast {
  readonly objection: Objection;
  readonly logged: LoggedRequest;
  readonly ruling: Ruling;
}

/** Joins what history shows of each workload with what its next pod would meet. */
export function concludeFindings(space: Space, out: Summarizer, replay: Replay): void {
  const isGone = isNamespaceGone(space, replay.state);
  const live = isGone ? new Map<string, LiveWorkload>() : liveWorkloads(space, replay);
  for (const trial of replay.trials) {
    const scenario = trial.scenario.name;
    const notes = emptyNotes();
    const world = trial.worldApart(space.name, notes);
    const { cases } = docketOf(space, trial);
    const doubts: NonNullable<Ruling['doubt']>[] = [];
    for (const workload of [...new Set([...cases.keys(), ...live.keys()])].sort()) {
      const alive = live.get(workload);
      const { forecasts, doubt } = alive
        ? foresee(alive, trial, world, space.name)
        : { forecasts: [], doubt: undefined };
      if (doubt) doubts.push(doubt);
      const where = { scenario, namespace: space.name, workload };
      const past = cases.get(workload) ?? [];
      const isAbout = ({ objection }: Forecast, it: Case) =>
        !it.isDebug && it.objection.plugin === objection.plugin && it.objection.action === objection.action;
      for (const forecast of forecasts) {
        const { objection, logged, ruling } = forecast;
        const earlier = past.find((it) => isAbout(forecast, it));
        out.finding({
          ...where,
          ...described(objection, earlier, alive?.entry.author ?? earlier?.author),
          ...blameInjectors(objection, logged, world, replay),
          ...(alive?.entry.owner?.startsWith('Node/') && { static: true }),
          status: alive?.isOver ? 'one-off' : 'failing',
          failsBaseline: failsBaseline(objection, ruling, world, space.name, replay.minor),
        });
      }
      for (const it of past.filter((it) => !forecasts.some((forecast) => isAbout(forecast, it)))) {
        const passesNext = alive !== undefined && !doubt && isSettledByNextPod(it, world);
        const status = statusOf(
          it,
          workload,
          { alive, passesNext, isGone, isQuota: isProposedQuota(it, world) },
          space,
          replay,
        );
        out.finding({
          ...where,
          ...described(it.objection, it, it.author),
          ...it.blame,
          status,
          failsBaseline: it.failsBaseline,
        });
      }
    }
    out.summary(scenario, 'scenario', summaryOf(space, trial, notes, doubts));
  }
}

function foresee(
  workload: LiveWorkload,
  trial: Trial,
  world: World,
  namespace: string,
): { forecasts: Forecast[]; doubt: Ruling['doubt'] } {
  const forecasts: Forecast[] = [];
  let doubt: Ruling['doubt'];
  if (workload.pods.length === 0 && trial.cluster.setsLevel(namespace))
    doubt = { plugin: POD_SECURITY, reason: NO_TEMPLATE };
  const manifest = world.chain.some((step) => step.plugin.isExtension && world.isChanged(step)) && workload.manifest();
  for (const logged of manifest ? [...workload.pods, manifest] : workload.pods) {
    const ruling = admit(logged, world, true);
    // Whether one more pod fits a quota says nothing of a workload that is not about to make one.
    const isQuota = (plugin: string) =>
      world.chain.some((step) => step.plugin.name === plugin && step.plugin.tracksUsage);
    if (ruling.doubt && !isQuota(ruling.doubt.plugin)) doubt ??= ruling.doubt;
    for (const objection of objectionsOf(ruling, logged)) {
      const isKnown = forecasts.some(
        (it) => it.objection.plugin === objection.plugin && it.objection.action === objection.action,
      );
      if (!isKnown && !(isQuota(objection.plugin) && objection.message.includes('exceeded quota')))
        forecasts.push({ objection, logged, ruling });
    }
  }
  return { forecasts, doubt };
}

const stepOf = ({ objection }: Case, { chain }: World) => chain.find(({ plugin }) => plugin.name === objection.plugin);

/** Whether a next pod that passes shows the case to be over. It is judged for real only by what the scenario changes. */
function isSettledByNextPod(it: Case, world: World): boolean {
  const step = stepOf(it, world);
  if (!step || !world.isChanged(step) || step.plugin.tracksUsage || step.plugin.replaysRecord) return false;
  return it.kind === POD_CREATE || step.plugin.name === POD_SECURITY;
}

/** A quota that refused one rollout will refuse the next, whatever has passed since. */
function isProposedQuota(it: Case, world: World): boolean {
  const step = stepOf(it, world);
  return step?.plugin.tracksUsage === true && world.isChanged(step) && it.objection.message.includes('exceeded quota');
}

interface Standing {
  readonly alive: LiveWorkload | undefined;
  readonly passesNext: boolean;
  readonly isQuota: boolean;
  readonly isGone: boolean;
}

function statusOf(
  it: Case,
  workload: string,
  { alive, passesNext, isQuota, isGone }: Standing,
  space: Space,
  { state }: Replay,
): Status {
  if (it.isDebug || / (CONNECT|DELETE)$|^pods\/eviction /.test(it.kind)) return 'one-off';
  const kind = workload.split('/')[0] ?? '';
  const stands = isQuota || (it.stands && !passesNext);
  if (kind === 'Pod' || kind === 'Job') {
    // One run that passes says nothing of the others that share its generated name.
    const isSingle = alive && !alive.isOver && (it.isStatic || !workload.endsWith('-'));
    return isSingle ? (stands ? 'failing' : 'fixed') : 'one-off';
  }
  const holder = POD_HOLDERS.get(kind);
  const isObject = !holder && it.resource !== 'pods' && workload.endsWith(`/${it.name}`);
  const exists = isObject
    ? state.entry(it.resource, it.resource === 'namespaces' ? '' : space.name, it.name) !== undefined
    : alive !== undefined;
  const isKnownAbsent = isObject || (holder !== undefined && state.dumped.has(holder));
  if (isGone || (!exists && ownershipOf(space).deleted.has(workload))) return 'removed';
  if (!exists && isKnownAbsent)
    return it.refusedAlready === it.requests || !it.kind.match(/WRITE|CREATE/) ? 'one-off' : 'removed';
  return stands ? 'failing' : 'fixed';
}

export const authorName = (author: Author | undefined): string | undefined =>
  author?.impersonator ? `${author.impersonator} (as ${author.user})` : author?.user;

type Description = Omit<Finding, 'scenario' | 'cluster' | 'namespace' | 'workload' | 'status'>;

function described(
  { plugin, action, causes, message }: Objection,
  past: Case | undefined,
  author: Author | undefined,
): Description {
  return {
    plugin,
    action,
    reasons: [...new Set(causes.map(({ summary }) => summary))],
    causes,
    message,
    requests: past?.requests ?? 0,
    refusedAlready: past?.refusedAlready ?? 0,
    pods: [...(past?.missing.values() ?? [])].reduce((sum, count) => sum + count, past?.pods ?? 0),
    firstSeen: past && formatTime(past.firstSeen),
    lastSeen: past && formatTime(past.lastSeen),
    example: past?.example,
    author: authorName(author),
    debug: past?.isDebug || undefined,
    static: past?.isStatic || undefined,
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
