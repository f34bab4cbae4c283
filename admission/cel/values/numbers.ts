import { Box, CelError, type Int, isInt, type Result } from './value.ts';

export const INT_OVERFLOW = new CelError('integer overflow');
export const UINT_OVERFLOW = new CelError('unsigned integer overflow');

export class Uint extends Box {
  readonly value: bigint;

  constructor(value: bigint) {
    super();
    this.value = value;
  }

  get typeName(): string {
    return 'uint';
  }

  equals(other: Uint): boolean {
    return this.value === other.value;
  }

  override toString(): string {
    return String(this.value);
  }
}

/** A double that a bare number would pass off as an int, such as 2.0. */
class WholeDouble extends Box {
  readonly value: number;

  constructor(value: number) {
    super();
    this.value = value;
  }

  get typeName(): string {
    return 'double';
  }

  equals(other: WholeDouble): boolean {
    return this.value === other.value;
  }
}

export type Double = number | WholeDouble;

export function isDouble(value: Result): value is Double {
  return typeof value === 'number' ? !isInt(value) : value instanceof WholeDouble;
}

export function toDouble(value: number): Double {
  return Number.isInteger(value) && Math.abs(value) < 2 ** 63 ? new WholeDouble(value) : value;
}

export function fromDouble(value: Double): number {
  return typeof value === 'number' ? value : value.value;
}

export function toInt(value: bigint): Int | CelError {
  const small = Number(value);
  if (Number.isSafeInteger(small)) return small;
  return BigInt.asIntN(64, value) === value ? value : INT_OVERFLOW;
}

export function toUint(value: bigint): Uint | CelError {
  return BigInt.asUintN(64, value) === value ? new Uint(value) : UINT_OVERFLOW;
}

/** The amount of an int, uint or double. Undefined for any other value. */
export function amountOf(value: Result): number | bigint | undefined {
  if (typeof value === 'number' || typeof value === 'bigint') return value;
  return value instanceof Uint || value instanceof WholeDouble ? value.value : undefined;
}

/** Orders two numbers of any types; NaN when they have no order, and undefined when one is no number. */
export function compareNumbers(left: Result, right: Result): number | undefined {
  let a = amountOf(left);
  let b = amountOf(right);
  if (a === undefined || b === undefined) return undefined;
  // The server rounds an integer to a double before comparing it with one.
  if (isDouble(left) || isDouble(right)) {
    a = Number(a);
    b = Number(b);
  }
  if (a < b) return -1;
  if (a > b) return 1;
  return a <= b ? 0 : Number.NaN;
}
