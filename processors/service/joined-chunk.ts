import { joinBytes } from '../../ingest/buffers.ts';
import type { Chunk, Part } from '../../ingest/chunk.ts';
import { lines } from '../../ingest/framings/lines.ts';
import { LINE_START } from '../../ingest/line.ts';
import type { Message } from '../../ingest/sources.ts';

/** The place of messages that were joined. Whatever is unreadable there must be read again alone, to learn its own. */
export const JOINED = 'joined messages';

const START = Buffer.from(LINE_START);
const NEWLINE = Buffer.from('\n');

function isNative({ value }: Message): boolean {
  for (let at = 0; at < START.length; at++) if (value[at] !== START[at]) return false;
  return true;
}

/** Most topics have one of the API server's own lines in each message. Read as one text, they cost half as much. */
export function joinedChunk(messages: readonly Message[]): Chunk {
  const pieces: Uint8Array[] = [];
  const parts: Part[] = [];
  let run: { length: number; place: string; cluster?: string; framing: string } | undefined;
  for (const message of messages) {
    const { value, cluster } = message;
    pieces.push(value);
    if (isNative(message)) {
      if (!run || run.cluster !== cluster) {
        run = { length: 0, place: JOINED, cluster, framing: lines.name };
        parts.push(run);
      }
      pieces.push(NEWLINE);
      run.length += value.length + 1;
    } else {
      run = undefined;
      parts.push({ length: value.length, place: message.place, cluster, time: message.time });
    }
  }
  const bytes = joinBytes(pieces);
  return { kind: 'bytes', bytes, parts, size: bytes.length, inputBytes: bytes.length };
}
