import type { MissingEvidence } from '../../missing-evidence.ts';

/**
 * Parsed JSON is a CEL value as it stands: a whole number is an int and any other number a double.
 * An int too large for a number is a bigint. Everything else that JSON cannot say is a `Box`.
 */
export type Value = null | boolean | number | bigint | string | List | JsonMap | Box;
export type List = readonly Value[];
/** A host that knows only part of an object puts an `Unknown` in place of each other member. */
export type JsonMap = { readonly [key: string]: Value | Unknown | undefined };
export type Int = number | bigint;

/** Errors are values in CEL, because `&&`, `||`, `all` and `exists` can absorb them. */
export type Result = Value | CelError;

/** The common root of what is not JSON, so that one `instanceof` tells a JSON object from all of it. */
abstract class NotJson {
  abstract get typeName(): string;
}

export abstract class Box extends NotJson {
  /** Only called with a value of the same type. */
  abstract equals(other: this): boolean;
  /** For a type with fields. Undefined when this one is not set. */
  field?(name: string): Result | undefined;
}

/** A value of one of Kubernetes' own libraries. Comparing it with another type is an error, not false. */
export abstract class LibraryValue extends Box {
  isComparableWith(other: Value): boolean {
    return typeNameOf(other) === this.typeName;
  }
}

export class CelError extends NotJson {
  readonly message: string;

  constructor(message: string) {
    super();
    this.message = message;
  }

  get typeName(): string {
    return 'error';
  }
}

/** CEL's "unknown". It travels as an error does, but outranks one: the missing value might have absorbed it. */
export class Unknown extends CelError {
  readonly evidence: MissingEvidence;
  /** For a member of an object: it is known to be there, as a Secret's keys are, and only its value is not known. */
  readonly isPresent: boolean;

  constructor(evidence: MissingEvidence, isPresent = false) {
    super(evidence.reason);
    this.evidence = evidence;
    this.isPresent = isPresent;
  }
}

export const NO_OVERLOAD = new CelError('no such overload');

/** The failure to report, given the one so far and a result that should have been a bool. */
export function worseOf(earlier: CelError | undefined, later: Result): CelError {
  if (later instanceof Unknown && !(earlier instanceof Unknown)) return later;
  return earlier ?? (later instanceof CelError ? later : NO_OVERLOAD);
}

/** The answer of `has` and `in`, given what a lookup found. */
export function presenceOf(found: Result | undefined): boolean | CelError {
  if (!(found instanceof CelError)) return found !== undefined;
  return (found instanceof Unknown && found.isPresent) || found;
}

/** What is inside a member, or is computed from it, is not known to be there. */
export function beyond(failure: CelError): CelError {
  return failure instanceof Unknown && failure.isPresent ? new Unknown(failure.evidence) : failure;
}

export function isList(value: Result): value is List {
  return Array.isArray(value);
}

export function isJsonMap(value: Result | undefined): value is JsonMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof NotJson);
}

export function isInt(value: Result): value is Int {
  return typeof value === 'number' ? Number.isInteger(value) && Math.abs(value) < 2 ** 63 : typeof value === 'bigint';
}

/** The name that `type(value)` has. */
export function typeNameOf(value: Value): string {
  if (value === null) return 'null_type';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'string') return 'string';
  if (typeof value !== 'object') return isInt(value) ? 'int' : 'double';
  if (value instanceof Box) return value.typeName;
  return isList(value) ? 'list' : 'map';
}

export class Bytes extends Box {
  readonly value: Buffer;

  constructor(value: Buffer) {
    super();
    this.value = value;
  }

  get typeName(): string {
    return 'bytes';
  }

  equals(other: Bytes): boolean {
    return this.value.equals(other.value);
  }
}

export class TypeValue extends Box {
  readonly name: string;

  constructor(name: string) {
    super();
    this.name = name;
  }

  get typeName(): string {
    return 'type';
  }

  equals(other: TypeValue): boolean {
    return this.name === other.name;
  }

  override toString(): string {
    return this.name;
  }
}
