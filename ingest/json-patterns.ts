// Pieces of regular expressions for compact JSON, as Go writes it. They spell out every token, so text inside a string
// cannot pass for structure.
const ESCAPE = String.raw`\\(?:["\\/bfnrt]|u[\da-fA-F]{4})`;

/** The inside of a string whose unescaped characters are of one class. */
export const charsOf = (plain: string) => `${plain}*(?:${ESCAPE}${plain}*)*`;
export const listOf = (item: string) => `(?:${item}(?:,${item})*)?`;

export const CHARS = charsOf(String.raw`[^"\\\0-\x1f]`);
export const STRING = `"${CHARS}"`;
export const STRINGS = String.raw`\[${listOf(STRING)}\]`;
/** An object of strings. */
export const FLAT = String.raw`\{${listOf(`${STRING}:${STRING}`)}\}`;

/** An object with these keys in this order, any of them left out. */
export function struct(fields: Record<string, string>): string {
  const members = Object.entries(fields).map(([key, value]) => String.raw`(?:"${key}":${value}(?:,(?=")|(?=\})))?`);
  return String.raw`\{${members.join('')}\}`;
}
