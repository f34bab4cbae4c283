import { isEqual } from '../kube/json.ts';
import type { KubeObject, Target } from '../kube/types.ts';
import type { Phase, Step } from './chain.ts';
import { ifKnown, MissingEvidence, MissingState } from './missing-evidence.ts';
import type { Attributes, Handler } from './plugin.ts';
import { PROVISIONED } from './plugins/shared/namespaces.ts';
import { Draft, rebuild, seenByValidation } from './rebuild.ts';
import { ALLOWED, recordedAt } from './record.ts';
import type { Evidence, Notice, Refusal, Ruling, TraceEntry, Verdict, World } from './ruling.ts';
import { type Outcome, Run } from './run.ts';
import { hasSameResources, takeResources, UNSEEN_DEFAULTS } from './unseen-defaults.ts';
import { validateMutated } from './validation.ts';

/** The name under which the API's own validation refuses an object that a scenario's mutation broke. */
export const API_VALIDATION = 'Validation';

/**
 * Replays one request under a scenario: the mutating phase, then the validating one. The first denial wins.
 * A step that the scenario leaves alone does what it really did, as long as its input is the same.
 * @param exhaustive Go on after a denial, to find every plugin that objects.
 */
export function admit(evidence: Evidence, world: World, exhaustive = false): Ruling {
  return new Admission(evidence, world, exhaustive);
}

/** Whether the step takes part in this request, in the real cluster or under the scenario. */
export function takesPart(step: Step, target: Target, namespace: string, world: World): boolean {
  if (step.proposed?.handles(target, world.cluster, namespace)) return true;
  return world.isChanged(step) && (step.real?.handles(target, world.cluster.real, namespace) ?? false);
}

const UNSEEN_REFUSER = new MissingEvidence(
  'no input shows the quota, range or policy that really refused this; pass a dump with --state',
);

const NO_UNSEEN_OBJECTION =
  'No policy, range or quota older than the log objects to what the scenario changes in an object.';

const setsResources = ({ plugin }: Step): boolean => plugin.reads.includes('limitranges');

