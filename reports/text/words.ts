/** `12,000`. Quicker to start than `toLocaleString`, which loads locale data. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** `1 pod`, `2 pods`. */
export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

/** `45 s`, `9 min`, `5 h`, `30 days`. */
export function duration(seconds: number): string {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  if (seconds < 2 * 3600) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${Math.round(seconds / 3600)} h` : plural(Math.round(seconds / 86400), 'day');
}

/** An RFC 3339 time in UTC, to the second: `2026-03-02 10:00:01`. */
export const shortTime = (time: string): string => `${time.slice(0, 10)} ${time.slice(11, 19)}`;

/** A service account as `namespace:name`, a node as `node:name`. */
export const shortUser = (user: string): string => user.replace(/system:(serviceaccount:|(?=node:))/g, '');

/** `a, b, c and 4 more`. */
export function listed(items: readonly string[], most = items.length): string {
  const rest = items.length - most;
  return rest > 0 ? `${items.slice(0, most).join(', ')} and ${grouped(rest)} more` : items.join(', ');
}
