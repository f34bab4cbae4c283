import type { Binding } from 'kubernetes-types/core/v1.js';
import { ifKnown } from '../../admission/missing-evidence.ts';
import { chargeOf, isSameCharge, meterOf } from '../../admission/quota/charge.ts';
import { USAGE_UNKNOWN } from '../../admission/quota/check.ts';
import { canCharge } from '../../admission/quota/demand.ts';
import type { Verdict } from '../../admission/ruling.ts';
import type { Pod } from '../../kube/pod.ts';
import { resourceOf } from '../../kube/resources.ts';
import type { KubeObject } from '../../kube/types.ts';
import { missingPods, podsWanted } from '../findings/missing-pods.ts';
import { controllerOf } from '../findings/workloads.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import type { Judged } from '../replay/observer.ts';
import type { Change, ClusterState } from '../state/cluster-state.ts';
import { afterDeletion } from '../state/deletion.ts';
import { collectionMatcher, gracePeriodOf } from '../state/effects.ts';
import { hasBody, objectOf, parseObject, patched } from '../state/entry.ts';
import { addDoubt } from './doubts.ts';
import type { Ledger } from './ledger.ts';
import { phantomReplacedBy } from './usage.ts';

/** What a scenario made of a request, as far as its ledger cares. */
export interface Decision {
  readonly verdict: Verdict;
  readonly isAltered: boolean;
  readonly doubt?: { readonly reason: string } | undefined;
  object(): KubeObject;
}

/** Whether a decision leaves the scenario with other objects than the real cluster has. */
export function departs({ logged }: Judged, { verdict, isAltered }: Decision): boolean {
  if (logged.request.dryRun || !logged.home || !canCharge(logged.target, logged.resource)) return false;
  return logged.record.denial ? verdict !== 'deny' : verdict !== 'allow' || isAltered;
}

/** Enters a create or an update in a ledger, before the real state changes. */
export function enter(ledger: Ledger, judged: Judged, decision: Decision, state: ClusterState): void {
  const { logged, key } = judged;
  // Where the scenario cannot tell, what really happened stands.
  const isAdmitted = logged.record.denial ? decision.verdict === 'allow' : decision.verdict !== 'deny';
  if (decision.verdict === 'unknown') doubt(ledger, judged, decision);
  if (logged.target.operation === 'UPDATE') {
    const copy = ledger.copy(key);
    if (copy === null || (!isAdmitted && logged.record.denial)) return;
    const next = isAdmitted ? updated(copy, logged, decision) : (copy ?? objectOf(logged.before));
    ledger.setCopy(key, unlessAsStored(next, logged));
  } else if (isAdmitted || !logged.record.denial) {
    enterCreate(ledger, judged, isAdmitted ? decision : undefined, state);
  }
}

function doubt(ledger: Ledger, { logged, key }: Judged, decision: Decision): void {
  const doubts = ledger.openDoubts();
  const isAboutRoom = decision.doubt?.reason === USAGE_UNKNOWN.reason && logged.target.operation === 'CREATE';
  if (logged.record.denial) doubts.mayLackSome = true;
  else
    addDoubt(doubts, key, chargeOf(logged.resource, meterOf(logged.resource) && ifKnown(decision.object)), isAboutRoom);
}

function updated(copy: KubeObject | undefined, logged: LoggedRequest, decision: Decision): KubeObject | undefined {
  const patch = logged.patch();
  // Replacing a pod cannot change its resources, so the copy keeps its own.
  if (copy && (patch !== undefined || logged.resource === 'pods')) return patched(copy, patch);
  return copy || logged.record.denial || decision.isAltered ? (ifKnown(decision.object) ?? copy) : undefined;
}

/** A copy that is charged just as the real object is need not be kept. */
function unlessAsStored(copy: KubeObject | undefined, logged: LoggedRequest): KubeObject | undefined {
  const stored = logged.stored();
  return copy && stored && isSameCharge(chargeOf(logged.resource, copy), chargeOf(logged.resource, stored))
    ? undefined
    : copy;
}

