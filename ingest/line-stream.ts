import { brotliCompressSync, constants } from 'node:zlib';

const NONE = Buffer.alloc(0);
const SMALLEST_BYTES = 64 * 1024;
const MOST_SPARES = 2;

/** Memory is used again, since fresh pages cost more than filling them does. */
const spares: Buffer[] = [];

/** Lines on their way to being compressed together. They are copied at once, so that their text can die young. */
export class LineStream {
  size = 0;
  #buffer: Buffer = NONE;

  /** Returns the line's length in bytes. */
  add(text: string, encoding: BufferEncoding): number {
    const most = this.size + text.length * (encoding === 'utf8' ? 3 : 1) + 1;
    if (this.#buffer === NONE) this.#buffer = spares.pop() ?? Buffer.allocUnsafeSlow(SMALLEST_BYTES);
    if (most > this.#buffer.length) {
      const larger = Buffer.allocUnsafeSlow(2 * most);
      this.#buffer.copy(larger, 0, 0, this.size);
      this.#buffer = larger;
    }
    const length = this.#buffer.write(text, this.size, encoding);
    this.#buffer[this.size + length] = 10;
    this.size += length + 1;
    return length;
  }

  /** Returns the lines, in memory of their own that can be transferred, and starts again. */
  compress(quality: number): Uint8Array {
    const [buffer, size] = [this.#buffer, this.size];
    if (size === 0) return new Uint8Array();
    [this.#buffer, this.size] = [NONE, 0];
    if (spares.length < MOST_SPARES) spares.push(buffer);
    const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_SIZE_HINT]: size };
    return new Uint8Array(brotliCompressSync(buffer.subarray(0, size), { params, chunkSize: 1 << 18 }));
  }
}
