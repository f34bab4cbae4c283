import type { Plugin } from '../plugin.ts';
import { alwaysAdmit } from './always-admit.ts';
import { alwaysDeny } from './always-deny.ts';

/** Every plugin, in the API server's order. The mutating phase runs down this list, then the validating phase does. */
export const PLUGINS: readonly Plugin[] = [alwaysAdmit, alwaysDeny];
