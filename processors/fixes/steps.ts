import { evaluate, type Level } from '../../admission/pod-security/index.ts';
import { clone } from '../../kube/json.ts';
import { strategicDiff } from './diff.ts';
import { EDITORS, type Edit, type Template } from './edits.ts';
import { type PatchStep, RISKS } from './types.ts';

/**
 * The fewest edits that make a template pass some checks, as patches of the template to apply in turn.
 * Hardening a workload that keeps its hold on the node would only break it, so one manual edit makes all manual.
 */
export function stepsFor(template: Template, checks: readonly string[], level: Level, minor: number): PatchStep[] {
  const edits = checks.flatMap((check) =>
    fewest(EDITORS.get(check)?.(template) ?? [], (some) => {
      const { metadata, spec } = edited(template, some);
      return evaluate(level, minor, metadata, spec).every((violation) => violation.check !== check);
    }),
  );
  const isManual = edits.some(({ risk }) => risk === 'manual');
  let before = template;
  return RISKS.flatMap((risk) => {
    const ours = edits.filter((edit) => (isManual ? 'manual' : edit.risk) === risk);
    if (ours.length === 0) return [];
    const after = edited(before, ours);
    const patch = strategicDiff(before, after);
    before = after;
    return [{ risk, changes: describe(ours), patch }];
  });
}

function edited(template: Template, edits: readonly Edit[]): Template {
  const copy = clone(template);
  for (const edit of edits) edit.apply(copy);
  return copy;
}

/** Leaves out each edit that the rest can do without. */
function fewest(edits: readonly Edit[], passes: (edits: readonly Edit[]) => boolean): readonly Edit[] {
  return edits.reduceRight((needed, edit) => {
    const without = needed.filter((other) => other !== edit);
    return passes(without) ? without : needed;
  }, edits);
}

/** The same edit in several containers is told once. What needs a person comes first. */
function describe(edits: readonly Edit[]): string[] {
  const sorted = edits.toSorted((a, b) => RISKS.indexOf(b.risk) - RISKS.indexOf(a.risk));
  const lines = sorted.map(({ text, container }) => {
    const names = edits.flatMap((other) => (other.text === text && other.container ? [`"${other.container}"`] : []));
    return container === undefined ? text : `${text} in ${names.join(', ')}`;
  });
  return [...new Set(lines)];
}
