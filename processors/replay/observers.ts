import { fidelity } from '../findings/fidelity.ts';
import { findings } from '../findings/findings.ts';
import { namespaceSummary } from '../findings/namespace-summary.ts';
import type { Observer } from './observer.ts';

export const OBSERVERS: readonly Observer[] = [findings, namespaceSummary, fidelity];
