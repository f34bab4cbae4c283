// The server refuses an expression that fails these rules, and the overloads chosen here decide its cost.
import { Problem } from '../compile-error.ts';
import type { Overload } from '../library/overload.ts';
import { MAX_NESTING } from '../limits.ts';
import type { Call, Entry, Item, ListLiteral, Macro, MapLiteral, Node, Select } from '../syntax/tree.ts';
import { dottedName } from '../syntax/tree.ts';
import { TypeValue } from '../values/value.ts';
import { macroType, macroVariables } from './macro-types.ts';
import type { HasType, Type, Typed } from './types.ts';
import {
  BOOL,
  DYN,
  isSameType,
  listOf,
  mapOf,
  mismatch,
  NULL,
  ORDERED_TYPES,
  optionalOf,
  paramOf,
  shortName,
  typeOf,
} from './types.ts';
import { Unifier } from './unifier.ts';

export interface Declarations {
  variable(name: string): Type | undefined;
  type(name: string): Type | undefined;
  overloads(name: string): readonly Overload[] | undefined;
}

export interface Checked {
  readonly root: Typed;
  /** The final type of a node, with all that was inferred after it was met. */
  typeOf(node: Typed): Type;
  /** The overloads that the static types leave open. */
  overloadsOf(call: Typed): readonly Overload[];
}

/** @throws {Problem} */
export function check(root: Node, declarations: Declarations): Checked {
  return new Checker(root, declarations);
}

function undeclared(name: string, at: number): Problem {
  return new Problem(`undeclared reference to '${name}' (in container '')`, at);
}

function fieldOf(struct: Type, name: string, at: number): Type {
  const type = struct.fieldType?.(name);
  if (!type) throw new Problem(`undefined field '${name}'`, at);
  return type;
}

class Checker implements Checked {
  readonly root: Typed;
  readonly #declarations: Declarations;
  readonly #unifier = new Unifier();
  readonly #overloads = new Map<Typed, Overload[]>();
  readonly #locals: [name: string | undefined, type: Type][] = [];
  #depth = 0;

  constructor(root: Node, declarations: Declarations) {
    this.#declarations = declarations;
    this.root = this.#check(root);
  }

  typeOf(node: Typed): Type {
    return this.#unifier.resolve(node.type, DYN);
  }

  overloadsOf(call: Typed): readonly Overload[] {
    return this.#overloads.get(call) ?? [];
  }

  #check(node: Node): Typed {
    if (node.kind === 'literal') {
      return { ...node, type: ORDERED_TYPES.find((type) => type.accepts(node.value)) ?? NULL };
    }
    if (node.kind === 'name') {
      const named = this.#named(node.name, node.at);
      if (!named) throw undeclared(node.name, node.at);
      return named;
    }
    if (node.kind === 'list') return this.#list(node);
    if (node.kind === 'map') return node.name ? this.#struct(node, node.name) : this.#map(node);
    if (node.kind === 'call' && (node.name === '_&&_' || node.name === '_||_')) {
      return { ...node, type: BOOL, args: node.args.map((term) => this.#expect(term, BOOL)) };
    }
    if (++this.#depth > MAX_NESTING) throw new Problem('max recursion depth exceeded', node.at);
    const typed =
      node.kind === 'select' ? this.#select(node) : node.kind === 'call' ? this.#call(node) : this.#macro(node);
    this.#depth--;
    return typed;
  }

  #expect(node: Node, wanted: Type): Typed {
    const typed = this.#check(node);
    if (!this.#unifier.match([typed.type], [wanted])) throw mismatch(wanted, typed.type, node.at);
    return typed;
  }

  #named(name: string, at: number): Typed | undefined {
    const type = this.#locals.findLast(([local]) => local === name)?.[1] ?? this.#declarations.variable(name);
    if (type) return { kind: 'name', at, name, type };
    const named = this.#declarations.type(name);
    return named && { kind: 'literal', at, value: new TypeValue(named.name), type: typeOf(named) };
  }

  #select(node: Select): Typed {
    const name = dottedName(node);
    const isShadowed = this.#locals.some(([local]) => local && name?.startsWith(`${local}.`));
    const named = name && !isShadowed && this.#named(name, node.at);
    if (named) return named;

    const operand = this.#check(node.operand);
    const outer = this.#unifier.resolve(operand.type);
    const isOptional = outer.name === 'optional_type';
    const holder = isOptional ? paramOf(outer) : outer;
    let type: Type = DYN;
    if (holder.name === 'map') type = paramOf(holder, 1);
    else if (holder.fieldType) type = fieldOf(holder, node.field, node.at);
    else if (holder.isVariable) this.#unifier.match([DYN], [holder]);
    else if (holder !== DYN) throw new Problem(`type '${shortName(holder)}' does not support field selection`, node.at);
    if (isOptional || node.mode === 'optional') type = optionalOf(type);
    return { ...node, operand, type: node.mode === 'has' ? BOOL : type };
  }

