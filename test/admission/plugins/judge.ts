import { expect } from 'vitest';
import { MissingEvidence } from '../../../admission/missing-evidence.ts';
import { PLUGINS } from '../../../admission/plugins/index.ts';
import { admit, fakeCluster, fakeContext, fakeRequest } from '../support.ts';

export const pluginNamed = (name) => PLUGINS.find((plugin) => plugin.name === name);

/**
 * One plugin's answer: `allow`, `unknown`, or the code and the message after any `... is forbidden: `.
 * Every refusal is also checked to be recognised as this plugin's in this phase, as it would be in a log.
 */
export function judge(name, request, objects = [], { unseen, context, ...settings } = {}) {
  const plugin = pluginNamed(name);
  try {
    const denial = admit(
      plugin,
      fakeRequest(request),
      fakeContext(fakeCluster(objects, { unseen }), context),
      settings,
    );
    if (!denial) return 'allow';
    const claims = PLUGINS.flatMap((other) =>
      ['mutate', 'validate']
        .filter((phase) => other.refusals?.[phase]?.test(denial.message, {}))
        .map((phase) => `${other.name} ${phase}`),
    );
    // Two plugins answer 404 alike, and the first that is on takes the message.
    expect(claims).toEqual(
      denial.code === 404 ? expect.arrayContaining([`${name} ${denial.phase}`]) : [`${name} ${denial.phase}`],
    );
    expect(denial.reasons.length).toBeGreaterThan(0);
    return `${denial.code} ${denial.message.replace(/^\S+ "[^"]*" is forbidden: /, '')}`;
  } catch (thrown) {
    if (thrown instanceof MissingEvidence) return 'unknown';
    throw thrown;
  }
}

/** The object as the plugin leaves it. */
export function mutated(name, request, ...rest) {
  const object = structuredClone(request.object);
  expect(judge(name, { ...request, object }, ...rest)).toBe('allow');
  return object;
}
