import { BOOL, INT, opaque, STRING } from '../check/types.ts';
import { quote } from '../values/text.ts';
import { CelError, LibraryValue, NO_OVERLOAD, type Result } from '../values/value.ts';
import { type Address, formatAddress, parseAddress } from './ip-address.ts';
import { func, type Library, method, SCANS, scanCost } from './overload.ts';

class Ip extends LibraryValue {
  readonly address: Address;

  constructor(address: Address) {
    super();
    this.address = address;
  }

  get typeName(): string {
    return IP.name;
  }

  equals({ address }: Ip): boolean {
    return this.address.bits === address.bits && this.address.value === address.value;
  }

  /** The address with all but its first bits cleared. */
  masked(length: number): Ip {
    const { bits, value } = this.address;
    const shift = BigInt(bits - length);
    return new Ip({ bits, value: (value >> shift) << shift });
  }

  override toString(): string {
    return formatAddress(this.address);
  }
}

class Cidr extends LibraryValue {
  readonly ip: Ip;
  readonly length: number;

  constructor(ip: Ip, length: number) {
    super();
    this.ip = ip;
    this.length = length;
  }

  get typeName(): string {
    return CIDR.name;
  }

  equals(other: Cidr): boolean {
    return this.length === other.length && this.ip.equals(other.ip);
  }

  contains(ip: Ip): boolean {
    return ip.address.bits === this.ip.address.bits && ip.masked(this.length).equals(this.ip.masked(this.length));
  }

  override toString(): string {
    return `${this.ip}/${this.length}`;
  }
}

export const IP = opaque('net.IP', Ip);
export const CIDR = opaque('net.CIDR', Cidr);
const BAD_CIDR = 'network address parse error during conversion from string: ';

function refuseMapped({ bits, value }: Address, text: string): string | undefined {
  return bits === 128 && value >> 32n === 0xffffn
    ? `IPv4-mapped IPv6 address ${quote(text)} is not allowed`
    : undefined;
}

function parseIp(text: string): Ip | CelError {
  const address = parseAddress(text);
  if (address instanceof CelError) {
    return new CelError(`IP Address ${quote(text)} parse error during conversion from string: ${address.message}`);
  }
  const fault = address.hasZone
    ? `IP address ${quote(text)} with zone value is not allowed`
    : refuseMapped(address, text);
  return fault ? new CelError(fault) : new Ip(address);
}

function parseCidr(text: string): Cidr | CelError {
  const refuse = (why: string) => new CelError(`${BAD_CIDR}${BAD_CIDR}netip.ParsePrefix(${quote(text)}): ${why}`);
  const slash = text.lastIndexOf('/');
  if (slash < 0) return refuse("no '/'");
  const address = parseAddress(text.slice(0, slash));
  if (address instanceof CelError) return refuse(address.message);
  if (address.hasZone) return refuse('IPv6 zones cannot be present in a prefix');
  const length = text.slice(slash + 1);
  if (!/^(0|[1-9]\d{0,17})$/.test(length)) return refuse(`bad bits after slash: ${quote(length)}`);
  if (Number(length) > address.bits) return refuse('prefix length out of range');
  const fault = refuseMapped(address, text);
  return fault ? new CelError(BAD_CIDR + fault) : new Cidr(new Ip(address), Number(length));
}

function within(...ranges: string[]): (ip: Ip) => boolean {
  const cidrs = ranges.map(parseCidr);
  return (ip) => cidrs.some((cidr) => cidr instanceof Cidr && cidr.contains(ip));
}

const isUnspecified = (ip: Ip) => ip.address.value === 0n;
const isLoopback = within('127.0.0.0/8', '::1/128');
const isLinkLocalUnicast = within('169.254.0.0/16', 'fe80::/10');
const isMulticastOrBroadcast = within('224.0.0.0/4', '255.255.255.255/32', 'ff00::/8');

function isLinkLocalMulticast({ address: { bits, value } }: Ip): boolean {
  return bits === 32 ? value >> 8n === 0xe00000n : ((value >> 112n) & 0xff0fn) === 0xff02n;
}

function isGlobalUnicast(ip: Ip): boolean {
  return ![isUnspecified, isLoopback, isLinkLocalUnicast, isMulticastOrBroadcast].some((test) => test(ip));
}

function containsIp(cidr: Cidr, ip: Ip | CelError): Result {
  // The server loses the parse error here.
  return ip instanceof CelError ? NO_OVERLOAD : cidr.contains(ip);
}

function containsCidr(cidr: Cidr, other: Cidr | CelError): Result {
  return other instanceof CelError ? other : cidr.length <= other.length && cidr.contains(other.ip);
}

function isCanonical(text: string): Result {
  const ip = parseIp(text);
  return ip instanceof CelError ? ip : String(ip) === text;
}

const prefixCost = (cidr: Cidr, passes: number) => scanCost(passes * Math.ceil(cidr.length / 8));
const rangeCost = (cidr: Cidr) => prefixCost(cidr, 2) + prefixCost(cidr, 1) + 1;

export const network: Library = [
  func('ip', [STRING], IP, parseIp, SCANS),
  func('isIP', [STRING], BOOL, (text) => parseIp(text) instanceof Ip, SCANS),
  func('ip.isCanonical', [STRING], BOOL, isCanonical, { cost: (text) => scanCost(2 * text.length) }),
  func('string', [IP], STRING, (ip) => String(ip)),
  method('family', [IP], INT, ({ address }) => (address.bits === 32 ? 4 : 6)),
  ...Object.entries({ isUnspecified, isLoopback, isLinkLocalUnicast, isLinkLocalMulticast, isGlobalUnicast }).map(
    ([name, test]) => method(name, [IP], BOOL, test),
  ),

  func('cidr', [STRING], CIDR, parseCidr, SCANS),
  func('isCIDR', [STRING], BOOL, (text) => parseCidr(text) instanceof Cidr, SCANS),
  func('string', [CIDR], STRING, (cidr) => String(cidr)),
  method('ip', [CIDR], IP, ({ ip }) => ip),
  method('prefixLength', [CIDR], INT, ({ length }) => length),
  method('masked', [CIDR], CIDR, ({ ip, length }) => new Cidr(ip.masked(length), length)),
  method('containsIP', [CIDR, IP], BOOL, containsIp, { cost: (cidr) => prefixCost(cidr, 2) }),
  method('containsIP', [CIDR, STRING], BOOL, (cidr, text) => containsIp(cidr, parseIp(text)), {
    cost: (cidr, text) => prefixCost(cidr, 2) + scanCost(text.length),
  }),
  method('containsCIDR', [CIDR, CIDR], BOOL, containsCidr, { cost: rangeCost }),
  method('containsCIDR', [CIDR, STRING], BOOL, (cidr, text) => containsCidr(cidr, parseCidr(text)), {
    cost: (cidr, text) => rangeCost(cidr) + scanCost(text.length),
  }),
];
