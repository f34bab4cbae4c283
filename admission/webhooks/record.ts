import { getOwn, isObject } from '../../kube/json.ts';
import type { JsonObject } from '../../kube/types.ts';

type Annotations = Readonly<Record<string, string>>;

/** One real call of a mutating webhook, as the audit annotations tell it. */
export interface RecordedCall {
  readonly round: number;
  readonly index: number;
  readonly configuration: string;
  readonly webhook: string;
  readonly mutated: boolean;
  /** Logged from level `Request` up. */
  readonly patch: JsonObject[] | undefined;
}

const KEY = /^(?:mutation|patch)\.webhook\.admission\.k8s\.io\/(round_(\d)_index_(\d+))$/;

function parse(annotations: Annotations, kind: string, place: string): JsonObject {
  try {
    const value: unknown = JSON.parse(getOwn(annotations, `${kind}.webhook.admission.k8s.io/${place}`) ?? '{}');
    return isObject(value) ? value : {};
  } catch {
    // Some log services cut long values short. Only a change is worth that many bytes.
    return { mutated: true };
  }
}

/** The calls in the order that they were made. */
export function recordedCalls(annotations: Annotations): RecordedCall[] {
  const calls = new Map<string, RecordedCall>();
  for (const key in annotations) {
    const [, place, round, index] = KEY.exec(key) ?? [];
    if (!place || calls.has(place)) continue;
    const told = { ...parse(annotations, 'patch', place), ...parse(annotations, 'mutation', place) };
    const patch = Array.isArray(told.patch) ? told.patch.filter(isObject) : undefined;
    calls.set(place, {
      round: Number(round),
      index: Number(index),
      configuration: String(told.configuration ?? ''),
      webhook: String(told.webhook ?? ''),
      mutated: told.mutated === undefined ? patch !== undefined : told.mutated === true,
      patch,
    });
  }
  return [...calls.values()].sort((a, b) => a.round - b.round || a.index - b.index);
}

const REFUSAL =
  /^(?:admission webhook "([^"]+)" (?:denied the request|does not support dry run)|Internal error occurred: (?:failed calling|admission) webhook "([^"]+)")/;

/** The webhook that a refusal names. */
export function refuser(message: string): string | undefined {
  const [, denied, failed] = REFUSAL.exec(message) ?? [];
  return denied ?? failed;
}

/** A match condition that fails to evaluate names no webhook. */
const FAILED_CONDITION = /^[\w.-]+ "[^"]*" is forbidden: \[?expression '/;

/** Both kinds of webhook refuse in the same words, but only a mutating one leaves an annotation when it is called. */
export const REFUSALS = {
  mutate: {
    test(message: string, annotations: Annotations): boolean {
      const name = refuser(message);
      const last = name === undefined ? undefined : recordedCalls(annotations).at(-1);
      return last !== undefined && last.webhook === name && !last.mutated;
    },
  },
  validate: { test: (message: string) => REFUSAL.test(message) || FAILED_CONDITION.test(message) },
};
