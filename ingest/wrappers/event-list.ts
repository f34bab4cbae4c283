import { asList } from '../json.ts';
import type { Wrapper } from './wrapper.ts';

/** What the API server's audit webhook sends. */
export const eventList: Wrapper = {
  lists: ['items'],
  open: ({ kind = 'EventList', items }) => (kind === 'EventList' ? asList(items) : undefined),
};
