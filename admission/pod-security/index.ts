export type { Violation } from './check.ts';
export { parseConfiguration } from './configuration.ts';
export { describeViolations, evaluate, reasonsOf } from './evaluate.ts';
export * from './policy.ts';
