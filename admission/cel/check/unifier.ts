import { Problem } from '../compile-error.ts';
import { DYN, NULL, paramOf, type Type, variable } from './types.ts';

/** A short expression can have a type that doubles in size at every step. */
const MAX_STEPS = 3_000_000;
const MAX_DEPTH = 1000;

/** Infers the type variables of one expression. */
export class Unifier {
  readonly #bound = new Map<Type, Type>();
  /** What to restore when a match fails part of the way through. */
  #undo: [variable: Type, previous: Type | undefined][] = [];
  #variables = 0;
  #steps = 0;

  fresh(): Type {
    return variable(`_var${this.#variables++}`);
  }

  /** A copy of a signature with variables of its own. */
  instantiate(types: readonly Type[], renamed = new Map<Type, Type>()): Type[] {
    return types.map((type) => {
      if (type.params.length > 0) return { ...type, params: this.instantiate(type.params, renamed) };
      if (type.isVariable && !renamed.has(type)) renamed.set(type, this.fresh());
      return renamed.get(type) ?? type;
    });
  }

  /** Binds variables so that each pair agrees; binds none if any pair cannot. */
  match(actual: readonly Type[], wanted: readonly Type[]): boolean {
    this.#undo = [];
    if (this.#agreeAll(actual, wanted, 0)) return true;
    for (const [type, previous] of this.#undo.toReversed()) {
      if (previous) this.#bound.set(type, previous);
      else this.#bound.delete(type);
    }
    return false;
  }

  /** The type with its variables filled in. Those still free become `fallback`, if there is one. */
  resolve(type: Type, fallback?: Type, depth = 0): Type {
    this.#step(depth);
    const bound = this.#bound.get(type);
    if (bound) return this.resolve(bound, fallback, depth + 1);
    if (type.isVariable) return fallback ?? type;
    if (type.params.length === 0) return type;
    return { ...type, params: type.params.map((param) => this.resolve(param, fallback, depth + 1)) };
  }

  /** The type of a list that holds both. */
  join(earlier: Type | undefined, later: Type): Type {
    if (!earlier) return later;
    return this.match([earlier], [later]) ? mostGeneral(earlier, later) : DYN;
  }

  #agreeAll(actual: readonly Type[], wanted: readonly Type[], depth: number): boolean {
    return actual.length === wanted.length && actual.every((type, at) => this.#agree(type, wanted[at] ?? DYN, depth));
  }

  #agree(a: Type, b: Type, depth: number): boolean {
    this.#step(depth);
    if (a === b) return true;
    if (b.isVariable) {
      if (this.#bind(b, a, depth)) return true;
      if (this.#bound.has(b)) return false;
    }
    if (a.isVariable) return this.#bind(a, b, depth);
    if (a === DYN || b === DYN) return true;
    if (a === NULL || b === NULL) return Boolean(a.isNullable && b.isNullable);
    return a.name === b.name && (a.name === 'type' || this.#agreeAll(a.params, b.params, depth + 1));
  }

  #bind(target: Type, type: Type, depth: number): boolean {
    const previous = this.#bound.get(target);
    if (previous && !this.#agree(type, previous, depth + 1)) return false;
    const next = previous ? mostGeneral(type, previous) : type;
    if (this.#occurs(target, next, depth)) return previous !== undefined;
    this.#undo.push([target, previous]);
    this.#bound.set(target, next);
    return true;
  }

  #occurs(target: Type, within: Type, depth: number): boolean {
    this.#step(depth);
    const bound = this.#bound.get(within);
    return target === within || (bound ? [bound] : within.params).some((type) => this.#occurs(target, type, depth + 1));
  }

  #step(depth: number): void {
    if (++this.#steps > MAX_STEPS || depth > MAX_DEPTH) throw new Problem('the types are too complex to check', 0);
  }
}

function mostGeneral(a: Type, b: Type): Type {
  return isAsGeneral(a, b) ? a : b;
}

function isAsGeneral(a: Type, b: Type): boolean {
  if (a === DYN || a.isVariable) return true;
  if (a.name !== b.name) return false;
  return a.name === 'type' || a.params.every((param, index) => isAsGeneral(param, paramOf(b, index)));
}
