import { isAscii } from 'node:buffer';
import { InputError } from '../kube/input-error.ts';
import { holdsPod } from '../kube/pod.ts';
import { detach, remembering, rememberingLong, sharedName } from '../kube/remember.ts';
import type { Micros, Operation, Target, UserInfo } from '../kube/types.ts';
import { asList, asObject, asString, at, tryParse } from './json.ts';
import { endOfValue, searchFor } from './json-text.ts';
import { ANNOTATIONS_AT, findTail, type Head, RECEIVED_AT, readHead, STAGE_AT, timeAt } from './line.ts';
import { namespaceOf, targetOf } from './targets.ts';
import type { Request } from './types.ts';

type Bodies = Record<'requestObject' | 'responseObject' | 'oldObject', string | undefined>;

/** A body this short is not walked for its end. A longer one could be nested deeply enough to overflow a stack. */
const UNCHECKED_BYTES = 12 * 1024;
const findResponse = searchFor(',"response', 'Object":{');
const findFields = searchFor('"fields', 'V1":');
const NON_ASCII = /[\x80-\xff]/;

/** Parses JSON whose characters stand for bytes. The result shares no memory with the line, so it may be kept. */
const parse = (json: string) => JSON.parse(NON_ASCII.test(json) ? Buffer.from(json, 'latin1').toString() : json);
const parseString = (chars: string): string => parse(`"${chars}"`);
const PLAIN_USERNAME = /^\{"username":"([ !#-[\]-~]*)"/;

// Requests that are alike share these objects.
const userOf = remembering(10_000, (json: string): UserInfo => ({ username: '', ...parse(json) }));
const annotationsOf = rememberingLong(
  500,
  (json: string) => Object.freeze(asObject(tryParse(json)) ?? {}) as Request['annotations'],
);

const successOf = remembering(100, (code: number) => ({ code, message: undefined, reason: undefined }));

const usernameOf = (json: string): string => {
  const name = PLAIN_USERNAME.exec(json)?.[1];
  return name === undefined ? userOf(json).username : sharedName(name);
};

/** Decodes a line of history. No body is parsed, and most other fields only when they are asked for. */
export function decodeRequest(line: Buffer, indexed?: Indexed): Request {
  return new LineRequest(line, indexed);
}

/** What a block's index already says of the line. Its strings are shared, and so quick as map keys. */
interface Indexed {
  readonly target: Target;
  readonly namespace: string;
}

class LineRequest implements Request {
  readonly operation: Operation;
  readonly group: string;
  readonly version: string;
  readonly resource: string;
  readonly subresource: string;

  readonly time: Micros;
  readonly receivedAt: Micros;
  readonly verb: string;
  readonly namespace: string;
  readonly name: string;
  readonly #line: Buffer;
  readonly #text: string;
  readonly #head: Head;
  readonly #tail: number;
  readonly #isAscii: boolean;
  #id: string | undefined;
  #user: UserInfo | undefined;
  #username: string | undefined;
  #status: Request['status'];
  #dryRun: boolean | undefined;
  #annotations: Request['annotations'] | undefined;
  #bodies: Bodies | undefined;

  constructor(line: Buffer, indexed: Indexed | undefined) {
    const text = line.toString('latin1');
    const head = readHead(text, 0);
    const info = head && !indexed ? targetOf(head) : undefined;
    const target = indexed?.target ?? info?.target;
    const tail = head ? findTail(text, head.end, text.length) : -1;
    if (!head || !target || tail < 0)
      throw new InputError('a log changed while it was being read, or the history is damaged');
    this.#line = line;
    this.#text = text;
    this.#head = head;
    this.#tail = tail;
    this.operation = target.operation;
    this.group = target.group;
    this.version = target.version;
    this.resource = target.resource;
    this.subresource = target.subresource;
    this.#isAscii = isAscii(line);
    this.receivedAt = timeAt(text, tail + RECEIVED_AT);
    this.time = this.operation === 'CONNECT' ? this.receivedAt : timeAt(text, tail + STAGE_AT);
    this.verb = detach(head.verb);
    this.namespace = info ? detach(namespaceOf(head, info)) : (indexed?.namespace ?? '');
    this.name = head.verb === 'deletecollection' ? '' : detach(head.name);
  }

  get id(): string {
    this.#id ??= detach(this.#head.id);
    return this.#id;
  }

  get uri(): string {
    return parseString(this.#head.uri);
  }

  get userAgent(): string {
    return parseString(this.#head.userAgent);
  }

  get user(): UserInfo {
    this.#user ??= userOf(this.#head.impersonatedUser ?? this.#head.user);
    return this.#user;
  }

  get username(): string {
    this.#username ??= usernameOf(this.#head.impersonatedUser ?? this.#head.user);
    return this.#username;
  }

  get impersonator(): string | undefined {
    return this.#head.impersonatedUser && usernameOf(this.#head.user);
  }

  get status(): Request['status'] {
    const { code } = this.#head;
    if (code) this.#status ??= code < 400 ? successOf(code) : this.#failure();
    return this.#status;
  }

  get annotations(): Request['annotations'] {
    this.#annotations ??= annotationsOf(this.#decoded(this.#tail + ANNOTATIONS_AT, this.#text.length - 1));
    return this.#annotations;
  }

  get dryRun(): boolean {
    this.#dryRun ??= this.#isDryRun();
    return this.#dryRun;
  }

  requestJson(): string | undefined {
    return this.#findBodies().requestObject;
  }

  responseJson(): string | undefined {
    return this.#findBodies().responseObject;
  }

  oldJson(): string | undefined {
    return this.#findBodies().oldObject;
  }

  #failure(): Request['status'] {
    const { code, message, reason } = this.#head;
    // Older servers leave the message out of `responseStatus`, but it is in the Status that they answered with.
    const said = message ? parseString(message) : asString(at(tryParse(this.responseJson() ?? ''), 'message'));
    return { code, message: said, reason: reason && parseString(reason) };
  }

  #isDryRun(): boolean {
    if (this.operation === 'CONNECT') return false;
    const options = this.operation === 'DELETE' || this.subresource === 'eviction' ? this.requestJson() : undefined;
    if (options?.includes('"dryRun"')) {
      const body = tryParse(options);
      if (asList(at(body, 'dryRun') ?? at(body, 'deleteOptions', 'dryRun'))?.length) return true;
    }
    // The server does not look at the URL of a delete that has a body.
    if (options && this.operation === 'DELETE' && this.#head.code) return false;
    return /dryRun|%/.test(this.#head.uri) && new URLSearchParams(this.uri.replace(/^[^?]*/, '')).has('dryRun');
  }

  #decoded(start: number, end: number): string {
    return this.#isAscii ? this.#text.slice(start, end) : this.#line.toString('utf8', start, end);
  }

  /** The server logs a new pod or workload as it decoded it, so only in managed fields can a user give a key an object. */
  #endOfTypedBody(start: number): number {
    const isTyped = this.verb === 'create' && !this.subresource && holdsPod(this);
    if (!isTyped || !this.#text.startsWith('{"kind":"', start)) return -1;
    const end = findResponse(this.#text, start);
    return end >= 0 && findFields(this.#text.slice(start, end)) < 0 ? end : -1;
  }

  /** Goes by brackets, since a custom resource can have a key named `responseObject` too. */
  #findBodies(): Bodies {
    if (this.#bodies) return this.#bodies;
    const text = this.#text;
    const bodies: Bodies = { requestObject: undefined, responseObject: undefined, oldObject: undefined };
    for (let position = this.#head.end; position > 0 && position < this.#tail; ) {
      const start = text.indexOf('":', position) + 2;
      const key = text.slice(position + 2, start - 2);
      const isLast = key === 'responseObject' && bodies.requestObject !== undefined && this.#head.code !== 0;
      const guess = isLast ? this.#tail : key === 'requestObject' ? this.#endOfTypedBody(start) : -1;
      position = guess >= 0 && guess - start < UNCHECKED_BYTES ? guess : endOfValue(text, start);
      // Otherwise it is `null`, or a placeholder such as AKS's "skipped-too-big-size-object".
      const isStructured = text[start] === '{' || text[start] === '[';
      const json = isStructured && position > 0 && position <= this.#tail ? this.#decoded(start, position) : undefined;
      if (key === 'requestObject') bodies.requestObject = json;
      else if (key === 'responseObject') bodies.responseObject = json;
      else if (key === 'oldObject') bodies.oldObject = json;
    }
    this.#bodies = bodies;
    return bodies;
  }
}
