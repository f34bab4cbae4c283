import { readWindows, WINDOW_BYTES } from '../read-text.ts';
import type { Framing } from './framing.ts';

/** A record a line. Zeros end a line too: logrotate can leave gigabytes of them. */
export const lines: Framing = {
  name: 'lines',
  matches: () => true,
  cut(bytes) {
    const afterNewline = bytes.lastIndexOf(10) + 1;
    const end = afterNewline + bytes.subarray(afterNewline).lastIndexOf(0) + 1;
    return end > 0 ? { end } : undefined;
  },
  read: (bytes, context, inFile) => readWindows(bytes, context, WINDOW_BYTES, inFile),
};

/** Where the line that holds `from` ends, or else where the bytes do. */
export function endOfLine(bytes: Buffer, from: number): number {
  const newline = (bytes.indexOf(10, from) + 1 || bytes.length + 1) - 1;
  const zero = bytes.subarray(from, newline).indexOf(0);
  return zero < 0 ? newline : from + zero;
}
