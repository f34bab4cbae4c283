import type { Actor } from '../../reports/history/types.ts';
import { shortUser } from '../../reports/text/words.ts';

export const actorText = ({ user, impersonator }: Actor): string =>
  shortUser(impersonator ? `${impersonator} (as ${user})` : user);
