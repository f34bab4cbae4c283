import type { Micros } from '../../kube/types.ts';
import type { Run } from './runs.ts';
import type { Weakening } from './types.ts';

/** A weakening, before what got in meanwhile has been looked up. */
export interface Lapse extends Omit<Weakening, 'from' | 'to' | 'seconds' | 'admitted' | 'admittedCount'> {
  readonly from: Micros;
  to: Micros;
  restoredBy?: Weakening['restoredBy'];
  readonly isCertain: boolean;
  /** Which of the pods made meanwhile it may have let in. Default: all. */
  readonly lets?: (run: Run) => boolean;
}
