// Turns a checked tree into closures. Each adds to the activation what the server would charge for that step.
import type { Checked } from '../check/checker.ts';
import type { HasType, Typed } from '../check/types.ts';
import { Problem } from '../compile-error.ts';
import { CONVERSION_NAMES } from '../library/conversions.ts';
import { type Call, childrenOf } from '../syntax/tree.ts';
import { CelError, isList, type Value } from '../values/value.ts';
import { Activation, type Evaluator } from './activation.ts';
import { compileCall } from './calls.ts';
import { compileList, compileMap } from './collections.ts';
import { compileEquality, compileMembership, compileOrdering } from './comparisons.ts';
import { compileAccess, compileFallback } from './fields.ts';
import { compileConditional, compileLogical, compileNot } from './logic.ts';
import { compileMacro } from './macros.ts';
import { argsOf, type Cell, intern, type Scope } from './scope.ts';

const SPECIAL_FORMS = new Map<string, (call: Call<HasType>, scope: Scope) => Evaluator>([
  ['_&&_', compileLogical],
  ['_||_', compileLogical],
  ['!_', compileNot],
  ['_?_:_', compileConditional],
  ['_[_]', compileAccess],
  ['_[?_]', compileAccess],
  ['or', compileFallback],
  ['orValue', compileFallback],
  ['_==_', compileEquality],
  ['_!=_', compileEquality],
  ['_<_', compileOrdering],
  ['_<=_', compileOrdering],
  ['_>_', compileOrdering],
  ['_>=_', compileOrdering],
  ['@in', compileMembership],
]);

/**
 * @param global gives the reader of a declared variable.
 * @throws {Problem} when a constant conversion fails, as `int('x')` does.
 */
export function compile(checked: Checked, global: (name: string) => Evaluator): Evaluator {
  const constants = new Map<Typed, Value | undefined>();

  function scopeOf(cells: ReadonlyMap<string | undefined, Cell>): Scope {
    const scope: Scope = {
      checked,
      cell: (name) => cells.get(name),
      binding: (added) => scopeOf(new Map([...cells, ...added])),
      constant(node) {
        if (!constants.has(node)) constants.set(node, fold(node, scope));
        return constants.get(node);
      },
      compile(node) {
        const value = scope.constant(node);
        if (value !== undefined) return () => value;
        if (node.kind !== 'name') return build(node, scope);
        const cell = cells.get(node.name);
        return cell ? readCell(cell) : global(node.name);
      },
    };
    return scope;
  }

  return scopeOf(new Map()).compile(checked.root);
}

function readCell(cell: Cell): Evaluator {
  return (activation) => {
    activation.cost++;
    return cell.value;
  };
}

function build(node: Exclude<Typed, { kind: 'name' }>, scope: Scope): Evaluator {
  switch (node.kind) {
    case 'literal':
      return () => intern(node.value);
    case 'select':
      return compileAccess(node, scope);
    case 'call':
      return (SPECIAL_FORMS.get(node.name) ?? compileCall)(node, scope);
    case 'list':
      return compileList(node, scope);
    case 'map':
      return compileMap(node, scope);
    case 'macro':
      return compileMacro(node, scope);
  }
}

/** The server answers `x in []` without evaluating `x`. */
function isInEmptyList(node: Typed, scope: Scope): boolean {
  if (node.kind !== 'call' || node.name !== '@in' || scope.checked.overloadsOf(node).length > 1) return false;
  const list = scope.constant(argsOf(node)[1]) ?? null;
  return isList(list) && list.length === 0;
}

function fold(node: Typed, scope: Scope): Value | undefined {
  if (isInEmptyList(node, scope)) return false;
  const isCollection = node.kind === 'list' || (node.kind === 'map' && !node.name);
  if (node.kind !== 'literal' && !isCollection && !(node.kind === 'call' && CONVERSION_NAMES.has(node.name))) return;
  if (childrenOf(node).some((child) => scope.constant(child) === undefined)) return;
  const value = build(node, scope)(new Activation({}));
  if (!(value instanceof CelError)) return value;
  if (!isCollection) throw new Problem(value.message, node.at);
}
