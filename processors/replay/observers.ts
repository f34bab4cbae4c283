import { fidelity } from '../findings/fidelity.ts';
import { findings } from '../findings/findings.ts';
import { namespaceSummary } from '../findings/namespace-summary.ts';
import { ledgers } from '../usage/ledgers.ts';
import { shortfall } from '../usage/shortfall.ts';
import type { Observer } from './observer.ts';

export const OBSERVERS: readonly Observer[] = [ledgers, shortfall, findings, namespaceSummary, fidelity];
