import type { Cell } from '../text/table.ts';
import { fidelityTitle } from '../wording.ts';
import type { Screen, Section } from './screen.ts';

const MOST_ROWS = 8;

/** How the model's own answers compare with the server's. */
export function fidelitySection(screen: Screen): Section {
  const { fidelity } = screen.report;
  if (!fidelity) return [];
  const all = fidelity.disagreements.toSorted((a, b) => Number(a.isRace) - Number(b.isRace));
  const shown = screen.some(all, MOST_ROWS);
  const rows = shown.map(({ id, cluster, namespace, plugin, actual, verdict, isRace }): Cell[] => [
    id,
    screen.place(cluster, namespace),
    isRace ? 'quota race' : plugin,
    actual,
    verdict,
  ]);
  const heading = ['REQUEST', 'NAMESPACE', 'CAUSE', 'SERVER', 'MODEL'];
  return [
    ...screen.heading(`as-is: ${fidelityTitle(fidelity)}`),
    ...screen.table(rows.length > 0 ? [heading, ...rows] : [], {
      paint: (row) => (row === 0 ? screen.style.dim : undefined),
    }),
    ...screen.more(all, shown),
  ];
}
