import { DEFAULT_FLAGS, type ServerFlags } from '../../admission/chain.ts';
import type { Level } from '../../admission/pod-security/policy.ts';
import type { KubeObject, ResourceId } from '../../kube/types.ts';

export const AS_IS = 'as-is';
export const DEFAULT_SCENARIOS = ['baseline', 'restricted'];

export interface ObjectRef {
  readonly resource: ResourceId;
  /** Empty for a cluster-scoped object. In a scenario it may be a pattern, where `*` stands for any text. */
  readonly namespace: string;
  readonly name: string;
}

/** A proposed change, checked and with every file that it names read in. Plain data, kept in the database. */
export interface Scenario {
  readonly name: string;
  /** The text that it was read from, for showing and editing. */
  readonly source: string;
  /** Set for `as-is`, which takes nothing from the record that it can work out. */
  readonly verifies: boolean;
  /** Set for one that came over HTTP, whose webhooks are not called even if `--webhook` names them. */
  readonly mayNotCall?: true;
  readonly podSecurity?: { readonly enforce: Level; readonly version?: string; readonly namespaces: readonly string[] };
  readonly flags: ServerFlags;
  readonly remove: readonly ObjectRef[];
  readonly manifests: readonly (ObjectRef & { readonly object: KubeObject })[];
  /** What the loader took for granted. */
  readonly assumptions: readonly string[];
}

export function emptyScenario(name: string, source = ''): Scenario {
  return { name, source, verifies: false, flags: DEFAULT_FLAGS, remove: [], manifests: [], assumptions: [] };
}

/** Whether it does nothing but set Pod Security labels. */
export function setsOnlyLevels({ verifies, flags, remove, manifests }: Scenario): boolean {
  const changes = [flags.enable, flags.disable, Object.keys(flags.configuration)];
  return !verifies && [...changes, remove, manifests].every((list) => list.length === 0);
}

export function matchesPattern(pattern: string, name: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return pattern === name;
  if (name === '' || !name.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    const found = name.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return name.endsWith(last) && name.length - last.length >= at;
}
