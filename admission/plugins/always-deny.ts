import type { Plugin } from '../plugin.ts';
import { forbiddenFor, refuse } from './shared/refusals.ts';

/** Refuses everything, as the last of the mutators, so that no request reaches validation. */
export const alwaysDeny: Plugin = {
  name: 'AlwaysDeny',
  onByDefault: false,
  reads: [],
  refusals: { mutate: forbiddenFor(/admission control is denying all modifications$/) },
  create: () => ({
    handles: () => true,
    mutate: (request) => refuse(request, 'admission control is denying all modifications'),
  }),
};
