import { cell } from './cell.ts';
import { stored } from './storage.ts';

const kept = stored('sessionStorage', 'token');

/** Kept for the life of the tab. */
export const token = cell(kept.get());

/** Whether the service has turned the page away for want of a good token. */
export const isTurnedAway = cell(false);

export function signIn(given: string | undefined): void {
  kept.set(given);
  token.set(given);
  isTurnedAway.set(false);
}

/** `serve` prints a link that ends in `#token=`. A fragment reaches no log, and this keeps it from the history too. */
export function takeTokenFromUrl(): void {
  const given = /^#token=(.+)/.exec(location.hash)?.[1];
  if (!given) return;
  history.replaceState(null, '', '#/');
  signIn(given);
}
