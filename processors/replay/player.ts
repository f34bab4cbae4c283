import { isMalformed, MALFORMED } from '../../admission/missing-evidence.ts';
import { ALLOWED } from '../../admission/record.ts';
import { decodeRequest } from '../../ingest/request.ts';
import type { Request } from '../../ingest/types.ts';
import { holdsPod } from '../../kube/pod.ts';
import { SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import type { DumpedObject } from '../../store/inputs.ts';
import type { Stretch, VerdictRow } from '../../store/results.ts';
import { attribute } from '../findings/attribution.ts';
import { countUnknown, docketOf } from '../findings/findings.ts';
import { countsOf } from '../findings/namespace-summary.ts';
import { lineageOfRequest } from '../findings/workloads.ts';
import type { Change, ClusterState } from '../state/cluster-state.ts';
import { UNSEEN_ITEM } from '../state/effects.ts';
import { elderOf } from '../state/elders.ts';
import { forgetStandard, observeStandard } from '../state/observed-standard.ts';
import { awaitName, claimName, dumpedName, standInName } from '../state/unnamed-pods.ts';
import { Dependencies } from './dependencies.ts';
import { examine, type Part, partsOf, realEffect, rule } from './judge.ts';
import { LoggedRequest } from './logged-request.ts';
import { maskFor } from './masking.ts';
import { EXTENSIONS_GROUP } from './needs.ts';
import type { Judged, Observer, Replay } from './observer.ts';
import { OBSERVERS } from './observers.ts';
import type { Router } from './router.ts';
import type { ShardPlan } from './shard.ts';
import type { Row } from './timeline.ts';
import type { Trial } from './trial.ts';
import { answerOf, FAILED, PLAIN_ALLOW, subjectOf } from './verdict-row.ts';

const UNREADABLE = { plugin: '', reason: MALFORMED.reason };

/** Plays one request at a time: judges it under every scenario, then lets it change the state as it really did. */
export class Player implements Replay {
  readonly state: ClusterState;
  readonly trials: readonly Trial[];
  readonly observers: readonly Observer[];
  readonly minor: number;
  readonly logStart: Micros;
  readonly keepsManagedFields: boolean;
  readonly keepsHistory: boolean;
  readonly recordsReality: boolean;
  readonly triesOnlyLevels: boolean;
  /** Roughly when the newest dump was taken, and the objects met before then that no dump holds. */
  readonly dumpedAt: Micros;
  readonly elders: DumpedObject[] = [];
  stretch: Stretch = { verdicts: [], facts: [] };
  readonly dependencies = new Dependencies();
  /** Set when a policy has come or changed, which may need more of the history kept. */
  hasNewExtension = true;
  #emitFrom: Micros = 0;
  readonly #keepsVerdicts: boolean;
  readonly #seeksElders: boolean;
  readonly #eldersKnown: ReadonlySet<string>;
  readonly #router: Router;

  constructor(plan: ShardPlan, state: ClusterState, trials: readonly Trial[], router: Router) {
    this.state = state;
    this.trials = trials;
    this.minor = plan.minor;
    this.logStart = plan.logStart;
    this.keepsManagedFields = plan.needs.managedFields;
    this.triesOnlyLevels = !plan.needs.everyResource;
    this.keepsHistory = plan.keepsHistory;
    this.recordsReality = plan.keepsHistory && !plan.isSecondary;
    this.dumpedAt = plan.dump.reduce((latest, { dumpedAt }) => Math.max(latest, dumpedAt), 0);
    this.#seeksElders = plan.needs.everyResource || plan.keepsHistory;
    this.#keepsVerdicts = plan.keepsVerdicts;
    this.#eldersKnown = new Set(
      plan.needs.elders.map(({ resource, namespace, name }) => `${resource} ${namespace} ${name}`),
    );
    this.#router = router;
    this.observers = OBSERVERS.filter(({ isNeeded }) => isNeeded?.(this) ?? true);
  }

  begin(emitFrom: Micros): void {
    this.stretch = { verdicts: [], facts: [] };
    this.#emitFrom = emitFrom;
  }

  fact(scenario: string, namespace: string, kind: string, data: unknown): void {
    const time = this.state.now;
    if (time >= this.#emitFrom)
      this.stretch.facts.push({ scenario, namespace, time, kind, json: JSON.stringify(data) });
  }

  /** No line, however it was forged, stops the replay: what cannot be read is `unknown`. */
  play(row: Row, isOwn: boolean): void {
    const request = decodeRequest(row.line as Buffer, row);
    const emitted = this.stretch.verdicts.length;
    try {
      this.#play(request, row, isOwn);
    } catch (thrown) {
      if (!isMalformed(thrown)) throw thrown;
      this.stretch.verdicts.length = emitted;
      if (!isOwn) return;
      for (const trial of this.trials)
        countUnknown(docketOf(this.state.touch(row.namespace), trial), UNREADABLE, false);
      const answer = {
        verdict: 'unknown',
        plugin: null,
        workload: null,
        outcome: JSON.stringify({ reason: MALFORMED.reason }),
      };
      this.#emitForAll(request, row, { ...answer, request: subjectOf(request) });
    }
  }

  #emitForAll(
    { id }: Request,
    { time, identity, namespace }: Row,
    rest: Pick<VerdictRow, 'verdict' | 'plugin' | 'workload' | 'request' | 'outcome'>,
  ): void {
    for (const { scenario } of this.#emits ? this.trials : [])
      this.stretch.verdicts.push({ scenario: scenario.name, time, identity, id, namespace, ...rest });
  }

  #play(request: Request, row: Row, isOwn: boolean): void {
    const { state } = this;
    const { target, identity, isNoise } = row;
    const { namespace, name } = request;
    if (target.resource === 'pods' && name && (target.operation !== 'CREATE' || target.subresource)) {
      this.meetPod(namespace, name, target.subresource === 'binding');
    }
    const logged = examine(request, target, this);
    if (!logged) {
      const space = state.touch(namespace);
      countsOf(space).failed++;
      const failed = new LoggedRequest(request, target, ALLOWED, this);
      for (const observer of this.observers) observer.failed?.(failed, space, this);
      this.#emitForAll(request, row, FAILED);
      return;
    }

    const isUnnamed =
      !name && logged.target.operation === 'CREATE' && !(logged.outline ?? logged.stored())?.metadata?.name;
    const isEarlyPod = isUnnamed && logged.resource === 'pods' && state.now < this.logStart + SECOND;
    const found = isEarlyPod ? dumpedName(state, namespace, logged.name) : undefined;
    const key = isUnnamed ? (found ?? standInName(logged.name, identity)) : logged.name;
    const parts = partsOf(logged, key, this);
    const judged = isOwn ? this.#judge(logged, parts, key, identity, isNoise) : undefined;
    for (const { key: name, logged: part } of parts) {
      const after = name === UNSEEN_ITEM ? undefined : realEffect(part, this);
      if (after === undefined) continue;
      if (isOwn && this.#seeksElders && state.now < this.dumpedAt && !state.entry(logged.resource, logged.home, name)) {
        const elder = elderOf(part, name, this.logStart, part !== logged);
        if (elder && !this.#eldersKnown.has(`${elder.resource} ${namespace} ${name}`)) this.elders.push(elder);
      }
      if (isUnnamed && !found && logged.resource === 'pods') awaitName(state, namespace, key);
      this.announce(
        state.set({ resource: logged.resource, namespace: logged.home, name }, after ?? undefined),
        part,
        judged,
      );
    }
  }

  /** Learns a pod's name, which may be that of one whose create did not show it. */
  meetPod(namespace: string, name: string, isNew: boolean): void {
    const renamed = claimName(this.state, namespace, name, isNew);
    if (renamed) for (const observer of this.observers) observer.changed?.(renamed, undefined, this);
  }

  /** Tells all who follow the state of a change in it. */
  announce(change: Change, cause?: LoggedRequest, judged?: Judged): void {
    const { resource, namespace, name } = change;
    attribute(change, this.state, cause);
    const reportedUnder = resource === 'namespaces' ? name : namespace;
    if (resource.endsWith(EXTENSIONS_GROUP)) this.hasNewExtension = true;
    if (resource !== 'namespaces' && this.#router.isShared(resource, namespace))
      this.dependencies.noteChange(resource, this.state.now);
    if (!this.#router.owns(reportedUnder)) return;
    const space = this.state.touch(reportedUnder);
    if (resource === 'namespaces' && cause) forgetStandard(space);
    for (const observer of this.observers) observer.changed?.(change, judged, this);
  }

  get #emits(): boolean {
    return this.#keepsVerdicts && this.state.now >= this.#emitFrom;
  }

  #judge(logged: LoggedRequest, parts: Part[], key: string, identity: number, isNoise: boolean): Judged {
    const { state } = this;
    const { request, target, record } = logged;
    const { namespace } = request;
    const space = state.touch(namespace);
    if (logged.resource === 'pods' && !target.subresource && target.operation !== 'DELETE')
      observeStandard(space, request);
    // A write that got past NamespaceLifecycle proves that its namespace exists, whatever a dump says.
    const provesNamespace = logged.home && record.phase === 'validate' && target.operation === 'CREATE';
    if (provesNamespace && !state.entry('namespaces', '', namespace))
      state.set({ resource: 'namespaces', namespace: '', name: namespace }, {});

    const wasAllowed = request.status !== undefined && !record.denial;
    const rulings = this.trials.map((trial) =>
      wasAllowed && !trial.concerns(target, namespace, isNoise) ? undefined : rule(parts, trial.world(namespace)),
    );
    const judged = { logged, identity, space, key, rulings };
    for (const observer of this.observers) observer.judged?.(judged, this);
    if (this.#emits) this.#emit(judged, wasAllowed);
    return judged;
  }

  #emit({ logged, identity, rulings }: Judged, wasAllowed: boolean): void {
    const { request, target } = logged;
    const { id, time, namespace } = request;
    // History alone cannot tell a pod's workload, nor the name that the server made up.
    const makesPods =
      holdsPod(target) && !target.subresource && (target.operation === 'CREATE' || target.operation === 'UPDATE');
    let subject: string | undefined;
    for (const [n, { scenario }] of this.trials.entries()) {
      const ruling = rulings[n];
      const isPlain =
        !ruling || (ruling.verdict === 'allow' && !ruling.notices.some(({ action }) => action === 'warn'));
      if (isPlain && wasAllowed && !makesPods) continue;
      subject ??= subjectOf(request, target, logged.name);
      const answer = isPlain ? PLAIN_ALLOW : answerOf(ruling, logged.name, maskFor(ruling, logged));
      const { workload } = lineageOfRequest(logged, this.state);
      this.stretch.verdicts.push({
        scenario: scenario.name,
        time,
        identity,
        id,
        namespace,
        workload,
        request: subject,
        ...answer,
      });
    }
  }
}