class Admission implements Ruling {
  readonly refusals: Refusal[] = [];
  doubt: Ruling['doubt'];
  isAltered = false;
  object = (): KubeObject => seenByValidation(this.#evidence, this.#world);
  readonly #evidence: Evidence;
  readonly #world: World;
  readonly #exhaustive: boolean;
  readonly #run: Run;

  constructor(evidence: Evidence, world: World, exhaustive: boolean) {
    this.#evidence = evidence;
    this.#world = world;
    this.#exhaustive = exhaustive;
    this.#run = new Run(world.cluster, world);
    this.#mutate();
    // After a mutator that could not be run, the object is unknown, and a denial of it would be made up.
    if (!this.#isOver && !this.doubt) this.#validate();
  }

  get verdict(): Verdict {
    return this.refusals.length > 0 ? 'deny' : this.doubt ? 'unknown' : 'allow';
  }

  get notices(): readonly Notice[] {
    return this.#run.notices;
  }

  get #isOver(): boolean {
    return this.refusals.length > 0 && !this.#exhaustive;
  }

  #mutate(): void {
    const evidence = this.#evidence;
    const world = this.#world;
    const { record } = evidence;
    const changed = world.active.filter(
      (step) =>
        (step.proposed ?? step.real)?.mutate &&
        world.isChanged(step) &&
        takesPart(step, evidence.target, evidence.namespace, world),
    );
    if (changed.length === 0 && !world.trace) {
      if (record.phase === 'mutate' && record.denial) this.#refuseAsRecorded();
      return;
    }

    const draft = new Draft(evidence);
    const request = evidence.attributes('mutate', draft.object);
    const real = world.verifies ? undefined : rebuild(evidence, world);
    let isRead = changed.some((step) => setsResources(step) || real?.readers.has(step.position));
    this.#run.eachPass(() =>
      this.#walk('mutate', request, (step, handler) => {
        const { asks } = draft;
        this.#mutateWith(step, handler, request, real?.objections.get(step.position));
        isRead ||= draft.asks > asks && changed.includes(step);
      }),
    );
    if (real && isRead && !this.#isOver) this.#adopt(draft, real.draft, changed);
  }

  /** @param objection What the same step said when the real chain was run again. */
  #mutateWith(step: Step, handler: Handler, request: Attributes, objection: Outcome): void {
    const recorded = this.#recorded(step, 'mutate');
    const isChanged = this.#world.isChanged(step);
    const refusal = recorded === 'passed' ? undefined : recorded;
    // Only a refusal that we can reproduce can be lifted by what an earlier plugin now does.
    const isReproduced = (objection && !(objection instanceof MissingEvidence)) || this.#run.scratch.has(PROVISIONED);
    if (refusal && !isChanged && !isReproduced) {
      this.#settle(step, 'mutate', refusal, 'recorded');
      return;
    }
    const outcome = this.#run.invoke(step, handler, 'mutate', request, refusal && isReproduced ? undefined : recorded);
    // An objection that the real chain now raises too, though it really passed, comes from a gap in our state.
    const keepsRecord = !isChanged && recorded === 'passed' && (objection !== undefined || !outcome);
    this.#settle(step, 'mutate', keepsRecord ? undefined : outcome, keepsRecord ? 'recorded' : 'evaluated');
  }

  /** Goes on with the scenario's object, if it is not the one that the real chain makes. Without a body it may not be. */
  #adopt(draft: Draft, realDraft: Draft, changed: readonly Step[]): void {
    const evidence = this.#evidence;
    const [ours, theirs] = [ifKnown(draft.object), ifKnown(realDraft.object)];
    this.isAltered = !ours || !isEqual(ours, theirs);
    const stored = evidence.target.resource === 'pods' && evidence.target.operation === 'CREATE' && evidence.stored();
    if (ours && theirs && stored && !hasSameResources(theirs, stored)) {
      const setter = changed.find((step) => setsResources(step) || !hasSameResources(ours, theirs));
      if (setter) this.#settle(setter, 'mutate', UNSEEN_DEFAULTS, 'evaluated');
      else takeResources(ours, stored);
    }
    if (!this.isAltered) return;
    if (!this.#world.hasDump) this.#world.assume(NO_UNSEEN_OBJECTION);
    if (ours) evidence.complete(ours);
    this.object = draft.object;
    const validate = () => validateMutated(evidence.attributes('validate', this.object), this.#world.minor);
    const invalid = ours && !this.doubt && ifKnown(validate);
    if (invalid) this.refusals.push({ plugin: API_VALIDATION, ...invalid });
  }

  #validate(): void {
    const request = this.#evidence.attributes('validate', this.object, !this.isAltered);
    this.#walk('validate', request, (step, handler) => {
      const { plugin } = step;
      const wasRecorded = this.#recorded(step, 'validate');
      const recorded = this.isAltered && !this.#outlastsChange(step, wasRecorded) ? undefined : wasRecorded;
      const isChanged = this.#world.isChanged(step);
      if (!isChanged && recorded && !plugin.tracksUsage) {
        const rerun = plugin.warns ? this.#run.invoke(step, handler, 'validate', request, recorded) : undefined;
        if (recorded === 'passed') return this.#settle(step, 'validate', undefined, 'recorded');
        const reasons = rerun && 'message' in rerun ? rerun.reasons : undefined;
        return this.#settle(step, 'validate', { ...recorded, reasons }, 'recorded');
      }
      const outcome = this.#run.invoke(step, handler, 'validate', request, recorded);
      // A built-in plugin found its class or account before; a mutation elsewhere in the object does not lose it.
      const keepsRecord =
        !isChanged && wasRecorded === 'passed' && outcome instanceof MissingState && !plugin.isExtension;
      const checked = outcome ?? this.#doubtOfLifting(step, wasRecorded);
      this.#settle(step, 'validate', keepsRecord ? undefined : checked, keepsRecord ? 'recorded' : 'evaluated');
    });
  }

  /** A refusal that the real cluster, as we know it, would not give came from an object that we have not seen. */
  #doubtOfLifting(step: Step, recorded: ReturnType<typeof recordedAt>): MissingEvidence | undefined {
    const { plugin, real, isReconfigured } = step;
    const weighsRecord = plugin.warns || plugin.isExtension || plugin.tracksUsage;
    if (!real || typeof recorded !== 'object' || isReconfigured || weighsRecord) return undefined;
    const request = this.#evidence.attributes('validate', () => seenByValidation(this.#evidence, this.#world));
    return new Run(this.#world.cluster.real).invoke(step, real, 'validate', request, undefined)
      ? undefined
      : UNSEEN_REFUSER;
  }

  /** Visits the steps of a phase that take the request, until one refuses it. Returns whether none did. */
  #walk(phase: Phase, request: Attributes, visit: (step: Step, handler: Handler) => void): boolean {
    const { record } = this.#evidence;
    const { cluster, trace } = this.#world;
    const isSettled = phase === 'validate' && record === ALLOWED && !this.isAltered && !trace;
    const chain = isSettled ? this.#world.active : this.#world.chain;
    let awaitsRecord = record.phase === phase && record.denial !== undefined && !this.#run.isReinvocation;
    for (const step of chain) {
      const handler = step.proposed;
      let takesIt =
        handler?.[phase] !== undefined &&
        (step.plugin.replaysRecord || handler.handles(request.target, cluster, request.namespace));
      if (awaitsRecord && step.position >= record.position) {
        awaitsRecord = false;
        const isOurs = step.plugin.name === record.denial?.plugin;
        // A refusal by a plugin, policy or quota that we were not told of stands, unless the scenario changes that.
        if (!isOurs || (!takesIt && (this.#world.verifies || !this.#world.isChanged(step)))) this.#refuseAsRecorded();
        else takesIt = handler?.[phase] !== undefined;
      }
      if (this.#isOver) return false;
      if (takesIt && handler) visit(step, handler);
    }
    if (awaitsRecord && !this.#isOver) this.#refuseAsRecorded();
    return !this.#isOver;
  }

  #recorded(step: Step, phase: Phase): ReturnType<typeof recordedAt> {
    if (!step.real || (this.#world.verifies && !step.plugin.replaysRecord)) return undefined;
    const { record } = this.#evidence;
    const recorded = recordedAt(record, phase, step.position);
    return recorded === record.denial && record.denial?.plugin !== step.plugin.name ? undefined : recorded;
  }

  /** Whether a step's record holds although the scenario has changed the object. */
  #outlastsChange({ plugin }: Step, recorded: ReturnType<typeof recordedAt>): boolean {
    if (plugin.replaysRecord) return recorded !== 'passed';
    const seen = () => seenByValidation(this.#evidence, this.#world);
    return ifKnown(() => plugin.seesNoDifference?.(this.#evidence.target, seen(), this.object())) ?? false;
  }

  #refuseAsRecorded(): void {
    const { phase, denial } = this.#evidence.record;
    if (!denial) return;
    const step = this.#world.chain.find(({ plugin }) => plugin.name === denial.plugin);
    const isOutdated = step && this.isAltered && !this.#outlastsChange(step, denial);
    this.#settle({ plugin: { name: denial.plugin } }, phase, isOutdated ? UNSEEN_REFUSER : denial, 'recorded');
  }

  #settle(
    { plugin: { name: plugin } }: { plugin: { name: string } },
    phase: Phase,
    outcome: Outcome,
    basis: TraceEntry['basis'],
  ): void {
    const { trace } = this.#world;
    if (outcome instanceof MissingEvidence) {
      this.doubt ??= { plugin, reason: outcome.reason };
      trace?.({ plugin, phase, basis, outcome: 'unknown', message: outcome.reason });
    } else if (outcome) {
      this.refusals.push({ plugin, code: outcome.code, message: outcome.message, reasons: outcome.reasons });
      trace?.({ plugin, phase, basis, outcome: 'denied', message: outcome.message });
    } else {
      trace?.({ plugin, phase, basis, outcome: 'passed' });
    }
  }
}
