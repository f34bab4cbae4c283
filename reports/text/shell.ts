import { oneLine } from './printable.ts';

/** One argument for a POSIX shell, on one line. */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${oneLine(word).replaceAll("'", "'\\''")}'`;

export const shellCommand = (words: readonly string[]): string => words.map(shellWord).join(' ');

/** A comment in a shell script or in YAML, which the text cannot end. */
export const comment = (text: string): string => `# ${oneLine(text)}`.trimEnd();
