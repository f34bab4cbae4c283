import { cell } from './cell.ts';
import { searchOf } from './questions.ts';

export type Params = Readonly<Record<string, string | undefined>>;

/** `#/page?name=value`. A fragment works alike for the service and for a file. */
export interface Route {
  readonly page: string;
  readonly params: Params;
}

function current(): Route {
  const [, page = '', search] = /^#\/([^?]*)(.*)/s.exec(location.hash) ?? [];
  return { page, params: Object.fromEntries([...new URLSearchParams(search)].filter(([, value]) => value)) };
}

export const route = cell(current());
addEventListener('hashchange', () => route.set(current()));

export const useParams = (): Params => route.use().params;

/** A link to a page. The scenario and the time range come along. */
export function href(page: string, params: Params = {}): string {
  const { scenario, since, until } = route.get().params;
  return `#/${page}${searchOf({ scenario, since, until, ...params })}`;
}

/** Changes this page's filters, without a step in the browser's history. A new filter starts at the first page. */
export function setParams(changes: Params): void {
  const { page, params } = route.get();
  history.replaceState(null, '', `#/${page}${searchOf({ ...params, page: undefined, cursor: undefined, ...changes })}`);
  route.set(current());
}

/** The part of the URL that narrows most questions. */
export function useFilter(): Params {
  const { cluster, since, until } = useParams();
  return { cluster, since, until };
}
