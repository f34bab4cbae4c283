import { MINUTE, SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import type { BlockSpan } from '../../store/history.ts';

/** How far behind the newest request to keep a checkpoint. An event is replayed from the latest one before it. */
const AGES = [60 * MINUTE, 8 * MINUTE, MINUTE, 10 * SECOND, 2 * SECOND];

/**
 * When to take checkpoints while replaying up to `until`, each with all those that are then worth keeping.
 * @param isPassing Set under a backlog, when `until` will be far behind in a moment.
 */
export function checkpointsDue(
  kept: readonly Micros[],
  from: Micros,
  until: Micros,
  isPassing: boolean,
): Map<Micros, Micros[]> {
  const isWorthIt = (time: Micros) => time - (kept.at(-1) ?? 0) >= (isPassing ? 8 * MINUTE : 2 * SECOND);
  const behind = (isPassing ? [] : AGES).map((age) => until - age).filter((time) => time > from && isWorthIt(time));
  const due = new Map<Micros, Micros[]>();
  for (const time of behind.length === 0 && isWorthIt(until) ? [until] : behind) {
    due.set(time, thinned([...([...due.values()].at(-1) ?? kept), time], until));
  }
  return due;
}

/** The checkpoints worth keeping: for each age, the latest that is that old and the next to become so. */
function thinned(times: readonly Micros[], now: Micros): Micros[] {
  const kept = new Set(times.slice(-1));
  for (const age of AGES) {
    const old = times.findLast((time) => time <= now - age);
    const next = times.find((time) => time > now - age && (old === undefined || time >= old + age / 2));
    for (const time of [old, next]) if (time !== undefined) kept.add(time);
  }
  return times.filter((time) => kept.has(time));
}

/** The time near which new requests arrive. That is the log's end, unless one request claims to be far in the future. */
export function frontOf(spans: readonly BlockSpan[], end: Micros): Micros {
  const newest = spans.reduce<BlockSpan | undefined>(
    (latest, span) => (span.id > (latest?.id ?? 0) ? span : latest),
    undefined,
  );
  return newest && newest.from < end - 60 * MINUTE ? newest.from : end;
}
