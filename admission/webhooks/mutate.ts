import { compareNames } from '../../kube/names.ts';
import { applyJsonPatch, PatchError } from '../../kube/patch/index.ts';
import { adopt, faultsAdded, Undecodable } from '../matching/adopt.ts';
import { isDisplaced } from '../matching/evidence.ts';
import { Reinvocation } from '../matching/reinvocation.ts';
import { NOT_CONVERTED } from '../matching/view.ts';
import { MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Context, Denial } from '../plugin.ts';
import { applyAdapted } from './adapt-patch.ts';
import { ask, internalError } from './ask.ts';
import { type Changes, changesFor, type Hook, MUTATING } from './hooks.ts';
import { assumeOthersAllow, standingRefusal } from './plugin.ts';
import { type RecordedCall, recordedCalls } from './record.ts';

const INJECTS_THE_SAME =
  "Where the log has no answer from the cluster's own webhooks, they are taken to inject what they last injected for that workload.";
const PATCH_UNSEEN = new MissingEvidence(
  'A webhook changed the object, but its patch is not in the log. Log these requests at level Request or above.',
);
const PATCH_UNFIT = new MissingEvidence(
  "A webhook's recorded patch does not fit the object under this scenario. Put its configuration in the scenario and map it with --webhook.",
);

const isUnfit = (error: unknown): error is Error => error instanceof PatchError || error instanceof Undecodable;

function replay({ patch }: RecordedCall, request: Attributes, context: Context): boolean {
  if (!patch) throw PATCH_UNSEEN;
  const { recorded, cluster } = context;
  if (!recorded) context.assume(INJECTS_THE_SAME);
  // Under a scenario, an earlier mutator may have changed what the webhook would be shown.
  const isSameInput = recorded && cluster === cluster.real;
  try {
    // The server took this patch, so a field that our schema lacks is a newer one, and stays.
    const patched = (isSameInput ? applyJsonPatch : applyAdapted)(request.object(), patch);
    return adopt(
      request,
      patched,
      faultsAdded(request.object(), patched).filter(({ is }) => is !== 'unknown'),
    );
  } catch (error) {
    throw isUnfit(error) ? PATCH_UNFIT : error;
  }
}

function callHook(hook: Hook, request: Attributes, context: Context, state: Reinvocation): Denial | undefined {
  const { name, reinvocationPolicy } = hook.webhook;
  const outcome = ask(hook, request, context, true);
  if (!outcome || outcome.denial) return outcome?.denial;
  if (outcome.patch?.length) {
    if (request.operation === 'DELETE') {
      const cause = 'attempted to modify the object, which is not supported for this operation';
      return internalError(name, `admission webhook "${name}" ${cause}`);
    }
    if (!outcome.view?.hasSameFields()) throw NOT_CONVERTED;
    try {
      if (adopt(request, applyJsonPatch(request.object(), outcome.patch))) state.changed();
    } catch (error) {
      if (isUnfit(error)) return internalError(name, error.message);
      throw error;
    }
  }
  state.ran(hook.webhook, reinvocationPolicy);
  return undefined;
}

function stillHappens(call: RecordedCall, { withdrawn }: Changes, { cluster }: Context): boolean {
  const isIt = (hook: Hook) => hook.configurationName === call.configuration && hook.webhook.name === call.webhook;
  return !withdrawn.some(isIt) && !isDisplaced(MUTATING, call.configuration, cluster);
}

const configurationOf = (step: RecordedCall | Hook) => ('round' in step ? step.configuration : step.configurationName);

/** One pass over the mutating webhooks: recorded patches and real calls, in the order of their configurations. */
export function mutate(request: Attributes, context: Context): Denial | undefined {
  const changes = changesFor(MUTATING, request.target, context.cluster, request.namespace);
  const calls = recordedCalls(request.auditAnnotations);
  const last = calls.at(-1);
  const refusal = standingRefusal(context, changes);
  if (refusal && (!last || stillHappens(last, changes, context))) return refusal;
  assumeOthersAllow(MUTATING, request, context, changes);

  const patches = calls.filter((call) => call.mutated && stillHappens(call, changes, context));
  if (patches.length === 0 && changes.added.length === 0) return undefined;
  const steps = [...patches.filter(({ round }) => round === Number(context.isReinvocation)), ...changes.added];
  steps.sort((a, b) => compareNames(configurationOf(a), configurationOf(b)));
  if (patches.length > 0) context.reinvoke();

  const state = Reinvocation.resume('webhooks', request, context);
  for (const step of steps) {
    if ('round' in step) {
      if (replay(step, request, context)) state.changed();
    } else if (!context.isReinvocation || state.isDue(step.webhook)) {
      const denial = callHook(step, request, context, state);
      if (denial) return denial;
    }
  }
  state.pause(request);
  return undefined;
}
