import { summaryOf } from '../coverage-wording.ts';
import type { Screen, Section } from './screen.ts';

const MOST_BLIND_SPOTS = 6;
const MOST_ASSUMPTIONS = 3;

/** What could be missing, then what was read. */
export function headSections(screen: Screen): Section[] {
  const { coverage } = screen.report;
  const spots = screen.some(coverage.blindSpots, MOST_BLIND_SPOTS);
  return [
    [
      ...spots.flatMap(({ text }) => screen.paragraph(text, '! ', screen.style.yellow)),
      ...screen.more(coverage.blindSpots, spots),
    ],
    summaryOf(coverage).flatMap((line) => screen.paragraph(line)),
  ];
}

export function assumptionSection(screen: Screen): Section {
  const { assumptions } = screen.report.coverage;
  const shown = screen.some(assumptions, MOST_ASSUMPTIONS);
  return [
    ...shown.flatMap((text, n) => screen.paragraph(text, n === 0 ? 'Assumed: ' : '         ', screen.style.dim)),
    ...screen.more(assumptions, shown),
  ];
}
