export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The service words its errors to follow a prefix. */
export const sentence = (text: string): string => capital(/[.?]$/.test(text) ? text : `${text}.`);