  #call(node: Call): Typed {
    const [receiver, ...rest] = node.args;
    const namespace = node.isMethod && receiver && dottedName(receiver);
    if (namespace && this.#declarations.overloads(`${namespace}.${node.name}`)) {
      return this.#call({ ...node, name: `${namespace}.${node.name}`, isMethod: false, args: rest });
    }
    const args = node.args.map((arg) => this.#check(arg));
    const declared = this.#declarations.overloads(node.name);
    if (!declared) throw undeclared(node.name, node.at);

    const argTypes = args.map((arg) => arg.type);
    let type: Type | undefined;
    const overloads = declared.filter((overload) => {
      if (overload.isMethod !== node.isMethod) return false;
      const [result = DYN, ...params] = this.#unifier.instantiate([overload.result, ...overload.params]);
      if (!this.#unifier.match(argTypes, params)) return false;
      const resolved = this.#unifier.resolve(result);
      type = !type || isSameType(type, resolved) ? resolved : DYN;
      return true;
    });
    if (!type) {
      const names = args.map((arg) => shortName(this.typeOf(arg)));
      const signature = `${node.isMethod ? `${names.shift()}.` : ''}(${names.join(', ')})`;
      throw new Problem(`found no matching overload for '${node.name}' applied to '${signature}'`, node.at);
    }
    const call = { ...node, args, type };
    this.#overloads.set(call, overloads);
    return call;
  }

  /** An item, and the type that it adds to its list, map or struct. */
  #item({ value: node, isOptional }: Item): [Item<HasType>, Type] {
    const value = this.#check(node);
    if (isOptional && value.type !== DYN && value.type.name !== 'optional_type') {
      throw mismatch(optionalOf(value.type), value.type, node.at);
    }
    return [{ value, isOptional }, isOptional ? paramOf(value.type) : value.type];
  }

  #list(node: ListLiteral): Typed {
    let joined: Type | undefined;
    const items = node.items.map((item) => {
      const [typed, type] = this.#item(item);
      joined = this.#unifier.join(joined, type);
      return typed;
    });
    return { ...node, items, type: listOf(joined ?? this.#unifier.fresh()) };
  }

  #map(node: MapLiteral): Typed {
    let keys: Type | undefined;
    let values: Type | undefined;
    const entries = this.#entries(node, (key, type) => {
      keys = this.#unifier.join(keys, key.type);
      values = this.#unifier.join(values, type);
    });
    return { ...node, entries, type: mapOf(keys ?? this.#unifier.fresh(), values ?? this.#unifier.fresh()) };
  }

  #struct(node: MapLiteral, name: string): Typed {
    const struct = this.#declarations.type(name);
    if (!struct) throw undeclared(name, node.at);
    if (!struct.fieldType) throw new Problem(`'${name}' is not a message type`, node.at);
    const entries = this.#entries(node, (key, type) => {
      const field = key.kind === 'literal' ? String(key.value) : '';
      const wanted = fieldOf(struct, field, key.at);
      if (this.#unifier.match([wanted], [type])) return;
      const types = `is '${shortName(wanted)}' but provided type is '${shortName(type)}'`;
      throw new Problem(`expected type of field '${field}' ${types}`, key.at + field.length);
    });
    return { ...node, entries, type: struct };
  }

  #entries(node: MapLiteral, visit: (key: Typed, type: Type) => void): Entry<HasType>[] {
    return node.entries.map((entry) => {
      const key = this.#check(entry.key);
      const [item, type] = this.#item(entry);
      visit(key, type);
      return { ...item, key };
    });
  }

  #macro(node: Macro): Typed {
    const range = this.#check(node.range);
    const [first, second] = macroVariables(node, range, this.#unifier);
    this.#locals.push([node.first, first], [node.second, second]);
    const filter = node.filter && this.#expect(node.filter, BOOL);
    const body = this.#check(node.body);
    this.#locals.length -= 2;
    return { ...node, range, filter, body, type: this.#unifier.resolve(macroType(node, first, body, this.#unifier)) };
  }
}
