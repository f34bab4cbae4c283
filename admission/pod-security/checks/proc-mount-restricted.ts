import type { Check } from '../check.ts';
import { inspectProcMount, procMountBaseline } from './proc-mount-baseline.ts';

/** Baseline lets a user namespace unmask /proc from v1.35. Restricted keeps the old rule. */
export const procMountRestricted: Check = {
  id: 'procMount_restricted',
  level: 'restricted',
  reason: 'procMount',
  revisions: [{ since: 35, inspect: inspectProcMount }],
  overrides: procMountBaseline,
};
