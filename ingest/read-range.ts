import { readAt, reusableBuffer } from './buffers.ts';
import type { FileRange } from './chunk.ts';
import type { Context } from './context.ts';
import { endOfLine, lines } from './framings/lines.ts';
import { MAX_EVENT_BYTES } from './limits.ts';
import { lastTimeIn } from './timestamps.ts';

/** Small enough to be still in the processor's cache when it is decoded. */
const PIECE_BYTES = 128 * 1024;
/** How far to look for a time, on either side of a range's end. */
const MARGIN_BYTES = 32 * 1024;

const scratch = reusableBuffer();

/** Reads the lines that start within a range of a plain file. */
export function readRange(fd: number, range: FileRange, context: Context): void {
  for (let from = startOfFirstLine(fd, range); from < range.end; ) {
    const piece = wholeLinesAt(fd, from);
    if (piece.length === 0) return;
    const own = piece.subarray(0, endOfLine(piece, range.end - from - 1) + 1);
    context.progress.position = from;
    lines.read(own, context, true);
    from += own.length;
  }
}

/** For the events of a range that have no time of their own. */
export const timeOfRange = (fd: number, { end, time }: FileRange) =>
  lastTimeIn(readAt(fd, scratch(2 * MARGIN_BYTES), Math.max(0, end - MARGIN_BYTES))) ?? time;

function startOfFirstLine(fd: number, { start, end }: FileRange): number {
  if (start === 0) return 0;
  for (let from = start - 1; from < end; from += MARGIN_BYTES) {
    const lineEnd = endOfLine(readAt(fd, scratch(MARGIN_BYTES), from), 0);
    if (lineEnd < MARGIN_BYTES) return from + lineEnd + 1;
  }
  return end;
}

/** At least one. One that is too long comes cut off just past the limit. */
function wholeLinesAt(fd: number, from: number): Buffer {
  for (let size = PIECE_BYTES; ; size = Math.min(4 * size, MAX_EVENT_BYTES + PIECE_BYTES)) {
    const bytes = readAt(fd, scratch(size), from);
    const cut = bytes.length < size ? { end: bytes.length } : lines.cut(bytes);
    if (cut || size > MAX_EVENT_BYTES) return bytes.subarray(0, cut?.end);
  }
}
