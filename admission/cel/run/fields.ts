// Field and index access. JSON objects are read directly, and `a.?b.orValue(c)` builds no optional on the way.
import type { HasType, Typed } from '../check/types.ts';
import { Problem } from '../compile-error.ts';
import type { Call } from '../syntax/tree.ts';
import { goJsonTypeName, goTypeName } from '../values/go-types.ts';
import { amountOf } from '../values/numbers.ts';
import { Optional } from '../values/optional.ts';
import { CelError, presenceOf, type Result } from '../values/value.ts';
import type { Evaluator } from './activation.ts';
import { asOptional, find, get } from './lookup.ts';
import { follow, type Path, type Probe, strictly } from './path.ts';
import { argsOf, intern, type Scope } from './scope.ts';

interface Access {
  readonly holder: Typed;
  readonly key: Typed | string;
  readonly isOptional: boolean;
}

function accessOf(node: Typed): Access | undefined {
  if (node.kind === 'select') return { holder: node.operand, key: node.field, isOptional: node.mode !== 'get' };
  if (node.kind !== 'call' || (node.name !== '_[_]' && node.name !== '_[?_]')) return undefined;
  const [holder, key] = argsOf(node);
  return { holder, key, isOptional: node.name === '_[?_]' };
}

export function isPresenceTest(node: Typed): boolean {
  return node.kind === 'select' && node.mode === 'has';
}

function isConditional(node: Typed): boolean {
  return node.kind === 'call' && node.name === '_?_:_';
}

/** Every step after a `.?` is optional too. */
function optionalAccessOf(node: Typed): Access | undefined {
  const access = isPresenceTest(node) ? undefined : accessOf(node);
  return access && (access.isOptional || optionalAccessOf(access.holder)) ? access : undefined;
}

/** The server charges 1 for a path and 1 for each step, but drops the first where the path is part of another. */
export function inlinedSaving(node: Typed): number {
  return node.kind === 'name' || (accessOf(node) && !isPresenceTest(node)) ? 1 : 0;
}

function pathCost(holder: Typed): number {
  return inlinedSaving(holder) || isConditional(holder) ? 0 : 1;
}

/** A constant key that no prototype can answer for. */
function plainKey({ key }: Access, scope: Scope): string | undefined {
  const name = typeof key === 'string' ? intern(key) : scope.constant(key);
  return typeof name === 'string' && !(name in Object.prototype) ? name : undefined;
}

export function compileAccess(node: Typed, scope: Scope): Evaluator {
  const access = accessOf(node) as Access;
  if (isPresenceTest(node)) return compilePresenceTest(node, scope, true);
  if (optionalAccessOf(node)) {
    const path = pathTo(node, scope);
    return (activation) => asOptional(follow(path, activation));
  }
  if (plainKey(access, scope) !== undefined) return strictly(pathTo(node, scope));
  const holder = scope.compile(access.holder);
  const key = compileKey(access, scope);
  return (activation) => {
    const value = holder(activation);
    if (value instanceof CelError) return value;
    const index = key(activation);
    return index instanceof CelError ? index : get(value, index);
  };
}

/** `has(a.b)` and, when `ifPresent` is false, `!has(a.b)`. */
export function compilePresenceTest(node: Typed, scope: Scope, ifPresent: boolean): Evaluator {
  const path = pathTo(node, scope);
  const costIfPresent = ifPresent ? -1 : 0;
  const costIfAbsent = costIfPresent + (path.keys.length - path.required > 1 ? 0 : 1);
  return (activation) => {
    const found = follow(path, activation);
    activation.cost += found === undefined ? costIfAbsent : costIfPresent;
    if (found === undefined) return !ifPresent;
    const isPresent = presenceOf(found);
    return isPresent === true ? ifPresent : isPresent;
  };
}

/** The longest run of plain keys that ends in this access. */
function pathTo(node: Typed, scope: Scope): Path {
  const keys: string[] = [];
  let required = 0;
  let root = node;
  for (let access = accessOf(root); access && (root === node || !isPresenceTest(root)); access = accessOf(root)) {
    const key = plainKey(access, scope);
    if (key === undefined) break;
    keys.unshift(key);
    if (!access.isOptional && !optionalAccessOf(root)) required++;
    root = access.holder;
  }
  const cell = root.kind === 'name' ? scope.cell(root.name) : undefined;
  const probed = root === node ? accessOf(root) : optionalAccessOf(root);
  const start = probed ? compileProbe(probed, scope) : scope.compile(root);
  return { cell, start, keys, required, cost: cell ? 1 : root === node ? 0 : pathCost(root) };
}

function compileKey({ holder, key }: Access, scope: Scope): Evaluator {
  const evaluate = typeof key === 'string' ? () => key : scope.compile(key);
  const cost = pathCost(holder) + 1 - (typeof key === 'string' ? 0 : inlinedSaving(key));
  const typeName = typeof key !== 'string' && isInputPath(key, scope) ? goJsonTypeName : goTypeName;
  const checked = (value: Result): Result => {
    if (typeof value !== 'object' || value instanceof CelError || amountOf(value) !== undefined) return value;
    return new CelError(`invalid qualifier type: ${typeName(value)}`);
  };
  if (typeof key !== 'string') {
    const constant = scope.constant(key);
    const error = checked(constant === undefined ? '' : constant);
    if (error instanceof CelError) throw new Problem(error.message, key.at);
  }
  return (activation) => {
    activation.cost += cost;
    return checked(evaluate(activation));
  };
}

function isInputPath(node: Typed, scope: Scope): boolean {
  const access = accessOf(node);
  if (access) return !access.isOptional && isInputPath(access.holder, scope);
  if (isConditional(node))
    return argsOf(node)
      .slice(1)
      .some((branch) => isInputPath(branch, scope));
  return node.kind === 'name' && !scope.cell(node.name) && !node.name.startsWith('variables');
}

/** An optional access with any key. */
function compileProbe(access: Access, scope: Scope): Probe {
  const inner = optionalAccessOf(access.holder) && pathTo(access.holder, scope);
  const holder: Probe = inner ? (activation) => follow(inner, activation) : scope.compile(access.holder);
  const key = compileKey(access, scope);
  return (activation) => {
    const value = holder(activation);
    if (value === undefined || value === Optional.NONE) return undefined;
    if (value instanceof CelError) return value;
    const index = key(activation);
    const found = index instanceof CelError ? index : find(value, index);
    if (found === undefined) activation.cost--;
    return found;
  };
}

/** `or` and `orValue`, which evaluate their argument only when it is needed. */
export function compileFallback(call: Call<HasType>, scope: Scope): Evaluator {
  const [left, right] = argsOf(call);
  const fallback = scope.compile(right);
  const unwraps = call.name === 'orValue';
  if (unwraps && optionalAccessOf(left)) {
    const path = pathTo(left, scope);
    return (activation) => {
      const found = follow(path, activation);
      return found === undefined ? fallback(activation) : found;
    };
  }
  const operand = scope.compile(left);
  return (activation) => {
    const optional = operand(activation);
    if (!(optional instanceof Optional)) return optional;
    if (optional.value === undefined) return fallback(activation);
    return unwraps ? optional.value : optional;
  };
}
