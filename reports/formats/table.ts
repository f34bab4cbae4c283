import { fidelitySection } from '../terminal/fidelity.ts';
import { findingSections } from '../terminal/findings.ts';
import { assumptionSection, headSections } from '../terminal/head.ts';
import { nextSection } from '../terminal/next.ts';
import { groupSection, readinessSections } from '../terminal/readiness.ts';
import { Screen } from '../terminal/screen.ts';
import { joined } from '../text/paragraph.ts';
import type { Report } from '../types.ts';
import type { RenderOptions } from './index.ts';

/** The report for a terminal: the answer first, and about one screen however large the cluster. */
export function render(report: Report, options: RenderOptions): string {
  const screen = new Screen(report, options);
  return joined([
    ...headSections(screen),
    ...readinessSections(screen),
    groupSection(screen),
    fidelitySection(screen),
    ...findingSections(screen),
    assumptionSection(screen),
    nextSection(screen),
  ]);
}
