// URLs as Go's net/url reads them. The WHATWG parser behind `new URL` accepts, refuses and rewrites different ones.
import { BOOL, listOf, mapOf, opaque, STRING } from '../check/types.ts';
import { spend } from '../limits.ts';
import { BuiltMap } from '../values/maps.ts';
import { quote } from '../values/text.ts';
import { CelError, LibraryValue } from '../values/value.ts';
import { parseAddress } from './ip-address.ts';
import { func, type Library, method, SCANS } from './overload.ts';

const BAD_ESCAPE = /%(?![\da-f]{2}).{0,2}/is;
const PARTS = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)(?:\?(.*))?$/is;

interface Parts {
  readonly scheme: string;
  readonly host: string;
  /** Still escaped, like the query. */
  readonly path: string;
  readonly query: string;
}

class Url extends LibraryValue {
  readonly parts: Parts;
  /** The text as Go would write it back. */
  readonly #text: string;

  constructor(parts: Parts, text: string) {
    super();
    this.parts = parts;
    this.#text = parts.scheme + text.slice(parts.scheme.length).replace(/#$/, '');
  }

  get typeName(): string {
    return URL_TYPE.name;
  }

  equals(other: Url): boolean {
    return this.#text === other.#text;
  }
}

const URL_TYPE = opaque('kubernetes.URL', Url);

function escapeFault(text: string): string | undefined {
  const bad = BAD_ESCAPE.exec(text)?.[0];
  return bad && `invalid URL escape ${quote(bad)}`;
}

function hostFault(host: string): string | undefined {
  const isBracketed = host.startsWith('[');
  const end = isBracketed ? host.lastIndexOf(']') + 1 : host.lastIndexOf(':');
  if (isBracketed && end === 0) return "missing ']' in host";
  const port = end < 0 ? '' : host.slice(end);
  if (!/^(:\d*)?$/.test(port)) return `invalid port ${quote(port)} after host`;
  const bad = /%(?!25|[89a-f][\da-f]).{0,2}|[ #/?@\\^`{|}]/is.exec(host)?.[0];
  if (bad)
    return bad.startsWith('%') ? `invalid URL escape ${quote(bad)}` : `invalid character ${quote(bad)} in host name`;
  if (!isBracketed) return undefined;
  const address = parseAddress(decode(host.slice(1, end - 1)));
  if (address instanceof CelError) return `invalid host: ${address.message}`;
  return address.bits === 32 ? 'invalid IP-literal' : undefined;
}

function userFault(user: string): string | undefined {
  return /^[\w\-.:~!$&'()*+,;=%@]*$/.test(user)
    ? user.split(/:(.*)/).map(escapeFault).find(Boolean)
    : 'net/url: invalid userinfo';
}

/** The parts, or the fault. A request's URL is absolute or starts with a slash, and has no fragment. */
function split(text: string, isRequest: boolean): Parts | string {
  if (/[^ -~\x80-\uffff]/.test(text)) return 'net/url: invalid control character in URL';
  if (text === '' && isRequest) return 'empty url';
  if (text.startsWith(':')) return 'missing protocol scheme';
  const [, written = '', rest = '', query = ''] = PARTS.exec(text) ?? [];
  const scheme = written.toLowerCase();
  if (text !== '*' && !rest.startsWith('/'))
    return scheme ? { scheme, host: '', path: '', query } : 'invalid URI for request';
  const hasAuthority = rest.startsWith('//') && (scheme !== '' || !(isRequest || rest.startsWith('///')));
  const [, authority = '', path = rest] = (hasAuthority && /^\/\/([^/]*)(.*)$/s.exec(rest)) || [];
  const at = authority.lastIndexOf('@');
  const host = authority.slice(at + 1);
  const fault = hostFault(host) ?? userFault(authority.slice(0, Math.max(at, 0))) ?? escapeFault(path);
  return fault ?? { scheme, host: decode(host), path, query };
}

/** Go's message when the text is no URL for a request. */
export function requestUrlFault(text: string): string | undefined {
  const parts = split(text, true);
  return typeof parts === 'string' ? `parse ${quote(text)}: ${parts}` : undefined;
}

function parse(text: string): Url | CelError {
  const refuse = (why: string) => new CelError(`URL parse error during conversion from string: ${why}`);
  const fault = requestUrlFault(text);
  if (fault) return refuse(fault);
  const [address = '', fragment = ''] = text.split(/#(.*)/s);
  const parts = split(address, false);
  if (typeof parts === 'string') return refuse(`parse ${quote(address)}: ${parts}`);
  const badFragment = escapeFault(fragment);
  return badFragment ? refuse(`parse ${quote(text)}: ${badFragment}`) : new Url(parts, text);
}

/** One character for each byte. */
function decodeBytes(text: string): string {
  spend(text.length);
  const bytes = Buffer.from(text).toString('latin1');
  return bytes.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function decode(text: string): string {
  return Buffer.from(decodeBytes(text), 'latin1').toString();
}

function escapedPath(path: string): string {
  if (/^[\w\-.~$&+,/:;=@!'()*[\]%]*$/.test(path)) return path;
  const encode = (byte: string) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return decodeBytes(path).replace(/[^\w\-.~$&+,/:;=@]/g, encode);
}

function parseQuery(query: string): BuiltMap {
  const values = new Map<string, string[]>();
  for (const pair of query.split('&')) {
    const [key = '', value = ''] = pair.replaceAll('+', ' ').split(/=(.*)/s);
    if (!pair || pair.includes(';') || escapeFault(key) || escapeFault(value)) continue;
    const list = values.get(decode(key)) ?? [];
    list.push(decode(value));
    values.set(decode(key), list);
  }
  const map = new BuiltMap();
  for (const [key, list] of values) map.set(key, list);
  return map;
}

export const url: Library = [
  func('url', [STRING], URL_TYPE, parse, SCANS),
  func('isURL', [STRING], BOOL, (text) => !requestUrlFault(text)),
  method('getScheme', [URL_TYPE], STRING, ({ parts }) => parts.scheme),
  method('getHost', [URL_TYPE], STRING, ({ parts }) => parts.host),
  method('getHostname', [URL_TYPE], STRING, ({ parts }) =>
    parts.host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/s, '$1'),
  ),
  method('getPort', [URL_TYPE], STRING, ({ parts }) => /:(\d*)$/.exec(parts.host)?.[1] ?? ''),
  method('getEscapedPath', [URL_TYPE], STRING, ({ parts }) => escapedPath(parts.path)),
  method('getQuery', [URL_TYPE], mapOf(STRING, listOf(STRING)), ({ parts }) => parseQuery(parts.query)),
];
