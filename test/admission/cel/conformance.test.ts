import { describe, expect, test } from 'vitest';
import { check } from '../../../admission/cel/check/checker.ts';
import { declare } from '../../../admission/cel/check/declarations.ts';
import { DYN, fullName } from '../../../admission/cel/check/types.ts';
import { Problem } from '../../../admission/cel/compile-error.ts';
import { Activation } from '../../../admission/cel/run/activation.ts';
import { compile } from '../../../admission/cel/run/compiler.ts';
import { parse } from '../../../admission/cel/syntax/parser.ts';
import { BuiltMap, entriesOf, isMap } from '../../../admission/cel/values/maps.ts';
import { amountOf, toDouble, toInt, Uint } from '../../../admission/cel/values/numbers.ts';
import { Bytes, CelError, TypeValue, typeNameOf } from '../../../admission/cel/values/value.ts';
import { CASES, EXCLUSIONS } from './conformance-cases.ts';

const READERS = {
  nullValue: () => null,
  boolValue: (value) => value,
  stringValue: (value) => value,
  int64Value: (value) => toInt(BigInt(value)),
  uint64Value: (value) => new Uint(BigInt(value)),
  doubleValue: (value) => toDouble(Number(value)),
  bytesValue: (value) => new Bytes(Buffer.from(value, 'base64')),
  typeValue: (name) => new TypeValue(name),
  listValue: ({ values = [] }) => values.map(fromProto),
  mapValue({ entries = [] }) {
    const map = new BuiltMap();
    for (const { key, value } of entries) map.set(fromProto(key), fromProto(value));
    return map;
  },
};

function fromProto(message) {
  const [[kind, value]] = Object.entries(message);
  return READERS[kind](value);
}

/** Unlike CEL's own equality, this tells 1 from 1.0, and takes NaN for itself. */
function spell(value) {
  if (value instanceof CelError) return `error: ${value.message}`;
  if (Array.isArray(value)) return `[${value.map(spell)}]`;
  if (isMap(value)) return `{${entriesOf(value).map(spell).sort()}}`;
  return `${typeNameOf(value)} ${value instanceof Bytes ? value.value.toString('hex') : (amountOf(value) ?? value)}`;
}

/** The product's stages, less Kubernetes' own rules for literals: many cases mix types in a list. */
function evaluate({ expr, bindings = {}, checkOnly }) {
  const declarations = declare((name) => (Object.hasOwn(bindings, name) ? DYN : undefined));
  try {
    const checked = check(parse(expr), declarations);
    if (checkOnly) return fullName(checked.typeOf(checked.root));
    const run = compile(checked, (name) => () => fromProto(bindings[name].value));
    return run(new Activation({}));
  } catch (thrown) {
    if (thrown instanceof Problem) return new CelError(thrown.message);
    throw thrown;
  }
}

function typeName({ primitive, listType, abstractType }) {
  if (listType) return `list(${typeName(listType.elemType)})`;
  if (abstractType) return `${abstractType.name}(${abstractType.parameterTypes.map(typeName).join(', ')})`;
  return primitive?.toLowerCase().replace('64', '') ?? 'dyn';
}

function expectedOf({ checkOnly, value, typedResult }) {
  return checkOnly ? typeName(typedResult.deducedType) : fromProto(value ?? typedResult?.result ?? { boolValue: true });
}

function failureOf(original) {
  const actual = spell(evaluate(original));
  if (original.evalError) return actual.startsWith('error') ? undefined : `${actual}, not an error`;
  const expected = spell(expectedOf(original));
  return actual === expected ? undefined : `${actual}, not ${expected}`;
}

const included = CASES.filter(({ exclusion }) => !exclusion);

describe('CEL conformance', () => {
  test.each([...new Set(included.map(({ file }) => file))])('%s', (name) => {
    const failures = included
      .filter(({ file }) => file === name)
      .flatMap(({ id, original }) =>
        [failureOf(original) ?? []].flat().map((why) => `${id}: ${original.expr}: ${why}`),
      );
    expect(failures).toEqual([]);
  });

  test('no exclusion is idle, and none grows unnoticed', () => {
    const count = (exclusion) => CASES.filter((each) => each.exclusion === exclusion).length;
    expect(EXCLUSIONS.map((exclusion) => [exclusion.reason, count(exclusion)])).toEqual(
      EXCLUSIONS.map(({ reason, cases }) => [reason, cases]),
    );
  });
});
