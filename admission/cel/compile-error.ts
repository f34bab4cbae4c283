const MAX_EXCERPT = 16_384;

/** A fault at an offset of the expression. The stages throw it; `Environment` turns it into a `CompileError`. */
export class Problem extends Error {
  readonly at: number;

  constructor(message: string, at: number) {
    super(message);
    this.at = at;
  }
}

/** An expression that the API server would refuse. The message is laid out as the server's is. */
export class CompileError extends Error {
  /** The fault alone, on one line. */
  readonly reason: string;
  /** Counted from 1. */
  readonly line: number;
  /** Counted from 1, in code points. */
  readonly column: number;

  /** Without an offset, the fault is with the expression as a whole. */
  constructor(reason: string, source: string, at?: number) {
    const before = source.slice(0, at ?? 0).split('\n');
    const line = before.length;
    const column = [...(before.at(-1) ?? '')].length + 1;
    const text = source.split('\n', line).at(-1) ?? '';
    const excerpt = text.length > MAX_EXCERPT ? '' : `\n | ${text}\n | ${'.'.repeat(column - 1)}^`;
    super(at === undefined ? reason : `compilation failed: ERROR: <input>:${line}:${column}: ${reason}${excerpt}`);
    this.name = 'CompileError';
    this.reason = reason;
    this.line = line;
    this.column = column;
  }
}
