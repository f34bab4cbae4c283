import { shortTime } from '../../reports/text/words.ts';

export function Time({ at }: { at: string | undefined }) {
  return at ? <time dateTime={at}>{shortTime(at)}</time> : <span class="muted">–</span>;
}

/** The end leaves out a date that it shares with the start. */
export function Period({ from, to }: { from: string; to: string | undefined }) {
  if (to && shortTime(to) === shortTime(from)) return <Time at={from} />;
  const end = to && `to ${shortTime(to).slice(to.startsWith(from.slice(0, 10)) ? 11 : 0)}`;
  return (
    <span>
      <Time at={from} /> {end ? <time dateTime={to}>{end}</time> : 'onwards'}
    </span>
  );
}
