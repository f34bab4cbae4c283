import { asList, asString, at } from '../json.ts';
import type { Wrapper } from './wrapper.ts';

/** EKS: a subscription's `logEvents`, `filter-log-events`, and the rows of Logs Insights. */
export const cloudWatch: Wrapper = {
  lists: ['logEvents', 'events', 'results'],
  open(record) {
    if (record.messageType === 'CONTROL_MESSAGE') return [];
    const rows = asList(record.results)?.map((row) => {
      const cells = asList(row)?.map((cell) => [asString(at(cell, 'field')), at(cell, 'value')]);
      return cells ? Object.fromEntries(cells) : row;
    });
    return rows ?? asList(record.logEvents ?? record.events) ?? record['@message'];
  },
  cluster: (record) => /\/aws\/eks\/([^/]+)\/cluster$/.exec(asString(record.logGroup ?? record['@log']) ?? '')?.[1],
};