/** @param admitted Undefined for a create that really succeeded and that the scenario refuses. */
function enterCreate(
  ledger: Ledger,
  { logged, key }: Judged,
  admitted: Decision | undefined,
  state: ClusterState,
): void {
  const { resource, record } = logged;
  if (!admitted) {
    ledger.setCopy(key, null);
    return;
  }
  const replaced = phantomReplacedBy(
    ledger,
    logged.attributes('validate', admitted.object),
    record.denial !== undefined,
    state,
  );
  if (replaced) ledger.setCopy(replaced, undefined);
  if (!record.denial) {
    ledger.setCopy(
      key,
      admitted.isAltered && meterOf(resource) ? unlessAsStored(ifKnown(admitted.object), logged) : undefined,
    );
  } else if (!logged.before) {
    const object = ifKnown(admitted.object) ?? {};
    const { slot } = missingPods(
      resource === 'pods' ? (object as Pod) : undefined,
      logged.name || key,
      logged.home,
      state,
    );
    ledger.setCopy(key, object);
    ledger.phantoms.set(slot, [...new Set([...(ledger.phantoms.get(slot) ?? []), key])]);
  }
}

/** Follows a real change: a copy goes when the real object does, and finishes when it does. */
export function follow(
  ledger: Ledger,
  { name, before, after, formerName }: Change,
  cause: LoggedRequest | undefined,
): void {
  const copy = ledger.copy(formerName ?? name);
  const { operation, subresource } = cause?.target ?? {};
  const { doubts } = ledger;
  if (doubts) {
    const isNew = operation === 'CREATE' && !subresource;
    doubts.isOrderly &&= isNew || (before !== undefined && subresource !== 'resize');
    doubts.hasRelease ||= !isNew && subresource !== 'binding';
    if ((formerName || !after) && doubts.names.delete(formerName ?? name) && formerName) doubts.names.add(name);
  }
  if (formerName) {
    ledger.setCopy(formerName, undefined);
    ledger.setCopy(name, copy);
  } else if (!after) {
    ledger.setCopy(name, undefined);
  } else if (copy && subresource === 'status') {
    ledger.setCopy(name, { ...copy, status: objectOf<Pod>(after)?.status } as KubeObject);
  } else if (operation !== 'DELETE' && subresource !== 'binding' && subresource !== 'eviction') {
    ledger.recharge(name, cause?.storedLikeness ?? cause?.parsed);
  }
}

/** A selector may have taken any object whose labels the log does not show. */
export function doubtUnlabelled(ledger: Ledger, state: ClusterState): void {
  const real = [...state.entries(ledger.resource, ledger.space.name)].flatMap(([name, entry]) =>
    hasBody(entry) ? [] : name,
  );
  const phantoms = [...ledger.phantoms.values()].flat().filter((name) => !ledger.copy(name)?.metadata);
  for (const name of [...real, ...phantoms]) {
    ledger.openDoubts().names.add(name);
    ledger.openDoubts().isOrderly = false;
    ledger.recharge(name);
  }
}

/** Applies to the objects that only the scenario has a request that really found none of them. */
export function haunt(ledger: Ledger, logged: LoggedRequest): void {
  const { request, target } = logged;
  const matches = request.verb === 'deletecollection' ? collectionMatcher(logged) : undefined;
  for (const name of [...ledger.phantoms.values()].flat()) {
    const copy = ledger.copy(name);
    if (!copy || request.dryRun || !(matches ? matches(copy) : name === request.name)) continue;
    if (target.operation === 'DELETE' || target.subresource === 'eviction') {
      // Nothing in the log would ever take off a finalizer.
      const bare = { ...copy, metadata: { ...copy.metadata, finalizers: undefined } };
      ledger.setCopy(name, afterDeletion(bare, request.time, gracePeriodOf(logged)));
    } else if (target.subresource === 'binding') {
      const nodeName = parseObject<Binding>(request.requestJson())?.target?.name;
      ledger.setCopy(name, { ...copy, spec: { ...(copy as Pod).spec, nodeName } } as Pod);
    } else {
      ledger.setCopy(name, patched(copy, logged.patch()));
    }
  }
}

/** Lets go of the pods that only the scenario has and that their controller no longer wants. */
export function trimPhantoms(ledger: Ledger, changed: Change, state: ClusterState): void {
  for (const names of [...ledger.phantoms.values()]) {
    const owner = controllerOf(ledger.copy(names[0] ?? '')?.metadata);
    if (!owner || owner.name !== changed.name || resourceOf(owner) !== changed.resource) continue;
    const wanted = changed.after ? (podsWanted(owner, ledger.space.name, state) ?? names.length) : 0;
    for (const name of names.slice(Math.max(0, wanted))) ledger.setCopy(name, undefined);
  }
}
