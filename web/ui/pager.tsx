import { grouped } from '../../reports/text/words.ts';
import { turnPage, useParams } from '../data/route.ts';

export const PAGE_SIZE = 50;

export interface Paging {
  /** Names the page number in the URL, where a page has several lists. It ends in `page`. */
  readonly param?: `${string}page`;
  readonly size?: number;
  readonly total?: number;
}

/** Where the page that the URL asks for starts. */
export function useOffset({ param = 'page', size = PAGE_SIZE, total = Number.MAX_SAFE_INTEGER }: Paging = {}): number {
  const asked = Number.parseInt(useParams()[param] ?? '', 10) || 1;
  return Math.max(0, Math.min(asked, Math.ceil(total / size)) - 1) * size;
}

export function Pager(paging: Paging) {
  const { param = 'page', size = PAGE_SIZE, total = 0 } = paging;
  const offset = useOffset(paging);
  if (total <= size) return null;
  const turn = (label: string, to: number) => {
    const isPossible = to >= 0 && to < total;
    function onClick({ currentTarget }: { currentTarget: HTMLElement }): void {
      if (!isPossible) return;
      turnPage({ [param]: `${to / size + 1}` });
      const list = currentTarget.closest('details, section');
      if (list && list.getBoundingClientRect().top < 0) list.scrollIntoView();
    }
    // `disabled` would drop the focus on reaching the last page.
    return (
      <button type="button" aria-disabled={!isPossible} onClick={onClick}>
        {label}
      </button>
    );
  };
  return (
    <div class="pager">
      <span class="muted" role="status">
        {grouped(offset + 1)}–{grouped(Math.min(total, offset + size))} of {grouped(total)}
      </span>
      {turn('Previous', offset - size)}
      {turn('Next', offset + size)}
    </div>
  );
}
