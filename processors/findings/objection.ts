import { admit } from '../../admission/admit.ts';
import { ifKnown } from '../../admission/missing-evidence.ts';
import type { Reason } from '../../admission/plugin.ts';
import { evaluate, minorOf, parseStandard } from '../../admission/pod-security/index.ts';
import type { Notice, Refusal, Ruling, World } from '../../admission/ruling.ts';
import { isEqual } from '../../kube/json.ts';
import type { Pod } from '../../kube/pod.ts';
import { imaginedCreate, takeAsWritten } from '../replay/imagined.ts';
import type { LoggedRequest, Surroundings } from '../replay/logged-request.ts';
import { maskFor, unchanged } from '../replay/masking.ts';
import type { Finding } from './finding.ts';
import { injectorsOf } from './injections.ts';

export const POD_SECURITY = 'PodSecurity';

/** What one plugin said against one request. */
export type Objection = Pick<Finding, 'plugin' | 'action' | 'causes' | 'message'>;

const isResult = ({ plugin, reasons }: Notice) => plugin !== POD_SECURITY && reasons !== undefined;

/** A ruling's refusals, and the Warn and Audit results of policies. Pod Security's own warnings only foretell its denials. */
export function objectionsOf(ruling: Ruling, logged: LoggedRequest): Objection[] {
  const { refusals, notices } = ruling;
  const sayings = notices.some(isResult) ? [...refusals, ...notices.filter(isResult)] : refusals;
  if (sayings.length === 0) return [];
  const mask = maskFor(ruling, logged);
  const objections: Objection[] = [];
  for (const said of sayings as readonly (Refusal | Notice)[]) {
    const { plugin } = said;
    const action = 'action' in said ? said.action : 'deny';
    const message = mask(said.message);
    const reasons = said.reasons ?? [causeIn(message)];
    const causes =
      mask === unchanged
        ? reasons
        : reasons.map((cause) => ({
            ...cause,
            summary: mask(cause.summary),
            detail: cause.detail && mask(cause.detail),
          }));
    const earlier = objections.findIndex((other) => other.plugin === plugin && other.action === action);
    if (earlier < 0) objections.push({ plugin, action, message, causes });
    else objections[earlier] = { plugin, action, message, causes: [...(objections[earlier]?.causes ?? []), ...causes] };
  }
  return objections;
}

function causeIn(message: string): Reason {
  return { summary: message.replace(/^\S+ "[^"]*" is (forbidden|invalid): /, '') };
}

/** For a Pod Security refusal: whether Baseline, at the namespace's version, refuses the pod too. */
export function failsBaseline(
  { plugin, message }: Objection,
  ruling: Ruling,
  logged: LoggedRequest,
  minor: number,
): boolean | undefined {
  if (plugin !== POD_SECURITY) return undefined;
  const standard = parseStandard(/PodSecurity "([^"]*)"/.exec(message)?.[1]);
  if (standard?.level === 'baseline') return true;
  const pod = (!ruling.isAltered && logged.likeness) || (ifKnown(ruling.object) as Pod | undefined);
  if (!pod?.spec) return undefined;
  return evaluate('baseline', standard ? minorOf(standard, minor) : minor, pod.metadata, pod.spec).length > 0;
}

const NO_BLAME = {};

/** Blames the webhooks that changed a new pod, if the plugin has less against the pod as it was submitted. */
export function blameInjectors(
  objection: Objection,
  logged: LoggedRequest,
  worldOf: () => World,
  around: Surroundings,
): Pick<Finding, 'injectedBy' | 'templatePasses'> {
  const injectedBy = logged.isPodCreate && injectorsOf(logged.annotations);
  const submitted = injectedBy && logged.request.requestJson();
  if (!injectedBy || !submitted) return NO_BLAME;
  const world = worldOf();
  const plain = imaginedCreate(
    logged.target,
    logged.home,
    logged.request.name,
    () => submitted,
    logged.request.username,
    around,
  );
  takeAsWritten(plain, around);
  const asked = {
    ...world,
    active: world.chain,
    isChanged: (step) => world.isChanged(step) || step.plugin.name === objection.plugin,
  } satisfies World;
  const own = objectionsOf(admit(plain, asked, true), plain).find(
    ({ plugin, action }) => plugin === objection.plugin && action === objection.action,
  );
  // An injected container adds to a quota's charge, but the quota is no fault of the injector's.
  const isQuota = world.chain.some(({ plugin }) => plugin.name === objection.plugin && plugin.tracksUsage);
  return isQuota || (own && isEqual(own.causes, objection.causes)) ? {} : { injectedBy, templatePasses: !own };
}
