import { type NameKind, validateName, validateQualifiedName } from '../../../kube/names.ts';
import { listOf, opaque, optionalOf, STRING } from '../check/types.ts';
import { Optional } from '../values/optional.ts';
import { Timestamp } from '../values/time.ts';
import { LibraryValue } from '../values/value.ts';
import { func, type Library, method, regexCost } from './overload.ts';
import { requestUrlFault } from './url.ts';

const UUID = /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i;
const TIME = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/;

type Validate = (text: string) => string[];

class NamedFormat extends LibraryValue {
  /** The length of pattern that the server charges for. */
  readonly weight: number;
  readonly validate: Validate;

  constructor(weight: number, validate: Validate) {
    super();
    this.weight = weight;
    this.validate = validate;
  }

  get typeName(): string {
    return FORMAT.name;
  }

  equals(other: NamedFormat): boolean {
    return this === other;
  }
}

const FORMAT = opaque('kubernetes.NamedFormat', NamedFormat);

function name(kind: NameKind): Validate {
  return (text) => validateName(kind, text);
}

/** A `generateName` may end in a dash. The server drops the character before the dash too. */
function prefix(kind: NameKind): Validate {
  return (text) => validateName(kind, text.replace(/.-$/s, 'a'));
}

function unless(isValid: (text: string) => boolean, complaint: string): Validate {
  return (text) => (isValid(text) ? [] : [complaint]);
}

function isUuid(text: string): boolean {
  return UUID.test(text);
}

function isDate(text: string): boolean {
  return Timestamp.parse(`${text}T00:00:00Z`) !== undefined;
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t');
  return isDate(date) && TIME.test(time);
}

function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text);
}

const FORMATS = new Map([
  ['dns1123Label', new NamedFormat(30, name('dns1123Label'))],
  ['dns1123Subdomain', new NamedFormat(60, name('dns1123Subdomain'))],
  ['dns1035Label', new NamedFormat(30, name('dns1035Label'))],
  ['dns1123LabelPrefix', new NamedFormat(30, prefix('dns1123Label'))],
  ['dns1123SubdomainPrefix', new NamedFormat(60, prefix('dns1123Subdomain'))],
  ['dns1035LabelPrefix', new NamedFormat(30, prefix('dns1035Label'))],
  ['qualifiedName', new NamedFormat(60, validateQualifiedName)],
  ['labelValue', new NamedFormat(40, name('labelValue'))],
  ['uri', new NamedFormat(1103, (text) => [requestUrlFault(text) ?? []].flat())],
  ['uuid', new NamedFormat(70, unless(isUuid, 'does not match the UUID format'))],
  ['byte', new NamedFormat(84, unless(isBase64, 'invalid base64'))],
  ['date', new NamedFormat(71, unless(isDate, 'invalid date'))],
  ['datetime', new NamedFormat(71, unless(isDateTime, 'invalid datetime'))],
]);

function validate(format: NamedFormat, text: string): Optional {
  const complaints = format.validate(text);
  return Optional.of(complaints.length > 0 ? complaints : undefined);
}

export const namedFormats: Library = [
  ...[...FORMATS].map(([key, format]) => func(`format.${key}`, [], FORMAT, () => format)),
  func('format.named', [STRING], optionalOf(FORMAT), (key) => Optional.of(FORMATS.get(key))),
  method('validate', [FORMAT, STRING], optionalOf(listOf(STRING)), validate, {
    cost: ({ weight }, text) => regexCost(text, weight),
  }),
];
