import type { Observer } from '../replay/observer.ts';
import { guards } from './guards.ts';
import { levels } from './levels.ts';
import { runs } from './runs.ts';

const PARTS: readonly Observer[] = [runs, levels, guards];

/** Writes what `history` answers from. A run that keeps no database can never be asked, and does not pay for it. */
export const history: Observer = {
  judged(judged, replay) {
    if (replay.keepsHistory) for (const part of PARTS) part.judged?.(judged, replay);
  },
  changed(change, cause, replay) {
    if (replay.keepsHistory) for (const part of PARTS) part.changed?.(change, cause, replay);
  },
  conclude(space, out, replay) {
    if (replay.keepsHistory) for (const part of PARTS) part.conclude?.(space, out, replay);
  },
};
