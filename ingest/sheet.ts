/** Text that holds events. */
export interface Sheet {
  readonly text: string;
  /** With `latin1`, each character stands for a byte of UTF-8, which spares decoding it. `ascii` needs no decoding. */
  readonly encoding: 'ascii' | 'latin1' | 'utf8';
  /** Where the text starts in its file or stream. Text from inside a record has no such place. */
  readonly offset?: number;
  /** The same, if the text lies in the batch's file just as it is here. */
  readonly fileOffset?: number;
  /** Written by `canonicalLine`: whole, and with its secrets blanked. */
  readonly canonical?: boolean;
}

/** Some characters of a sheet, as the text that they stand for. */
export function decoded(chars: string, { encoding }: Sheet): string {
  return encoding === 'latin1' ? Buffer.from(chars, 'latin1').toString() : chars;
}
