import { fidelity } from '../findings/fidelity.ts';
import { findings } from '../findings/findings.ts';
import { namespaceSummary } from '../findings/namespace-summary.ts';
import { guards } from '../history/guards.ts';
import { levels } from '../history/levels.ts';
import { runs } from '../history/runs.ts';
import { ledgers } from '../usage/ledgers.ts';
import { demandSeries, peaks } from '../usage/peaks.ts';
import { shortfall } from '../usage/shortfall.ts';
import type { Observer } from './observer.ts';

export const OBSERVERS: readonly Observer[] = [
  peaks,
  ledgers,
  demandSeries,
  shortfall,
  findings,
  namespaceSummary,
  fidelity,
  runs,
  levels,
  guards,
];
