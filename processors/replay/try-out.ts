import type { Block } from '../../ingest/types.ts';
import type { VerdictRow } from '../../store/results.ts';
import type { Player } from './player.ts';
import { loadLines, Timeline } from './timeline.ts';

/** Judges a block's requests in the state that replay has reached. They play on a copy, so nothing is left of them. */
export function tryOut(player: Player, { index, payload }: Pick<Block, 'index' | 'payload'>): VerdictRow[] {
  const timeline = new Timeline(0);
  timeline.add(index, () => payload);
  const rows = timeline.take(Number.POSITIVE_INFINITY, () => true);
  loadLines(rows);

  const { spaces } = player.state;
  const originals = new Map(['', ...rows.map(({ namespace }) => namespace)].map((name) => [name, spaces.get(name)]));

  try {
    for (const [name, space] of originals) if (space) spaces.set(name, structuredClone(space));
    player.begin(0);
    for (const row of rows) player.play(row, true);
    return player.stretch.verdicts;
  } finally {
    for (const [name, space] of originals) spaces.set(name, space);
  }
}
