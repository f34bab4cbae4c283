import { asList, at } from '../json.ts';
import type { Wrapper } from './wrapper.ts';

/** Loki's query results and push requests: streams of `[time, line]`. */
export const loki: Wrapper = {
  lists: ['data', 'result', 'streams', 'values'],
  open(record) {
    const entries = record.stream ? asList(record.values) : undefined;
    const lines = entries?.map((entry) => ({ timestamp: asList(entry)?.[0], line: asList(entry)?.[1] }));
    return lines ?? asList(record.streams ?? at(record.data, 'result'));
  },
};
