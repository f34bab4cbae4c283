import { forbidden } from '../denials.ts';
import type { Plugin } from '../plugin.ts';

const CAUSE = 'admission control is denying all modifications';

/** Refuses everything, as the last of the mutators, so that no request reaches validation. */
export const alwaysDeny: Plugin = {
  name: 'AlwaysDeny',
  onByDefault: false,
  reads: [],
  refusals: { mutate: /^\S+ "[^"]*" is forbidden: admission control is denying all modifications$/ },
  create: () => ({
    handles: () => true,
    mutate: (request) => forbidden(request, CAUSE, [{ summary: CAUSE }]),
  }),
};
