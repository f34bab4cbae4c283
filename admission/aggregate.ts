/** Several errors as apimachinery's `Aggregate` prints them: without repeats, and in brackets if more than one is left. */
export function aggregate(messages: readonly string[]): string {
  const distinct = [...new Set(messages)];
  return distinct.length > 1 ? `[${distinct.join(', ')}]` : (distinct[0] ?? '');
}
