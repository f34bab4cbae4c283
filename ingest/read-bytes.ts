import { release } from './buffers.ts';
import { type Context, skip } from './context.ts';
import { framingOf } from './framings/index.ts';
import { inflate, isGzip } from './gzip.ts';
import { MAX_WRAPPING } from './limits.ts';
import { readText } from './read-text.ts';
import { Reason } from './reasons.ts';
import { BASE64_RECORD } from './wrappers/shipper.ts';

/** Windows PowerShell redirects output as UTF-16, with a byte-order mark. */
export const isUtf16 = (bytes: Uint8Array) => bytes[0] === 0xff && bytes[1] === 0xfe;

/** Reads a whole file or message of any shape. `inFile` says that the bytes lie in the batch's file as they are. */
export function readBytes(bytes: Buffer, context: Context, inFile = false, layers = 0): void {
  if (layers > MAX_WRAPPING) skip(Reason.tooWrapped, context);
  else if (isGzip(bytes)) {
    const inflated = inflate(bytes, context);
    readBytes(inflated, context, false, layers + 1);
    release(inflated);
  } else if (isUtf16(bytes)) readBytes(Buffer.from(new TextDecoder('utf-16le').decode(bytes)), context);
  else framingOf(bytes).read(bytes, context, inFile);
}

export function readString(text: string, context: Context): void {
  if (BASE64_RECORD.test(text)) readBytes(Buffer.from(text, 'base64'), context);
  else readText({ text, encoding: 'utf8' }, context);
}
