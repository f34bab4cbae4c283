import { skip } from '../context.ts';
import { Reason } from '../reasons.ts';
import type { Framing } from './framing.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: the formats are binary
const MAGIC = /^(?:PK\x03\x04|\x28\xb5\x2f\xfd|\xfd7zXZ\0|BZh[1-9]1AY|7z\xbc\xaf|\x04\x22\x4d\x18|PAR1)/;

/** Zip, zstd, xz, bzip2, 7z, lz4 and Parquet, recognised so that the user is told what is wrong. */
export const archive: Framing = {
  name: 'archive',
  matches: (head) => MAGIC.test(head),
  cut: (bytes) => ({ end: bytes.length }),
  read(_bytes, context) {
    if (!context.progress.origin.offset) skip(Reason.archive, context);
  },
};
