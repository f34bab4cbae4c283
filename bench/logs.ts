import { spawnSync } from 'node:child_process';
import {
  closeSync,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip, gzipSync } from 'node:zlib';
import { copiesOfExample, type Growth } from './grow.ts';

export interface LogOptions {
  readonly folder: string;
  readonly sizeMb: number;
  /** A script that makes the busy and the settled log in place of ours: `SCRIPT COPIES NOISE`, at 27 MB a copy. */
  readonly generator?: string;
}

const SETTLED_NOISE = 20;
const SMALL_FILES = 100;

/** How each shape of log is written to a path. */
const SHAPES = {
  /** Installs and rollouts, all the time. */
  busy: (path, options) => (options.generator ? generate(path, options, 25, 1) : grow(path, options, {})),
  /** Mostly reads and leases, as on a cluster that is left alone. */
  settled: (path, options) =>
    options.generator ? generate(path, options, 100, SETTLED_NOISE) : grow(path, options, { noise: SETTLED_NOISE }),
  /** The busy log that the three shapes below vary. */
  example: (path, options) => grow(path, options, {}),
  'one-namespace': (path, options) => grow(path, options, { oneNamespace: true }),
  'distinct-pods': (path, options) => grow(path, options, { distinctPods: true }),
  /** A folder. */
  'small-gzip-files': async (path, { sizeMb }) => {
    const copies = copiesOfExample({});
    mkdirSync(path);
    for (let file = 0, written = 0; file < SMALL_FILES && written < sizeMb * 1e6; file++) {
      const text = [...take(copies, ((file + 1) * sizeMb * 1e6) / SMALL_FILES - written)].join('');
      written += text.length;
      if (text) writeFileSync(join(path, `audit-${file}.jsonl.gz`), gzipSync(text));
    }
  },
  /** The busy log as one compressed file. */
  gzip: async (path, options): Promise<void> =>
    pipeline(createReadStream(await logOf('busy', options)), createGzip(), createWriteStream(path)),
} satisfies Record<string, (path: string, options: LogOptions) => Promise<void>>;

export type Shape = keyof typeof SHAPES;

/** Logs are kept from run to run. One that was cut short is never taken for whole. */
export async function logOf(shape: Shape, options: LogOptions): Promise<string> {
  if (shape === 'example' && !options.generator) return logOf('busy', options);
  const extension = shape === 'small-gzip-files' ? '' : shape === 'gzip' ? '.jsonl.gz' : '.jsonl';
  const path = join(options.folder, `${options.generator ? 'given-' : ''}${shape}-${options.sizeMb}${extension}`);
  if (existsSync(path)) return path;
  const partial = `${path}.partial`;
  rmSync(partial, { recursive: true, force: true });
  await SHAPES[shape](partial, options);
  renameSync(partial, path);
  return path;
}

function grow(path: string, { sizeMb }: LogOptions, growth: Growth): Promise<void> {
  return writeFile(path, take(copiesOfExample(growth), sizeMb * 1e6));
}

/** Whole copies until there are this many bytes, leaving the source open for more. */
function* take(copies: Iterator<string>, bytes: number): Generator<string> {
  for (let left = bytes; left > 0; ) {
    const { value } = copies.next();
    left -= value.length;
    yield value;
  }
}

async function generate(path: string, { generator = '', sizeMb }: LogOptions, mbPerCopy: number, noise: number) {
  const output = openSync(path, 'w');
  const args = [generator, String(Math.ceil(sizeMb / mbPerCopy)), String(noise)];
  const { status } = spawnSync(process.execPath, args, { stdio: ['ignore', output, 'inherit'] });
  closeSync(output);
  if (status !== 0) throw new Error(`${generator} failed`);
}
