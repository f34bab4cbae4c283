import type { Handler, Plugin, Settings } from './plugin.ts';
import { PLUGINS } from './plugins/index.ts';

/** The API server's flags that shape admission. */
export interface ServerFlags {
  readonly enable: readonly string[];
  readonly disable: readonly string[];
  /** The AdmissionConfiguration, by plugin name. */
  readonly configuration: Readonly<Record<string, unknown>>;
  readonly featureGates: Readonly<Record<string, boolean>>;
}

export const DEFAULT_FLAGS: ServerFlags = { enable: [], disable: [], configuration: {}, featureGates: {} };

export const NEWEST_MINOR = 37;

export type Phase = 'mutate' | 'validate';

/** One plugin's place in the chain, in the real cluster and under a scenario. Either may have it turned off. */
export interface Step {
  readonly plugin: Plugin;
  readonly position: number;
  readonly real: Handler | undefined;
  readonly proposed: Handler | undefined;
  /** Whether the scenario turns it on or off, or configures it. */
  readonly isReconfigured: boolean;
}

/** The plugins that run in the real cluster or under the scenario's changes to its flags, in the server's order. */
export function buildChain(minor: number, flags: ServerFlags, changes: ServerFlags = DEFAULT_FLAGS): Step[] {
  return PLUGINS.flatMap((plugin, position): Step[] => {
    const { name } = plugin;
    const wasOn = isOn(name, flags, plugin.onByDefault);
    const settings: Settings = { minor, featureGates: flags.featureGates, configuration: flags.configuration[name] };
    const real = wasOn ? plugin.create(settings) : undefined;
    const isConfigured = name in changes.configuration;
    const willBeOn = isOn(name, changes, wasOn);
    if (!wasOn && !willBeOn) return [];
    if (wasOn && willBeOn && !isConfigured) return [{ plugin, position, real, proposed: real, isReconfigured: false }];

    const configuration = changes.configuration[name] ?? settings.configuration;
    const proposed = willBeOn ? plugin.create({ ...settings, configuration, isProposed: isConfigured }) : undefined;
    return [{ plugin, position, real, proposed, isReconfigured: true }];
  });
}

function isOn(name: string, { enable, disable }: ServerFlags, otherwise: boolean): boolean {
  return enable.includes(name) || (otherwise && !disable.includes(name));
}
