import type { ObjectMeta } from 'kubernetes-types/meta/v1.js';
import { containersOf, type PodSpec } from '../../kube/pod.ts';
import { rememberingFrozen } from '../../kube/remember.ts';
import type { Reason } from '../plugin.ts';
import type { Check, Revision, Subject, Violation } from './check.ts';
import { CHECKS } from './checks/index.ts';
import type { Level } from './policy.ts';

/** A check as one version of a level has it. */
export interface Rule {
  readonly check: Check;
  readonly revision: Revision;
}

/** The versions in which some check changes, oldest first. */
export const REVISED_IN = [...new Set(CHECKS.flatMap(({ revisions }) => revisions.map(({ since }) => since)))].sort(
  (a, b) => a - b,
);
const LAST_REVISED = Math.max(...REVISED_IN);

const cache: Record<Level, Rule[][]> = { privileged: [], baseline: [], restricted: [] };

export function ruleOf(check: Check, minor: number): Rule | undefined {
  const revision = check.revisions.findLast(({ since }) => since <= minor);
  return revision && { check, revision };
}

export function rulesOf(level: Level, minor: number): readonly Rule[] {
  const version = Math.min(minor, LAST_REVISED);
  cache[level][version] ??= collectRules(level, version);
  return cache[level][version];
}

function collectRules(level: Level, minor: number): Rule[] {
  const checks = CHECKS.filter((check) => level === 'restricted' || check.level === level);
  const rules = checks.flatMap((check) => ruleOf(check, minor) ?? []);
  return rules.filter((rule) => !rules.some(({ check }) => check.overrides === rule.check));
}

/** One pod is held to several standards, by its modes and by each scenario, and they share most rules. */
interface Inspection {
  readonly subject: Subject;
  readonly found: Map<Revision, Violation | null>;
  readonly results: Map<readonly Rule[], readonly Violation[]>;
}

const slotOf = rememberingFrozen((_spec: PodSpec): { inspection?: Inspection } => ({}));
const lastSlot: ReturnType<typeof slotOf> = {};

/** What a defaulted pod or template violates at `level:v1.minor`, in the server's order. It must not be edited afterwards. */
export function evaluate(
  level: Level,
  minor: number,
  metadata: ObjectMeta | undefined,
  spec: PodSpec,
): readonly Violation[] {
  const annotations = metadata?.annotations;
  const isShared = Object.isFrozen(spec);
  const slot = isShared ? slotOf(spec) : lastSlot;
  if (slot.inspection?.subject.spec !== spec || slot.inspection.subject.annotations !== annotations) {
    const subject = { annotations, spec, containers: containersOf(spec) };
    slot.inspection = { subject, found: new Map(), results: new Map() };
  }
  const rules = rulesOf(level, minor);
  let violations = slot.inspection.results.get(rules);
  if (!violations) {
    violations = inspect(slot.inspection, rules);
    slot.inspection.results.set(rules, isShared ? Object.freeze(violations) : violations);
  }
  return violations;
}

function inspect({ subject, found }: Inspection, rules: readonly Rule[]): Violation[] {
  const violations: Violation[] = [];
  for (const { check, revision } of rules) {
    let violation = found.get(revision);
    if (violation === undefined) {
      const detail = revision.inspect(subject);
      violation = detail === undefined ? null : violationOf(check, detail);
      found.set(revision, violation);
    }
    if (violation) violations.push(violation);
  }
  return violations;
}

export function violationOf({ id, reason, reasonFor }: Check, detail: string): Violation {
  return { check: id, reason: reasonFor?.(detail) ?? reason, detail };
}

/** The list that ends the server's messages: `reason (detail), reason (detail)`. */
export const describeViolations = rememberingFrozen((violations: readonly Violation[]): string =>
  violations.map(({ reason, detail }) => `${reason} (${detail})`).join(', '),
);

export const reasonsOf = rememberingFrozen((violations: readonly Violation[]): readonly Reason[] =>
  violations.map(({ check, reason, detail }) => ({ rule: check, summary: reason, detail })),
);
