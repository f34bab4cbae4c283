import { history } from './001-history.ts';
import { results } from './002-results.ts';
import { service } from './003-service.ts';

/** A database's format version is the number of these that it has had. Never edit one that has been released. */
export const MIGRATIONS: readonly string[] = [history, results, service];
