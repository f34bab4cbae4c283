import type { Violation } from './check.ts';
import { type Rule, ruleOf, rulesOf, violationOf } from './evaluate.ts';
import { type Level, minorOf, PREFIX, parseStandard } from './policy.ts';

export const ENFORCE_POLICY = `${PREFIX}enforce-policy`;
export const AUDIT_VIOLATIONS = `${PREFIX}audit-violations`;
export const EXEMPT = `${PREFIX}exempt`;

/** What the real server found when it held a pod to one standard. No violations: it passed. */
export interface Result {
  readonly level: Level;
  readonly minor: number;
  readonly violations: readonly Violation[];
}

/** Reads a refusal, or an `audit-violations` annotation, back into its violations. */
export function parseResult(message: string | undefined, serverMinor: number): Result | undefined {
  const [, name, list] = /violates? PodSecurity "([\w:.]+)": (.*)\)$/s.exec(message ?? '') ?? [];
  const standard = parseStandard(name);
  if (!standard || !list) return undefined;
  const minor = minorOf(standard, serverMinor);
  const text = `), ${list}`;
  const openings = rulesOf(standard.level, minor).flatMap(({ check }) => {
    const start = text.indexOf(`), ${check.reason}`);
    return start < 0 ? [] : [{ check, start }];
  });
  const violations = openings.map(({ check, start }, index) =>
    violationOf(check, text.slice(text.indexOf('(', start) + 1, openings[index + 1]?.start)),
  );
  return violations.length > 0 ? { level: standard.level, minor, violations } : undefined;
}

/**
 * What a pod that the log does not show violates at another standard, as far as the results prove.
 * The list may lack some violations. Undefined: none is proved, but neither is a pass.
 */
export function infer(results: readonly Result[], level: Level, minor: number): Violation[] | undefined {
  const outcomes = rulesOf(level, minor).map((rule) => {
    const included = rule.check.overrides && ruleOf(rule.check.overrides, minor);
    const outcome = outcomeOf(rule, results);
    // To fail the Baseline check is to fail the one that includes it. To pass it says nothing.
    const implied = outcome || !included ? undefined : outcomeOf(included, results);
    return implied === 'passed' ? undefined : (outcome ?? implied);
  });
  const violations = outcomes.filter((outcome) => typeof outcome === 'object');
  return violations.length > 0 || !outcomes.includes(undefined) ? violations : undefined;
}

function outcomeOf(wanted: Rule, results: readonly Result[]): Violation | 'passed' | undefined {
  for (const { level, minor, violations } of results) {
    const tried = rulesOf(level, minor).find(({ check }) => check === wanted.check || check.overrides === wanted.check);
    const then = ruleOf(wanted.check, minor);
    if (!tried || !then) continue;
    const detail = violations.find(({ check }) => check === tried.check.id)?.detail;
    const found = tried.check === wanted.check || detail === undefined ? { detail } : tried.check.narrow?.(detail);
    if (!found) continue;
    if (found.detail === undefined && isNoStricter(wanted, then)) return 'passed';
    if (found.detail !== undefined && isNoStricter(then, wanted)) return violationOf(wanted.check, found.detail);
  }
  return undefined;
}

/** For two revisions of one check: whether `rule` allows all that `other` does. */
function isNoStricter(rule: Rule, other: Rule): boolean {
  const [from, to] = [other.revision.since, rule.revision.since];
  return from <= to && !rule.check.revisions.some(({ since, tightens }) => tightens && since > from && since <= to);
}
