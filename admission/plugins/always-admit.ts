import type { Plugin } from '../plugin.ts';

/** Admits everything, which overrides no other plugin's refusal. */
export const alwaysAdmit: Plugin = {
  name: 'AlwaysAdmit',
  onByDefault: false,
  reads: [],
  create: () => ({ handles: () => false }),
};
