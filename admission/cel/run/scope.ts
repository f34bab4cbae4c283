import type { Checked } from '../check/checker.ts';
import type { Typed } from '../check/types.ts';
import type { Result, Value } from '../values/value.ts';
import type { Evaluator } from './activation.ts';

/** Holds a macro's variable. An expression never re-enters itself, so each variable needs just one. */
export interface Cell {
  value: Result;
}

/** What the parts of the compiler need from each other. */
export interface Scope {
  readonly checked: Checked;
  compile(node: Typed): Evaluator;
  /** The value of a node that the server, too, works out while compiling. */
  constant(node: Typed): Value | undefined;
  cell(name: string): Cell | undefined;
  /** The scope inside a macro. */
  binding(cells: readonly (readonly [name: string | undefined, Cell])[]): Scope;
}

/** The arguments of a call that the checker has counted. */
export function argsOf(node: Typed): readonly [Typed, Typed, Typed] {
  return (node.kind === 'call' ? node.args : []) as readonly [Typed, Typed, Typed];
}

/** The engine's single copy of a string, which it looks up and compares by address. */
export function intern<T extends Result>(value: T): T {
  return typeof value === 'string' ? (Object.keys({ [value]: true })[0] as T) : value;
}
