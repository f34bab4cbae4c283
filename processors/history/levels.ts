import { ifKnown } from '../../admission/missing-evidence.ts';
import { PREFIX } from '../../admission/pod-security/policy.ts';
import { ENFORCE_POLICY } from '../../admission/pod-security/record.ts';
import { isEqual } from '../../kube/json.ts';
import { parseTime } from '../../kube/time.ts';
import type { KubeObject, Micros } from '../../kube/types.ts';
import { REAL } from '../../store/results.ts';
import { requester } from '../findings/workloads.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import { ifRealityIsRecorded, type Observer } from '../replay/observer.ts';
import { type Author, objectOf } from '../state/entry.ts';

export const LEVEL = 'level';

/** A namespace's Pod Security labels, without their prefix. */
export type LevelLabels = Readonly<Record<string, string>>;

export interface NamespaceWrite {
  readonly is: 'create' | 'update';
  readonly id: string;
  readonly by: Author;
  /** After and before, where an input shows them. */
  readonly labels?: LevelLabels;
  readonly was?: LevelLabels;
  /** Whether its patch names the `enforce` labels. Absent when there is no patch to see. */
  readonly touches?: boolean;
}

/** One piece of evidence. What it means may depend on later ones, so they are joined only when someone asks. */
export type LevelFact =
  | NamespaceWrite
  | { readonly is: 'dump'; readonly labels: LevelLabels; readonly at: Micros; readonly createdAt?: Micros }
  | { readonly is: 'enforced'; readonly standard: string }
  | { readonly is: 'gone' };

/** Notes all that shows a namespace's Pod Security level: writes to it, dumps, and the server's annotations on pods. */
export const levels: Observer = {
  isNeeded: ifRealityIsRecorded,

  judged({ logged, space }, replay) {
    if (!logged.isPodCreate) return;
    const standard = logged.request.annotations[ENFORCE_POLICY];
    if (!standard || standard === space.sections.get(LEVEL)) return;
    space.sections.set(LEVEL, standard);
    replay.fact(REAL, space.name, LEVEL, { is: 'enforced', standard } satisfies LevelFact);
  },

  changed({ resource, name, before, after }, cause, replay) {
    if (resource !== 'namespaces') return;
    const note = (fact: LevelFact) => replay.fact(REAL, name, LEVEL, fact);
    const object = objectOf(after);
    const labels = levelLabels(object);
    if (!cause) {
      const createdAt = parseTime(object?.metadata?.creationTimestamp ?? '') || undefined;
      if (labels) note({ is: 'dump', labels, at: after?.dumpedAt ?? 0, createdAt });
      return;
    }
    const { logged } = cause;
    const { operation, subresource } = logged.target;
    const was = operation === 'UPDATE' ? levelLabels(ifKnown(() => logged.old())) : undefined;
    const isIdle = labels ? isEqual(labels, was) && before?.dumpedAt === undefined : subresource !== '';
    if (after && (operation === 'DELETE' || isIdle)) return;
    replay.state.touch(name).sections.delete(LEVEL);
    const is = operation === 'CREATE' ? 'create' : 'update';
    const write = { id: logged.request.id, by: requester(logged), labels, was, touches: touchesEnforce(logged) };
    note(after ? { is, ...write } : { is: 'gone' });
  },
};

function levelLabels(namespace: KubeObject | undefined): LevelLabels | undefined {
  if (!namespace) return undefined;
  const labels = Object.entries(namespace.metadata?.labels ?? {}).filter(([key]) => key.startsWith(PREFIX));
  return Object.fromEntries(labels.map(([key, value]) => [key.slice(PREFIX.length), value]));
}

function touchesEnforce(logged: LoggedRequest): boolean | undefined {
  if (logged.target.subresource) return false;
  const patch = logged.patch() as KubeObject | undefined;
  // An apply names labels that it does not change, and takes away those that it leaves out.
  if (!patch || patch.kind) return undefined;
  const text = JSON.stringify(Array.isArray(patch) ? patch : (patch.metadata?.labels ?? {}));
  if (/pod-security\.kubernetes\.io(\/|~1)enforce/.test(text)) return true;
  return /"labels":null|"path":"(\/metadata(\/labels)?)?"/.test(JSON.stringify(patch)) ? undefined : false;
}
