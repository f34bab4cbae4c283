import type { Suite } from './bench.ts';
import { analyze } from './suites/analyze.ts';
import { cel } from './suites/cel.ts';
import { gzip } from './suites/gzip.ts';
import { history } from './suites/history.ts';
import { overview } from './suites/overview.ts';
import { questions } from './suites/questions.ts';
import { scale } from './suites/scale.ts';
import { serve } from './suites/serve.ts';
import { shapes } from './suites/shapes.ts';
import { startUp } from './suites/start-up.ts';
import { wrappers } from './suites/wrappers.ts';

export const SUITES: readonly Suite[] = [
  analyze,
  shapes,
  gzip,
  wrappers,
  startUp,
  serve,
  cel,
  scale,
  questions,
  history,
  overview,
];
