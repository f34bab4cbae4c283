import { grouped } from '../../reports/text/words.ts';
import { setParams, useParams } from '../data/route.ts';

export const PAGE_SIZE = 50;

/** Where the page that the URL asks for starts. */
export function useOffset(param = 'page', total = Number.POSITIVE_INFINITY): number {
  const asked = Number.parseInt(useParams()[param] ?? '', 10) || 1;
  return Math.max(0, Math.min(asked, Math.ceil(total / PAGE_SIZE)) - 1) * PAGE_SIZE;
}

export function Pager({ total, param = 'page' }: { total: number; param?: string }) {
  const offset = useOffset(param, total);
  if (total <= PAGE_SIZE) return null;
  const turn = (label: string, to: number) => {
    const isPossible = to >= 0 && to < total;
    // `disabled` would drop the focus on reaching the last page.
    return (
      <button
        type="button"
        aria-disabled={!isPossible}
        onClick={() => isPossible && setParams({ [param]: `${to / PAGE_SIZE + 1}` })}
      >
        {label}
      </button>
    );
  };
  return (
    <div class="pager">
      <span class="muted" role="status">
        {grouped(offset + 1)}–{grouped(Math.min(total, offset + PAGE_SIZE))} of {grouped(total)}
      </span>
      {turn('Previous', offset - PAGE_SIZE)}
      {turn('Next', offset + PAGE_SIZE)}
    </div>
  );
}
