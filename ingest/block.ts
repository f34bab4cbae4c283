// A block as it is stored. Numbers are little-endian, and each column has one entry a write.
//
//   index    u32 count, u32 format (1)
//            f64 times; u32 identities, namespaceAt, targetAt, offsets, lengths; u8 outcomes, noise
//            UTF-8 JSON: [namespaces, targets], a target being [operation, group, version, resource, subresource]
//   payload  two brotli streams, `lines` and `noise`, of lines (see line.ts) that each end in a newline. A stream with
//            no lines is empty. An offset counts from the start of the line's own stream, or from `start` in a file.
import { brotliDecompressSync } from 'node:zlib';
import { InputError } from '../kube/input-error.ts';
import { sharedName } from '../kube/remember.ts';
import type { Operation, Target } from '../kube/types.ts';
import { type Allocate, asBuffer, readAt } from './buffers.ts';
import { withFile } from './files.ts';
import { intern } from './targets.ts';
import type { Block, BlockIndex, Payload } from './types.ts';

const FORMAT = 1;
const HEADER_BYTES = 8;
const ROW_BYTES = 30;

/** Reading through a gap of this size costs about as much as another system call. */
const GAP_WORTH_READING = 4096;

export interface IndexRow {
  readonly time: number;
  readonly identity: number;
  readonly outcome: number;
  readonly noise: number;
  readonly namespaceAt: number;
  readonly targetAt: number;
  readonly offset: number;
  readonly length: number;
}

type Names = [namespaces: string[], targets: [Operation, string, string, string, string][]];

function columnsOf({ buffer, byteOffset }: Uint8Array, count: number) {
  const start = (bytesBefore: number) => byteOffset + HEADER_BYTES + bytesBefore * count;
  return {
    times: new Float64Array(buffer, start(0), count),
    identities: new Uint32Array(buffer, start(8), count),
    namespaceAt: new Uint32Array(buffer, start(12), count),
    targetAt: new Uint32Array(buffer, start(16), count),
    offsets: new Uint32Array(buffer, start(20), count),
    lengths: new Uint32Array(buffer, start(24), count),
    outcomes: new Uint8Array(buffer, start(28), count),
    noise: new Uint8Array(buffer, start(29), count),
  };
}

export function encodeIndex(rows: readonly IndexRow[], namespaces: string[], targets: Target[]): Uint8Array {
  const names: Names = [namespaces, targets.map((t) => [t.operation, t.group, t.version, t.resource, t.subresource])];
  const json = Buffer.from(JSON.stringify(names));
  const index = new Uint8Array(HEADER_BYTES + ROW_BYTES * rows.length + json.length);
  new Uint32Array(index.buffer, 0, 2).set([rows.length, FORMAT]);
  const columns = columnsOf(index, rows.length);
  rows.forEach((row, i) => {
    columns.times[i] = row.time;
    columns.identities[i] = row.identity;
    columns.namespaceAt[i] = row.namespaceAt;
    columns.targetAt[i] = row.targetAt;
    columns.offsets[i] = row.offset;
    columns.lengths[i] = row.length;
    columns.outcomes[i] = row.outcome;
    columns.noise[i] = row.noise;
  });
  index.set(json, index.length - json.length);
  return index;
}

/** The columns are views on `encoded`. Equal targets are one object within a thread, so they can key a Map. */
export function openIndex(encoded: Uint8Array): BlockIndex {
  const index = asBuffer(encoded.byteOffset % 8 ? new Uint8Array(encoded) : encoded);
  if (index.readUInt32LE(4) !== FORMAT) throw new InputError('this history was written by a newer kube-whatif');
  const count = index.readUInt32LE(0);
  const [namespaces, names]: Names = JSON.parse(index.toString('utf8', HEADER_BYTES + ROW_BYTES * count));
  const targets = names.map(
    ([operation, group, version, resource, subresource]) =>
      intern(operation, { group, version, resource, subresource }).target,
  );
  return { count, namespaces: namespaces.map(sharedName), targets, ...columnsOf(index, count) };
}

/**
 * The lines of these rows, in the order asked for. They share memory, which lives as long as any of them.
 * @param allocate Gives the memory for lines that lie in a file.
 * @param inflated The block's two streams, as far as earlier calls have inflated them. It is added to.
 */
export function readLines(
  payload: Payload,
  index: BlockIndex,
  rows: readonly number[],
  allocate: Allocate = Buffer.allocUnsafe,
  inflated: Buffer[] = [],
): Buffer[] {
  if (rows.length === 0) return [];
  const spans = rows.map((row, position) => {
    const start = index.offsets[row] ?? 0;
    return { position, start, end: start + (index.lengths[row] ?? 0), noise: index.noise[row] ?? 0 };
  });
  if ('path' in payload) return readFromFile(payload.path, payload.start, spans, allocate);
  return spans.map(({ noise, start, end }) => {
    inflated[noise] ??= brotliDecompressSync(noise ? payload.noise : payload.lines, {
      chunkSize: inflatedSize(index, noise) + 64,
    });
    return inflated[noise].subarray(start, end);
  });
}

/** All of a block's lines, in time order. Read again as input, each gives the same request. */
export function linesOf(block: Pick<Block, 'index' | 'payload'>): Buffer[] {
  const index = openIndex(block.index);
  return readLines(block.payload, index, [...index.times.keys()]);
}

function inflatedSize({ lengths, noise }: BlockIndex, part: number): number {
  return lengths.reduce((sum, length, row) => (noise[row] === part ? sum + length + 1 : sum), 0);
}

interface Span {
  readonly position: number;
  readonly start: number;
  readonly end: number;
}

function readFromFile(path: string, base: number, spans: Span[], allocate: Allocate): Buffer[] {
  const runs: { start: number; end: number; spans: Span[] }[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const run = runs.at(-1);
    if (run && span.start - run.end <= GAP_WORTH_READING) {
      run.end = span.end;
      run.spans.push(span);
    } else runs.push({ start: span.start, end: span.end, spans: [span] });
  }
  const lines = new Array<Buffer>(spans.length);
  let free = allocate(runs.reduce((sum, { start, end }) => sum + end - start, 0));
  withFile(path, (fd) => {
    for (const run of runs) {
      const bytes = readAt(fd, free.subarray(0, run.end - run.start), base + run.start);
      if (bytes.length < run.end - run.start) throw new InputError(`${path} was cut while it was being read`);
      for (const { position, start, end } of run.spans)
        lines[position] = bytes.subarray(start - run.start, end - run.start);
      free = free.subarray(bytes.length);
    }
  });
  return lines;
}
