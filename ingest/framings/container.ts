// What a container runtime makes of an API server that logs to stdout. A long line comes in pieces:
//   CRI      TIME stdout P first piece          Docker   {"log":"first piece","stream":"stdout","time":TIME}
//            TIME stdout F last piece                    {"log":"last piece\n","stream":"stdout","time":TIME}
import type { Context } from '../context.ts';
import { asString, at, tryParse } from '../json.ts';
import { readText } from '../read-text.ts';
import type { Sheet } from '../sheet.ts';
import type { Framing } from './framing.ts';

const CRI = /^(\d{4}-\S+) (stdout|stderr) ([PF])\S* /;
const DOCKER = /^\{"log":".*","stream":"std(?:out|err)",(?:"attrs":\{.*\},)?"time":"[^"]+"\}\r?$/;
const EVENT_START = '{"kind":"Event","apiVersion":"audit.k8s.io/';

interface Piece extends Sheet {
  readonly stream: string;
  readonly time: string | undefined;
  readonly isLast: boolean;
}

export const container: Framing = {
  name: 'container',
  matches: (head) => CRI.test(head) || (head.startsWith('{"log":"') && DOCKER.test(head.split('\n', 1)[0] ?? '')),
  cut(bytes) {
    for (let end = bytes.lastIndexOf(10); end > 0; ) {
      const start = bytes.lastIndexOf(10, end - 1) + 1;
      const piece = pieceOf(bytes.subarray(start, end));
      if (piece.stream === 'stdout' && piece.isLast) return { end: end + 1 };
      if (start > 0 && piece.text.startsWith(EVENT_START) && piece.text.endsWith('}')) return { end: start };
      end = start - 1;
    }
    return undefined;
  },
  read(bytes, context) {
    const base = context.progress.position;
    const open = new Map<string, { piece: Piece; text: string; position: number }>();
    const flush = (stream: string) => {
      const line = open.get(stream);
      if (open.delete(stream) && line) readJoined(line.piece, line.text, line.position, context);
    };
    for (let start = 0; start < bytes.length; ) {
      const end = (bytes.indexOf(10, start) + 1 || bytes.length + 1) - 1;
      const piece = pieceOf(bytes.subarray(start, end));
      // Fluent Bit writes Docker's keys too, for whole lines with no newline.
      const before = open.get(piece.stream)?.text;
      if (piece.text.startsWith(EVENT_START) && !before?.endsWith(':')) flush(piece.stream);
      const line = open.get(piece.stream) ?? { piece, text: '', position: base + start };
      line.text += piece.text;
      open.set(piece.stream, line);
      if (piece.isLast) flush(piece.stream);
      start = end + 1;
    }
    for (const stream of [...open.keys()]) flush(stream);
  },
};

function readJoined({ encoding, time }: Piece, text: string, position: number, context: Context): void {
  if (context.depth === 0) context.progress.position = position;
  readText({ text, encoding }, { ...context, stamp: time ?? context.stamp, depth: context.depth + 1 });
}

function pieceOf(bytes: Buffer): Piece {
  const line = bytes.toString('latin1', 0, bytes.length - Number(bytes.at(-1) === 13));
  const [prefix, time, stream = '', tag] = CRI.exec(line) ?? [];
  // CRI cuts between any two bytes, so its pieces are joined before they are decoded.
  if (prefix) return { text: line.slice(prefix.length), encoding: 'latin1', stream, time, isLast: tag === 'F' };
  const record = tryParse(bytes.toString());
  const text = asString(at(record, 'log'));
  if (text === undefined) return { text: line, encoding: 'latin1', stream: '', time, isLast: true };
  const [from = '', loggedAt] = [at(record, 'stream'), at(record, 'time')].map(asString);
  return { text, encoding: 'utf8', stream: from, time: loggedAt, isLast: text.endsWith('\n') };
}
