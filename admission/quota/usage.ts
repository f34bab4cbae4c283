import type { KubeObject } from '../../kube/types.ts';
import type { Charge, Scopes } from './charge.ts';

/** What the objects of one resource in one namespace are charged under a scenario, as one request meets it. */
export interface Usage {
  /** How it compares with what was really charged. */
  readonly drift: 'none' | 'lower' | 'other';
  /**
   * The sum, in nanos, over the objects in some scopes. It leaves out a pod that this request is one more try at.
   * Unless `isComplete`, objects that no input shows may add to it. `doubted` is the part whose verdicts were unknown.
   */
  used(name: string, isIn: (scopes: Scopes) => boolean): { nanos: bigint; doubted: bigint; isComplete: boolean };
  /** Whether a create that the doubted objects crowd out is refused even if some of them were. */
  isRefusedEitherWay(charge: Charge, entries: readonly string[], isScoped: boolean): boolean;
  /** For an update of an object of which the scenario has its own copy: that copy, and what the update makes of it. */
  copies(): { before: KubeObject; after: KubeObject } | undefined;
}
