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

/** Changes some of this page's parameters, without a step in the browser's history. */
export function turnPage(changes: Params): void {
  const { page, params } = route.get();
  history.replaceState(null, '', `#/${page}${searchOf({ ...params, ...changes })}`);
  route.set(current());
}

/** The same for a filter, which takes every list back to its first page. */
export function setParams(changes: Params): void {
  const positions = Object.keys(route.get().params).filter((name) => /(page|cursor)$/.test(name));
  turnPage({ ...Object.fromEntries(positions.map((name) => [name, undefined])), ...changes });
}

/** The part of the URL that narrows most questions. */
export function useFilter(): Params {
  const { cluster, since, until } = useParams();
  return { cluster, since, until };
}
