/**
 * Thrown when an answer depends on something that no input shows; the verdict becomes `unknown`.
 * It is no Error, because a log without bodies throws one per request and a stack would cost more than the rest.
 */
export class MissingEvidence {
  /** What is missing and how to get it. It names no single object, so that reports can count by it. */
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** What is missing is an object of the cluster that a plugin looks up, not a part of the request. */
export class MissingState extends MissingEvidence {}

/** The value, or undefined when the evidence for it is missing. */
export function ifKnown<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (thrown) {
    if (thrown instanceof MissingEvidence) return undefined;
    throw thrown;
  }
}

export const MALFORMED = new MissingEvidence(
  'an object in the log is damaged, or has a field that the API server never writes so',
);

/** Whether this is what code throws on a value of the wrong type or a bad quantity. A forged line may hold any. */
export const isMalformed = (thrown: unknown): boolean =>
  thrown instanceof TypeError ||
  thrown instanceof RangeError ||
  (thrown instanceof Error && thrown.name === 'InputError');
