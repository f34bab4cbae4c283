import type { Phase, Step } from './chain.ts';
import { memoized } from './matching/memoized.ts';
import type { Denial } from './plugin.ts';
import { PLUGINS } from './plugins/index.ts';

/** How far a request really got: every step before this one let it pass. */
export interface Recorded {
  readonly phase: Phase;
  readonly position: number;
  /** What that step answered. Absent where the record simply ends. */
  readonly denial?: Denial & { readonly plugin: string };
}

export const ALLOWED: Recorded = { phase: 'validate', position: Number.POSITIVE_INFINITY };

/** An AdmissionReview shows a request that reached the validating webhooks, and no more. */
export const REVIEWED: Recorded = {
  phase: 'validate',
  position: PLUGINS.findIndex(({ name }) => name === 'ValidatingAdmissionWebhook'),
};

const REFUSALS = (['mutate', 'validate'] as const).flatMap((phase) =>
  PLUGINS.flatMap(({ name, refusals }, position) => {
    const pattern = refusals?.[phase];
    return pattern ? [{ plugin: name, phase, position, pattern }] : [];
  }),
);

/** Two plugins may word a refusal alike, so those that are known to be on come first. */
const refusalsOf = memoized((chain: readonly Step[]) => {
  const isOn = ({ position }: { position: number }) => chain.some((step) => step.position === position && step.real);
  return [...REFUSALS.filter(isOn), ...REFUSALS.filter((refusal) => !isOn(refusal))];
});

/** Admission's refusals share this form with nothing else but the authorizer's, which names the user next. */
const FROM_SOME_PLUGIN = /^[\w.-]+ "[^"]*" is forbidden: (?!User ")/;

/** The name under which refusals by a distribution's own plugins, such as OpenShift's, are reported. */
export const FOREIGN_PLUGIN = 'UnknownPlugin';

/** Finds the plugin that gave a recorded refusal. Undefined when the request failed outside admission. */
export function recordOfRefusal(
  { code, message }: Denial,
  annotations: Readonly<Record<string, string>>,
  chain: readonly Step[],
): Recorded | undefined {
  const refusal = refusalsOf(chain).find(({ pattern }) => pattern.test(message, annotations));
  if (refusal) {
    return { phase: refusal.phase, position: refusal.position, denial: { plugin: refusal.plugin, code, message } };
  }
  if (code !== 403 || !FROM_SOME_PLUGIN.test(message)) return undefined;
  return { phase: 'mutate', position: 0, denial: { plugin: FOREIGN_PLUGIN, code, message } };
}

/** What one step really did with the request: undefined if the request never reached it. */
export function recordedAt(record: Recorded, phase: Phase, position: number): 'passed' | Denial | undefined {
  if (phase !== record.phase) return phase === 'mutate' ? 'passed' : undefined;
  if (position === record.position) return record.denial;
  return position < record.position ? 'passed' : undefined;
}
