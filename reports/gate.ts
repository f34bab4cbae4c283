import { isOpen } from '../processors/findings/finding.ts';
import { plural } from './text/words.ts';
import type { BlindSpot, Finding, Report } from './types.ts';

export const GATES = ['deny', 'unknown'] as const;
export type Gate = (typeof GATES)[number];

/** Whether it is about what was given. The others are about what was left out of the command line, or lulls in the log. */
export const isMissingEvidence = ({ kind }: BlindSpot): boolean =>
  ['replay', 'unknown', 'unreadable', 'untested'].includes(kind);

/** The open findings that the change is to blame for. `as-is` changes nothing, so all that are open count. */
export function gateFilter({ scenarios }: Report): (finding: Finding) => boolean {
  const asIs = scenarios.find(({ kind }) => kind === 'as-is')?.name;
  return (finding) => isOpen(finding) && (!finding.brokenToday || finding.scenario === asIs);
}

/** Why a report does not pass `--fail-on`. Undefined when it does. `unknown` includes `deny`. */
export function gateFailure(report: Report, gate: Gate): string | undefined {
  const count = report.findings.filter(gateFilter(report)).length;
  if (count > 0) return plural(count, 'open finding');
  return report.coverage.blindSpots.find((spot) =>
    gate === 'unknown' ? isMissingEvidence(spot) : spot.kind === 'replay',
  )?.text;
}
