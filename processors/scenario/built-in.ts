import { isLevel, isVersion } from '../../admission/pod-security/policy.ts';
import { AS_IS, emptyScenario, type Scenario } from './scenario.ts';

export const BUILT_IN_NAMES = ['baseline', 'restricted', AS_IS];

/** The scenario that a word stands for: `baseline`, `restricted:v1.35`, `as-is`. */
export function builtInScenario(name: string): Scenario | undefined {
  if (name === AS_IS) return { ...emptyScenario(name), verifies: true };
  const [enforce = '', version] = name.split(/:(.*)/);
  if (!isLevel(enforce) || !isVersion(version ?? 'latest')) return undefined;
  const spec = `spec:\n  podSecurity:\n    enforce: ${enforce}\n${version ? `    version: ${version}\n` : ''}`;
  const source = `apiVersion: kube-whatif/v1\nkind: Scenario\n${spec}`;
  return { ...emptyScenario(name, source), podSecurity: { enforce, version, namespaces: ['*'] } };
}
