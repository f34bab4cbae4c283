import type { Checked } from '../check/checker.ts';
import { BOOL, type HasType, INT, type Type } from '../check/types.ts';
import type { Call } from '../syntax/tree.ts';
import { isMap, keysOf } from '../values/maps.ts';
import { Optional } from '../values/optional.ts';
import { Bytes, type CelError, isList, type Result, type Value } from '../values/value.ts';

/** No function takes more than four arguments. Passing them one by one spares an array for each call. */
type Applied<T> = (a: Value, b: Value, c: Value, d: Value) => T;
type Args<Params extends readonly Type[]> = { [At in keyof Params]: Params[At] extends Type<infer T> ? T : never };

interface Options<Cost> {
  /** What the server charges; 1 by default. It is charged first, so that a call too dear to finish never starts. */
  readonly cost?: Cost;
  /** Set where the server charges only 1 unless the checker could pick this overload. */
  readonly isCostStatic?: boolean;
  /** The error for arguments of the wrong type, where it is not the usual `no such overload: name(types)`. */
  readonly mismatch?: (receiver: Value, call: Call) => CelError | undefined;
  /** @throws {Problem} when a literal argument can never be valid. */
  readonly checkLiterals?: (call: Call<HasType>, checked: Checked) => void;
}

export interface Overload extends Options<Applied<number>> {
  readonly name: string;
  /** A method's receiver is its first parameter. */
  readonly isMethod: boolean;
  readonly params: readonly Type[];
  readonly result: Type;
  readonly accepts: Applied<boolean>;
  readonly run: Applied<Result>;
}

export type Library = readonly Overload[];

function declare(isMethod: boolean) {
  return <const Params extends readonly Type[]>(
    name: string,
    params: Params,
    result: Type,
    run: (...args: Args<Params>) => Result,
    options: Options<(...args: Args<Params>) => number> = {},
  ): Overload => {
    const [first, second, third, fourth] = params.map((param): ((value: Value) => boolean) => param.accepts);
    return {
      name,
      isMethod,
      params,
      result,
      accepts: (a, b, c, d) =>
        (!first || first(a)) && (!second || second(b)) && (!third || third(c)) && (!fourth || fourth(d)),
      // `accepts` is what makes these casts true.
      run: run as unknown as Applied<Result>,
      cost: options.cost as Applied<number> | undefined,
      isCostStatic: options.isCostStatic,
      mismatch: options.mismatch,
      checkLiterals: options.checkLiterals,
    };
  };
}

/** Declares `name(a, b)`. */
export const func = declare(false);
/** Declares `a.name(b)`. */
export const method = declare(true);

/** Declares a function with one body for all of its signatures (result last). The body checks types itself. */
export function operator(
  name: string,
  signatures: readonly (readonly [...Type[], Type])[],
  run: (a: Value, b: Value) => Result,
  options?: Options<(a: Value, b: Value) => number>,
): Overload[] {
  return signatures.map((types) => ({
    ...func(name, types.slice(0, -1), types.at(-1) as Type, run, options),
    accepts: () => true,
  }));
}

/** The size that the server's costs go by. */
export function costSize(value: Value): number {
  if (typeof value === 'string' || isList(value)) return value.length;
  if (typeof value !== 'object' || value === null) return 1;
  if (value instanceof Bytes) return value.value.length;
  if (value instanceof Optional) return costSize(value.value ?? null);
  return isMap(value) ? keysOf(value).length : 1;
}

/** The cost of reading that many characters. */
export function scanCost(length: number): number {
  return Math.ceil(length * 0.1);
}

/** For a function that reads its first argument once. */
export const SCANS = { cost: (text: string) => scanCost(text.length) };

export function regexCost(text: string, patternLength: number): number {
  return scanCost(1 + text.length) * Math.ceil(patternLength * 0.25);
}

/** The three methods that Kubernetes gives its ordered types. `compare` returns -1, 0 or 1. */
export function comparisons<T extends Value>(type: Type<T>, compare: (a: T, b: T) => number): Overload[] {
  const pair: readonly [Type<T>, Type<T>] = [type, type];
  return [
    method('compareTo', pair, INT, compare),
    method('isLessThan', pair, BOOL, (a, b) => compare(a, b) < 0),
    method('isGreaterThan', pair, BOOL, (a, b) => compare(a, b) > 0),
  ];
}
