export const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text that cannot steer a terminal: control and direction characters are written as escapes. Line breaks stay. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n]|[\p{Bidi_Control}\p{Cs}\u2028\u2029\ufffe\uffff]/gu, escaped);

/** The same for text that must not start a line of its own. */
export const oneLine = (text: string): string =>
  /^[ -~]*$/.test(text) ? text : printable(text).replaceAll('\n', '\\n');
