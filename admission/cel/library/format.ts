import type { Checked } from '../check/checker.ts';
import { DYN, type HasType, listOf, STRING, type Typed } from '../check/types.ts';
import { Problem } from '../compile-error.ts';
import { type Call, childrenOf } from '../syntax/tree.ts';
import { CelError, type List, typeNameOf } from '../values/value.ts';
import { CLAUSES, type Clause } from './format-clauses.ts';
import { type Library, method, SCANS } from './overload.ts';

const DEFAULT_PRECISION = 6;

type Write<T> = (clause: Clause, argument: T, precision: number) => string | CelError;

function readClause(precision: string | undefined, letter: string): Clause | string {
  const badPrecision = 'error while parsing precision: ';
  if (precision !== undefined && !letter) return `${badPrecision}could not find end of precision specifier`;
  if (precision === '') {
    return `${badPrecision}error while converting precision to integer: strconv.Atoi: parsing "": invalid syntax`;
  }
  return CLAUSES.get(letter) ?? `unrecognized formatting clause "${letter}"`;
}

/** Fills in a template; from values when running, and from their types when checking. */
function interpolate<T>(template: string, args: readonly T[], write: Write<T>): string | CelError {
  let text = '';
  let used = 0;
  for (const [whole, precision, letter = ''] of template.matchAll(/[^%]+|%%|%(?:\.(\d*))?(.?)/gs)) {
    if (whole === '%%' || !whole.startsWith('%')) {
      text += whole === '%%' ? '%' : whole;
      continue;
    }
    const argument = args[used];
    if (argument === undefined) return new CelError(`index ${used} out of range`);
    if (whole === '%') return new CelError('unexpected end of string');
    const clause = readClause(precision, letter);
    if (typeof clause === 'string') return new CelError(`could not parse formatting clause: ${clause}`);
    const written = write(clause, argument, Number(precision ?? DEFAULT_PRECISION));
    if (written instanceof CelError) return new CelError(`error during formatting: ${written.message}`);
    text += written;
    used++;
  }
  return text;
}

function refuse(clause: Clause, type: string): CelError {
  return new CelError(`${clause.refusal}, was given ${type}`);
}

function run(template: string, args: List): string | CelError {
  return interpolate(template, args, (clause, value, precision) => {
    const type = typeNameOf(value);
    return (clause.types.includes(type) ? clause.write(value, precision) : undefined) ?? refuse(clause, type);
  });
}

function checkLiterals({ at, args: [template, list] }: Call<HasType>, checked: Checked): void {
  if (template?.kind !== 'literal' || list?.kind !== 'list') return;
  const misfit = (clause: Clause, node: Typed): Typed | undefined => {
    const type = checked.typeOf(node);
    if (type !== DYN && !clause.types.includes(type.name)) return node;
    const isCollection = node.kind === 'list' || node.kind === 'map';
    return isCollection
      ? childrenOf(node)
          .map((child) => misfit(clause, child))
          .find(Boolean)
      : undefined;
  };
  let used = 0;
  let bad: Typed | undefined;
  const result = interpolate(String(template.value), childrenOf(list), (clause, node) => {
    used++;
    bad = misfit(clause, node);
    return bad ? refuse(clause, checked.typeOf(bad).name) : '';
  });
  if (result instanceof CelError) throw new Problem(result.message, bad?.at ?? at);
  if (used < list.items.length) {
    throw new Problem(`too many arguments supplied to string.format (expected ${used}, got ${list.items.length})`, at);
  }
}

export const format: Library = [method('format', [STRING, listOf(DYN)], STRING, run, { ...SCANS, checkLiterals })];
