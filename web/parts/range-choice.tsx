import { embedded } from '../data/file.ts';
import { setParams, useParams } from '../data/route.ts';
import { TimeField } from '../ui/time-field.tsx';

/** A file has the range that it was made with. */
export function RangeChoice() {
  const { since, until } = useParams();
  if (embedded) return null;
  const [from, to] = [since, until].map((time) => time?.slice(0, 16).replace('T', ' '));
  const summary = [from && `From ${from}`, to && `Until ${to}`].filter(Boolean).join(' · ');
  return (
    <>
      <button type="button" class={summary ? 'range chosen' : 'range'} popovertarget="range">
        {summary || 'All time'}
      </button>
      <div id="range" class="popover stack" popover="auto">
        <TimeField label="From (UTC)" param="since" />
        <TimeField label="Until (UTC)" param="until" />
        <button type="button" onClick={() => setParams({ since: undefined, until: undefined })}>
          Clear the range
        </button>
      </div>
    </>
  );
}
