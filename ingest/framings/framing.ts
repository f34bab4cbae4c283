import type { Context } from '../context.ts';

/** One way of laying records out in bytes. */
export interface Framing {
  readonly name: string;
  /** `head` is the start of `bytes`, a character a byte, without any byte-order mark. */
  matches(head: string, bytes: Buffer): boolean;
  /** The last place at which these first bytes of a stream can be split. Undefined if they hold no whole record. */
  cut(bytes: Buffer): Cut | undefined;
  /** `inFile` says that the bytes lie in the batch's file as they are, so that lines may be left there. */
  read(bytes: Buffer, context: Context, inFile: boolean): void;
}

/** Splits bytes into two parts that can each be read alone: `[0, end) + close`, and `reopen + [resume, …)`. */
export interface Cut {
  readonly end: number;
  /** By default, `end`. */
  readonly resume?: number;
  /** A character a byte. */
  readonly close?: string;
  readonly reopen?: string;
}
