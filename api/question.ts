import type Type from 'typebox';
import type { Static } from 'typebox';
import { InputError } from '../kube/input-error.ts';
import { parseTime } from '../kube/time.ts';
import type { Micros } from '../kube/types.ts';
import type { Filter } from '../store/queries.ts';
import type { Store } from '../store/store.ts';
import { Document, type FILTER } from './schemas.ts';

/** A GET route that only reads the database. It is answered in a thread of its own, within one snapshot. */
export interface Question<Query extends Type.TProperties = Type.TProperties> {
  /** A part such as `:id` arrives with the query's values. */
  readonly path: string;
  readonly summary: string;
  readonly query: Query;
  readonly response: Type.TSchema;
  /** Undefined gives a 404, and an InputError a 400. */
  answer(store: Store, query: Static<Type.TObject<Query>>): unknown;
}

export function question<Query extends Type.TProperties>(
  given: Omit<Question<Query>, 'response'> & Partial<Pick<Question, 'response'>>,
): Question {
  return { response: Document, ...given } as Question;
}

/** The schema's `date-time` lets through some that `Date` cannot read, such as a leap second. */
export function timeOf(text: string | undefined): Micros | undefined {
  const time = text === undefined ? undefined : parseTime(text);
  if (Number.isNaN(time)) throw new InputError(`cannot read the time ${text}`);
  return time;
}

/** The filter that the `FILTER` parameters spell. */
export function filterOf(query: Static<Type.TObject<typeof FILTER>>): Filter {
  const [since, until] = [timeOf(query.since), timeOf(query.until)];
  if (since !== undefined && until !== undefined && since >= until) throw new InputError('since must be before until');
  return { scenarios: query.scenario, cluster: query.cluster, namespaces: query.namespace, since, until };
}
