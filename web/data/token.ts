import { cell } from './cell.ts';

const KEY = 'kube-whatif token';

/** Kept for the life of the tab. */
export const token = cell<string | undefined>(undefined);

/** Whether the service has turned the page away for want of a good token. */
export const isTurnedAway = cell(false);

export function signIn(given: string | undefined): void {
  if (given) sessionStorage.setItem(KEY, given);
  else sessionStorage.removeItem(KEY);
  token.set(given);
  isTurnedAway.set(false);
}

/** `serve` prints a link that ends in `#token=`. A fragment reaches no log, and this keeps it from the history too. */
export function takeTokenFromUrl(): void {
  const given = /^#token=(.+)/.exec(location.hash)?.[1];
  if (given) history.replaceState(null, '', '#/');
  signIn(given ?? sessionStorage.getItem(KEY) ?? undefined);
}
