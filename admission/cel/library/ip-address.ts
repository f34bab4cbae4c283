// IP addresses as Go's net/netip reads and writes them, with its messages.
import { quote } from '../values/text.ts';
import { CelError } from '../values/value.ts';

export interface Address {
  readonly bits: 32 | 128;
  readonly value: bigint;
  readonly hasZone?: boolean;
}

/** What is wrong, and the rest of the text from there. */
type Fault = { readonly fault: string; readonly at?: string };

export function parseAddress(text: string): Address | CelError {
  const parsed = parseEither(text);
  if (!('fault' in parsed)) return parsed;
  return new CelError(`ParseAddr(${quote(text)}): ${parsed.fault}${parsed.at ? ` (at ${quote(parsed.at)})` : ''}`);
}

function parseEither(text: string): Address | Fault {
  const mark = /[.:%]/.exec(text)?.[0];
  if (mark === '.') return parseV4(text);
  if (mark === ':') return parseV6(text);
  return { fault: mark ? 'missing IPv6 address' : 'unable to parse IP' };
}

function parseV4(text: string): Address | Fault {
  let value = 0n;
  let rest = text;
  for (let octets = 1; ; octets++) {
    const digits = /^\d*/.exec(rest)?.[0] ?? '';
    if (/^0\d/.test(digits)) return { fault: 'IPv4 field has octet with leading zero' };
    if (Number(digits) > 255) return { fault: 'IPv4 field has value >255' };
    value = (value << 8n) | BigInt(digits);
    rest = rest.slice(digits.length);
    if (!rest) return octets < 4 ? { fault: 'IPv4 address too short' } : { bits: 32, value };
    if (!rest.startsWith('.')) return { fault: 'unexpected character', at: rest };
    if (!digits || rest === '.') return { fault: 'IPv4 field must have at least one digit', at: rest };
    if (octets === 4) return { fault: 'IPv4 address too long' };
    rest = rest.slice(1);
  }
}

function parseV6(text: string): Address | Fault {
  const [address = '', zone] = text.split(/%(.*)/s);
  if (zone === '') return { fault: 'zone must be a non-empty string' };
  const groups: bigint[] = [];
  let gap = address.startsWith('::') ? 0 : -1;
  let rest = gap === 0 ? address.slice(2) : address;
  while (rest && groups.length < 8) {
    const digits = /^[\da-f]*/i.exec(rest)?.[0] ?? '';
    if (digits.length > 4) return { fault: 'each group must have 4 or less digits', at: rest };
    if (!digits) return { fault: 'each colon-separated field must have at least one digit', at: rest };
    if (rest[digits.length] === '.') {
      const tail = parseEmbeddedV4(rest, groups.length, gap);
      if ('fault' in tail) return tail;
      groups.push(tail.value >> 16n, tail.value & 0xffffn);
      rest = '';
      break;
    }
    groups.push(BigInt(`0x${digits}`));
    rest = rest.slice(digits.length);
    if (rest && !rest.startsWith(':')) return { fault: 'unexpected character, want colon', at: rest };
    if (rest === ':') return { fault: 'colon must be followed by more characters', at: rest };
    rest = rest.slice(1);
    if (!rest.startsWith(':')) continue;
    if (gap >= 0) return { fault: 'multiple :: in address', at: rest };
    gap = groups.length;
    rest = rest.slice(1);
  }
  if (rest) return { fault: 'trailing garbage after address', at: rest };
  if (groups.length < 8 && gap < 0) return { fault: 'address string too short' };
  if (groups.length === 8 && gap >= 0) return { fault: 'the :: must expand to at least one field of zeros' };
  groups.splice(gap, 0, ...Array<bigint>(8 - groups.length).fill(0n));
  return { bits: 128, value: groups.reduce((all, group) => (all << 16n) | group), hasZone: zone !== undefined };
}

function parseEmbeddedV4(at: string, groups: number, gap: number): Address | Fault {
  if (gap < 0 && groups !== 6) {
    return { fault: 'embedded IPv4 address must replace the final 2 fields of the address', at };
  }
  return groups > 6
    ? { fault: 'too many hex fields to fit an embedded IPv4 at the end of the address', at }
    : parseV4(at);
}

export function formatAddress({ bits, value }: Address): string {
  if (bits === 32) return [24n, 16n, 8n, 0n].map((shift) => (value >> shift) & 255n).join('.');
  const groups = Array.from({ length: 8 }, (_, at) => ((value >> BigInt(112 - 16 * at)) & 0xffffn).toString(16));
  const text = `:${groups.join(':')}:`;
  const [longest] = (text.match(/(:0){2,}:/g) ?? []).toSorted((a, b) => b.length - a.length);
  return (longest ? text.replace(longest, '::') : text).replace(/^:(?!:)|(?<!:):$/g, '');
}
