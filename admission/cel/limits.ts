import { MissingEvidence } from '../missing-evidence.ts';

// The API server's own limits.
export const MAX_LENGTH = 100_000;
export const MAX_NESTING = 250;
export const EXPRESSION_COST_LIMIT = 1_000_000;
export const POLICY_BUDGET = 10_000_000;
export const MATCH_CONDITIONS_BUDGET = 2_500_000;

export const OVER_COST_LIMIT = 'operation cancelled: actual cost limit exceeded';
export const OUT_OF_BUDGET =
  'validation failed due to running out of cost budget, no further validation rules will be run';

/**
 * Our own limit, in list items or groups of eight characters. The server charges 1 for some operations of any size,
 * such as `+` on lists, so its cost alone bounds neither time nor memory.
 */
const MAX_WORK = 20_000_000;

/** What the server would answer is not known, so this is no evaluation error. */
export const TOO_MUCH_WORK = new MissingEvidence(
  'a CEL expression handles data too large or too deep to replay: simplify it',
);

// Evaluation is synchronous, so one meter serves the whole thread.
const meter = { work: 0 };

export function resetWork(): void {
  meter.work = 0;
}

/** Call before building or scanning that many items. */
export function spend(items: number): void {
  meter.work += items;
  if (meter.work > MAX_WORK) throw TOO_MUCH_WORK;
}

export function spendOnText(length: number): void {
  spend(Math.floor(length / 8));
}
