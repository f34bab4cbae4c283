import { Problem } from '../compile-error.ts';
import type { Call, MacroName, Node } from './tree.ts';

/** By the name as written and the number of arguments: what it is, and how many variables it binds. */
const MACROS = new Map<string, [name: MacroName, variables: 1 | 2]>([
  ['all/2', ['all', 1]],
  ['all/3', ['all', 2]],
  ['exists/2', ['exists', 1]],
  ['exists/3', ['exists', 2]],
  ['exists_one/2', ['existsOne', 1]],
  ['exists_one/3', ['existsOne', 2]],
  ['existsOne/3', ['existsOne', 2]],
  ['filter/2', ['map', 1]],
  ['map/2', ['map', 1]],
  ['map/3', ['map', 1]],
  ['transformList/3', ['map', 2]],
  ['transformList/4', ['map', 2]],
  ['transformMap/3', ['transformMap', 2]],
  ['transformMap/4', ['transformMap', 2]],
  ['transformMapEntry/3', ['transformMapEntry', 2]],
  ['transformMapEntry/4', ['transformMapEntry', 2]],
  ['sortBy/2', ['sortBy', 1]],
  ['optMap/2', ['optMap', 1]],
  ['optFlatMap/2', ['optFlatMap', 1]],
]);

/** The macro that a call stands for, or else the call. */
export function expandMacro(call: Call): Node {
  const [subject, ...args] = call.args;
  if (!subject) return call;
  if (!call.isMethod) return call.name === 'has' && args.length === 0 ? presenceTest(subject, call.at) : call;

  const macro = MACROS.get(`${call.name}/${args.length}`);
  if (!macro) return call;
  const [name, variables] = macro;
  const [first = '', second] = args.slice(0, variables).map(variableName);
  if (first === second) throw new Problem(`duplicate variable name: ${first}`, call.at);
  const rest = call.name === 'filter' ? args.toReversed() : args.slice(variables);
  const body = rest.pop() ?? subject;
  return { kind: 'macro', at: call.at, name, range: subject, first, second, filter: rest[0], body };
}

function presenceTest(node: Node, at: number): Node {
  if (node.kind !== 'select' || node.mode === 'optional') throw new Problem('invalid argument to has() macro', node.at);
  return { ...node, at, mode: 'has' };
}

function variableName(node: Node): string {
  if (node.kind !== 'name') throw new Problem('argument must be a simple name', node.at);
  if (node.name === '__result__') throw new Problem('iteration variable overwrites accumulator variable', node.at);
  return node.name;
}
