import { isObject } from '../../kube/json.ts';
import type { Json, JsonObject } from '../../kube/types.ts';

/** One way in which a record holds audit events. */
export interface Wrapper {
  /**
   * What the record holds: an event, its text, more records, or a list of any of these. A converter returns the
   * event rebuilt. Undefined if the record is not of this kind.
   */
  open(record: JsonObject): Json | undefined;
  /** The cluster that the record names. */
  cluster?(record: JsonObject): string | undefined;
  /** A faster way to parse the text of one of its records. Undefined for any other text. */
  parse?(json: string): JsonObject | undefined;
  /** The keys that lead to its lists of records. A document too large for memory is cut within these. */
  readonly lists?: readonly string[];
}

/** The items of an EventList have no `kind`, so an event is known by its id. */
export const isEvent = (value: Json | undefined) => isObject(value) && value.auditID !== undefined;
