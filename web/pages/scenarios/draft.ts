import { cell } from '../../data/cell.ts';
import { STARTERS } from './starters.ts';

/** What is in the editor. It outlives the page, so that one can look at a result and come back to edit. */
export const draft = cell({ name: 'pin-restricted', text: STARTERS['pin-restricted'] });
