import type { Json } from '../../kube/types.ts';
import { tryParse } from '../json.ts';
import { admissionReview } from './admission-review.ts';
import { azure } from './azure.ts';
import { azureTable } from './azure-table.ts';
import { cloudWatch } from './cloudwatch.ts';
import { elastic } from './elastic.ts';
import { eventList } from './event-list.ts';
import { gke } from './gke.ts';
import { loki } from './loki.ts';
import { otlp } from './otlp.ts';
import { shipper } from './shipper.ts';
import type { Wrapper } from './wrapper.ts';

/** The first that opens a record wins, so the most general is last. */
export const WRAPPERS: readonly Wrapper[] = [
  eventList,
  admissionReview,
  gke,
  cloudWatch,
  azure,
  azureTable,
  elastic,
  loki,
  otlp,
  shipper,
];

export function parseRecord(json: string): Json | undefined {
  for (const wrapper of WRAPPERS) {
    const record = wrapper.parse?.(json);
    if (record) return record;
  }
  return tryParse(json);
}

export const LIST_KEYS: ReadonlySet<string> = new Set(WRAPPERS.flatMap(({ lists = [] }) => lists));
