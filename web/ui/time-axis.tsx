import { shortTime } from '../../reports/text/words.ts';

/** In milliseconds. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** How far along the span a time is, from 0 to 100. */
export const percentAt = (time: number, { from, to }: Span): number =>
  Math.min(100, Math.max(0, (100 * (time - from)) / (to - from || 1)));

export const timeText = (time: number): string => shortTime(new Date(time).toISOString());

export function TimeAxis({ span: { from, to } }: { span: Span }) {
  const [start, end] = to - from < 86_400_000 ? [11, 19] : [5, 16];
  return (
    <div class="axis" aria-hidden="true">
      {[0, 1, 2].map((n) => (
        <span key={n}>{timeText(from + (n * (to - from)) / 2).slice(start, end)}</span>
      ))}
    </div>
  );
}
