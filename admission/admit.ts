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
  return step.real?.handles(target, world.cluster.real, namespace) ?? false;
}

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
    const [evidence, world] = [this.#evidence, this.#world];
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
    this.#run.eachPass(() =>
      this.#walk('mutate', request, (step, handler) => {
        const recorded = this.#recorded(step, 'mutate');
        const isChanged = changed.includes(step);
        // Only a refusal that we can reproduce can be lifted by what an earlier plugin now does.
        const objection = real?.objections.get(step.position);
        const isReproduced =
          (objection && !(objection instanceof MissingEvidence)) || this.#run.scratch.has(PROVISIONED);
        if (!isChanged && !isReproduced && recorded && recorded !== 'passed')
          return this.#settle(step, 'mutate', recorded, 'recorded');
        const outcome = this.#run.invoke(
          step,
          handler,
          'mutate',
          request,
          isReproduced && recorded !== 'passed' ? undefined : recorded,
        );
        // An objection that the real chain now raises too, though it really passed, comes from a gap in our state.
        const keepsRecord = !isChanged && recorded === 'passed' && (objection !== undefined || !outcome);
        this.#settle(step, 'mutate', keepsRecord ? undefined : outcome, keepsRecord ? 'recorded' : 'evaluated');
      }),
    );
    if (!real || this.#isOver || changed.length === 0) return;

    const [ours, theirs] = [ifKnown(draft.object), ifKnown(real.draft.object)];
    this.isAltered = ours
      ? !isEqual(ours, theirs)
      : changed.some((step) => real.objections.get(step.position) instanceof MissingEvidence);
    if (!this.isAltered) return;
    if (ours) evidence.complete(ours);
    this.object = draft.object;
    const invalid =
      ours && !this.doubt && ifKnown(() => validateMutated(evidence.attributes('validate', this.object), world.minor));
    if (invalid) this.refusals.push({ plugin: API_VALIDATION, ...invalid });
  }

  #validate(): void {
    const request = this.#evidence.attributes('validate', this.object);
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
      this.#settle(step, 'validate', keepsRecord ? undefined : outcome, keepsRecord ? 'recorded' : 'evaluated');
    });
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
      const takesIt =
        handler?.[phase] !== undefined &&
        (step.plugin.replaysRecord || handler.handles(request.target, cluster, request.namespace));
      if (awaitsRecord && step.position >= record.position) {
        awaitsRecord = false;
        const isOurs = step.plugin.name === record.denial?.plugin;
        // A refusal by a plugin or policy that we were not told of stands, unless the scenario changes that plugin.
        if (!isOurs || (!takesIt && (this.#world.verifies || !this.#world.isChanged(step)))) this.#refuseAsRecorded();
      }
      if (this.#isOver) return false;
      if (takesIt) visit(step, handler);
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
    this.refusals.push(denial);
    this.#world.trace?.({
      plugin: denial.plugin,
      phase,
      basis: 'recorded',
      outcome: 'denied',
      message: denial.message,
    });
  }

  #settle({ plugin: { name: plugin } }: Step, phase: Phase, outcome: Outcome, basis: TraceEntry['basis']): void {
    const { trace } = this.#world;
    if (outcome instanceof MissingEvidence) {
      this.doubt ??= { plugin, reason: outcome.reason };
      trace?.({ plugin, phase, basis, outcome: 'unknown', message: outcome.reason });
    } else if (outcome) {
      this.refusals.push({ ...outcome, plugin });
      trace?.({ plugin, phase, basis, outcome: 'denied', message: outcome.message });
    } else {
      trace?.({ plugin, phase, basis, outcome: 'passed' });
    }
  }
}
