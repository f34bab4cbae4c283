import type { JsonObject } from '../kube/types.ts';
import type { Context } from './context.ts';
import { asString, tryParse } from './json.ts';
import { endOfValue, membersOf } from './json-text.ts';
import { readEvent } from './unwrap.ts';
import { refOfUri } from './uri.ts';

/** The API server's own mark for an event that lost its bodies. */
export const TRUNCATED = 'audit.k8s.io/truncated';

const KEPT = new Set(
  `level auditID stage requestURI verb user impersonatedUser userAgent objectRef responseStatus
   requestReceivedTimestamp stageTimestamp`.split(/\s+/),
);
const QUOTED_EVENT = /"\{\\"kind\\":\\"Event\\"[^"\\]*(?:\\(?:u\w{4}|[^u])[^"\\]*){0,500}/;

/**
 * Reads the head of an event that was cut short, also from a wrapper that was cut with it. A whole `requestObject` is
 * dropped too, because the annotations that say how webhooks changed it are gone. False if the head is not readable.
 */
export function readCutEvent(text: string, context: Context): boolean {
  const event = headOf(text) ?? headOf(asString(tryParse(`${QUOTED_EVENT.exec(text)?.[0]}"`)) ?? '');
  if (!event) return false;
  event.objectRef ??= refOfUri(asString(event.requestURI) ?? '');
  event.annotations = { [TRUNCATED]: 'true' };
  // In a file, the event before it tells its time better than the file does.
  const neighbour = context.progress.origin.offset === undefined ? undefined : context.batch.lastTime;
  readEvent(event, { ...context, stamp: context.stamp ?? neighbour });
  return true;
}

function headOf(text: string): JsonObject | undefined {
  const event: JsonObject = {};
  for (const [key, start] of membersOf(text, 0)) {
    if (KEPT.has(key)) event[key] = tryParse(text.slice(start, Math.max(start, endOfValue(text, start))));
  }
  return event.auditID !== undefined && event.verb ? event : undefined;
}
