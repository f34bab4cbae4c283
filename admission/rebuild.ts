import { clone } from '../kube/json.ts';
import type { KubeObject } from '../kube/types.ts';
import { MissingEvidence } from './missing-evidence.ts';
import { recordedAt } from './record.ts';
import type { Evidence, World } from './ruling.ts';
import { type Outcome, Run } from './run.ts';

/** A submitted object on its way through the mutators. It is parsed when the first of them asks for it. */
export class Draft {
  #object: KubeObject | MissingEvidence | undefined;
  readonly #evidence: Evidence;

  constructor(evidence: Evidence) {
    this.#evidence = evidence;
  }

  /** How often a plugin has asked for it. */
  asks = 0;

  readonly object = (): KubeObject => {
    this.asks++;
    try {
      this.#object ??= this.#evidence.submitted();
    } catch (thrown) {
      if (!(thrown instanceof MissingEvidence)) throw thrown;
      this.#object = thrown;
    }
    if (this.#object instanceof MissingEvidence) throw this.#object;
    return this.#object;
  };
}

/** The real cluster's mutating phase, run again. */
export interface Rebuilt {
  readonly draft: Draft;
  /** By position, the steps that refused or lacked evidence this time, whatever they really did. */
  readonly objections: ReadonlyMap<number, Outcome>;
  /** The positions of the steps that looked at the object. */
  readonly readers: ReadonlySet<number>;
  seen?: KubeObject;
}

/** Only the real side of each is used. */
type Reality = Pick<World, 'chain' | 'cluster'>;

export function rebuild(evidence: Evidence, { chain, cluster }: Reality): Rebuilt {
  if (evidence.rebuilt) return evidence.rebuilt;
  const draft = new Draft(evidence);
  const objections = new Map<number, Outcome>();
  const readers = new Set<number>();
  const request = evidence.attributes('mutate', draft.object);
  const run = new Run(cluster.real);
  run.eachPass(() => {
    for (const step of chain) {
      if (!step.real?.mutate) continue;
      if (!step.plugin.replaysRecord && !step.real.handles(request.target, cluster.real, request.namespace)) continue;
      // Here the object is wanted, so a refusal must not keep a plugin from mutating it.
      const recorded = recordedAt(evidence.record, 'mutate', step.position) === 'passed' ? 'passed' : undefined;
      const { asks } = draft;
      const outcome = run.invoke(step, step.real, 'mutate', request, recorded);
      if (draft.asks > asks) readers.add(step.position);
      if (outcome) objections.set(step.position, outcome);
    }
    return true;
  });
  evidence.rebuilt = { draft, objections, readers };
  return evidence.rebuilt;
}

/**
 * The object that validation really saw, or would have seen had the request got that far.
 * @throws {MissingEvidence}
 */
export function seenByValidation(evidence: Evidence, reality: Reality): KubeObject {
  const stored = evidence.stored();
  if (stored) return stored;
  const rebuilt = rebuild(evidence, reality);
  rebuilt.seen ??= evidence.complete(clone(rebuilt.draft.object()));
  return rebuilt.seen;
}
