import { closest } from 'fastest-levenshtein';

/** The end of an error about a misspelt word: `unknown level "restriced"; did you mean "restricted"?`. */
export function misspelt(what: string, word: unknown, valid: readonly string[]): string {
  return `unknown ${what} ${JSON.stringify(word)}; did you mean "${closest(String(word), valid)}"?`;
}
