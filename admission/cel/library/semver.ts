import { BOOL, INT, opaque, STRING } from '../check/types.ts';
import { spend } from '../limits.ts';
import { toInt } from '../values/numbers.ts';
import { quote } from '../values/text.ts';
import { CelError, LibraryValue } from '../values/value.ts';
import { comparisons, func, type Library, method, SCANS } from './overload.ts';

const NUMBERS = ['Major', 'Minor', 'Patch'];

class Semver extends LibraryValue {
  readonly numbers: readonly string[];
  readonly prerelease: readonly string[];

  constructor(numbers: readonly string[], prerelease: readonly string[]) {
    super();
    this.numbers = numbers;
    this.prerelease = prerelease;
  }

  get typeName(): string {
    return SEMVER.name;
  }

  equals(other: Semver): boolean {
    return compare(this, other) === 0;
  }
}

const SEMVER = opaque('kubernetes.Semver', Semver);

function isNumeric(part: string): boolean {
  return /^\d*$/.test(part);
}

/** Numbers by size and before words; a shorter list first. */
function compareParts(left: readonly string[], right: readonly string[]): number {
  spend(left.length);
  for (const [index, a] of left.entries()) {
    const b = right[index];
    if (b === undefined || a === b) continue;
    if (isNumeric(a) !== isNumeric(b)) return isNumeric(a) ? -1 : 1;
    return (isNumeric(a) ? BigInt(a) < BigInt(b) : a < b) ? -1 : 1;
  }
  return Math.sign(left.length - right.length);
}

function compare(a: Semver, b: Semver): number {
  const releases = Number(a.prerelease.length === 0) - Number(b.prerelease.length === 0);
  return compareParts(a.numbers, b.numbers) || releases || compareParts(a.prerelease, b.prerelease);
}

function numberFault(part: string, name: string): string | undefined {
  if (!isNumeric(part)) return `Invalid character(s) found in ${name.toLowerCase()} ${quote(part)}`;
  if (/^0./.test(part)) return `${name} must not contain leading zeroes ${quote(part)}`;
  if (part && part.length <= 20 && BigInt(part) < 2n ** 64n) return undefined;
  return `strconv.ParseUint: parsing ${quote(part)}: ${part ? 'value out of range' : 'invalid syntax'}`;
}

function wordFault(part: string, name: string): string | undefined {
  if (!part) return `${name} is empty`;
  return /^[a-z\d-]+$/i.test(part) ? undefined : `Invalid character(s) found in ${name.toLowerCase()} ${quote(part)}`;
}

function prereleaseFault(part: string): string | undefined {
  return part && isNumeric(part) ? numberFault(part, 'Numeric PreRelease version') : wordFault(part, 'Prerelease');
}

function parse(text: string): Semver | CelError {
  if (!text) return new CelError('Version string empty');
  const parts = /^([^.]*)\.([^.]*)\.([^+-]*)(?:-([^+]*))?(?:\+(.*))?$/s.exec(text);
  if (!parts) return new CelError('No Major.Minor.Patch elements found');
  const numbers = parts.slice(1, 4);
  const [prerelease = [], build = []] = parts.slice(4).map((part) => part?.split('.'));
  const fault = [
    ...numbers.map((part, index) => numberFault(part, `${NUMBERS[index]} number`)),
    ...prerelease.map(prereleaseFault),
    ...build.map((part) => wordFault(part, 'Build meta data')),
  ].find(Boolean);
  return fault ? new CelError(fault) : new Semver(numbers, prerelease);
}

/** Forgives a `v`, leading zeros and a missing minor or patch number. */
function parseLoosely(text: string): Semver | CelError {
  const parts = (/^v?([^.]*)(?:\.([^.]*)(?:\.(.*))?)?$/s.exec(text) ?? [])
    .slice(1)
    .filter((part) => part !== undefined)
    .map((part) => (part.length > 1 ? part.replace(/^0*/, '').replace(/^(?!\d)/, '0') : part));
  if (parts.length < 3 && /[+-]/.test(parts.at(-1) ?? '')) {
    return new CelError('short version cannot contain PreRelease/Build meta data');
  }
  return parse([...parts, '0', '0'].slice(0, 3).join('.'));
}

const read = (text: string, isLoose: boolean) => (isLoose ? parseLoosely(text) : parse(text));

export const semver: Library = [
  func('semver', [STRING], SEMVER, parse, SCANS),
  func('semver', [STRING, BOOL], SEMVER, read, SCANS),
  func('isSemver', [STRING], BOOL, (text) => parse(text) instanceof Semver, SCANS),
  func('isSemver', [STRING, BOOL], BOOL, (text, isLoose) => read(text, isLoose) instanceof Semver, SCANS),
  ...NUMBERS.map((name, index) =>
    method(name.toLowerCase(), [SEMVER], INT, ({ numbers }) => toInt(BigInt.asIntN(64, BigInt(numbers[index] ?? 0)))),
  ),
  ...comparisons(SEMVER, compare),
];
