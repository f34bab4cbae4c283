import type { Micros } from '../kube/types.ts';
import { joinBytes } from './buffers.ts';
import type { Chunk, Part } from './chunk.ts';
import type { Framing } from './framings/framing.ts';
import { framingOf } from './framings/index.ts';
import { endOfLine, lines } from './framings/lines.ts';
import { inflateStream, isGzip } from './gzip.ts';
import { CHUNK_BYTES, MAX_EVENT_BYTES } from './limits.ts';
import { isUtf16 } from './read-bytes.ts';
import { Reason } from './reasons.ts';
import { lastTimeIn } from './timestamps.ts';

/** Firehose can compress what CloudWatch has compressed already. */
const MAX_GZIP_LAYERS = 2;

/** Cuts a stream of any shape into chunks that can each be read alone, holding little more than one of them. */
export async function* splitStream(
  input: AsyncIterable<Buffer>,
  place: string,
  fileTime: Micros,
  chunkBytes = CHUNK_BYTES,
): AsyncGenerator<Chunk> {
  let time = fileTime;
  let inputBytes = 0;
  let fault: Part['fault'];
  let framing: Framing | undefined;
  let pending: Buffer[] = [];
  let size = 0;
  let wanted = chunkBytes;
  let offset = 0;
  let isInsideHugeLine = false;

  async function* counted() {
    for await (const piece of input) {
      inputBytes += piece.length;
      yield piece;
    }
  }
  const chunkOf = (bytes: Buffer, fault?: Part['fault']): Chunk => {
    const parts = [{ length: bytes.length, place, offset, time, framing: framing?.name, fault }];
    const chunk = { kind: 'bytes', bytes, parts, size: bytes.length, inputBytes } as const;
    inputBytes = 0;
    return chunk;
  };

  for await (let piece of toUtf8(counted(), () => (fault = Reason.gzip))) {
    if (isInsideHugeLine) {
      const end = endOfLine(piece, 0);
      isInsideHugeLine = end === piece.length;
      offset += end;
      piece = piece.subarray(end);
    }
    pending.push(piece);
    size += piece.length;
    if (size < wanted) continue;

    const bytes = joinBytes(pending);
    framing ??= framingOf(bytes);
    time = lastTimeIn(bytes) ?? time;
    let cut = framing.cut(bytes);
    if (!cut && size > MAX_EVENT_BYTES) {
      cut = lines.cut(bytes);
      isInsideHugeLine = !cut;
      cut ??= { end: size };
    }
    if (!cut) {
      pending = [bytes];
      wanted = Math.min(2 * size, MAX_EVENT_BYTES + 1);
      continue;
    }
    const { end, resume = end, close, reopen = '' } = cut;
    const rest = joinBytes([Buffer.from(reopen, 'latin1'), bytes.subarray(resume)]);
    yield chunkOf(close ? joinBytes([bytes.subarray(0, end), Buffer.from(close)]) : bytes.subarray(0, end));
    offset += resume - reopen.length;
    pending = [rest];
    size = rest.length;
    wanted = chunkBytes;
  }
  yield chunkOf(joinBytes(pending), fault);
}

async function* toUtf8(input: AsyncGenerator<Buffer>, onDamage: () => void, layers = 0): AsyncGenerator<Buffer> {
  let head: Buffer = Buffer.alloc(0);
  while (head.length < 2) {
    const { done, value } = await input.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* whole() {
    yield head;
    yield* input;
  }
  if (isGzip(head) && layers < MAX_GZIP_LAYERS) yield* toUtf8(inflateStream(whole(), onDamage), onDamage, layers + 1);
  else if (!isUtf16(head)) yield* whole();
  else {
    const decoder = new TextDecoder('utf-16le');
    for await (const piece of whole()) yield Buffer.from(decoder.decode(piece, { stream: true }));
  }
}
