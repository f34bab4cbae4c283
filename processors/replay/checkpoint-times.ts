import { MINUTE, SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';

/** How far behind the newest request to keep a checkpoint. An event is replayed from the latest one before it. */
const AGES = [60 * MINUTE, 8 * MINUTE, MINUTE, 10 * SECOND, 2 * SECOND];

/** When to take checkpoints while replaying from the last one up to `until`. */
export function checkpointsDue(last: Micros, from: Micros, until: Micros): Micros[] {
  const isWorthIt = (time: Micros) => time - last >= 2 * SECOND;
  const behind = AGES.map((age) => until - age).filter((time) => time > from && isWorthIt(time));
  return behind.length === 0 && isWorthIt(until) ? [until] : behind;
}

/** The checkpoints worth keeping: for each age, the latest that is that old and the next to become so. */
export function thinned(times: readonly Micros[], now: Micros): Micros[] {
  const kept = new Set(times.slice(-1));
  for (const age of AGES) {
    const old = times.findLast((time) => time <= now - age);
    const next = times.find((time) => time > now - age && (old === undefined || time >= old + age / 2));
    for (const time of [old, next]) if (time !== undefined) kept.add(time);
  }
  return times.filter((time) => kept.has(time));
}
