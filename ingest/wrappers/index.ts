import { admissionReview } from './admission-review.ts';
import { eventList } from './event-list.ts';
import type { Wrapper } from './wrapper.ts';

/** The first that opens a record wins. */
export const WRAPPERS: readonly Wrapper[] = [eventList, admissionReview];
