import { isObject } from '../kube/json.ts';
import type { Json, JsonObject } from '../kube/types.ts';
import { canonicalLine } from './canonical.ts';
import { type Context, skip } from './context.ts';
import { MAX_WRAPPING } from './limits.ts';
import { Reason } from './reasons.ts';
import { scanLine } from './scan.ts';
import { WRAPPERS } from './wrappers/index.ts';
import { addedCluster } from './wrappers/shipper.ts';
import { isEvent } from './wrappers/wrapper.ts';

/** Opens wrappers until it comes to events. It never looks inside an event, whose bodies are its author's to fill. */
export function unwrap(value: Json | undefined, context: Context): void {
  const { batch, progress, cluster, stamp } = context;
  const depth = context.depth + 1;
  if (depth > MAX_WRAPPING) skip(Reason.tooWrapped, context);
  else if (typeof value === 'string') progress.readString(value, { batch, progress, cluster, stamp, depth });
  else if (Array.isArray(value)) {
    const inner = { batch, progress, cluster, stamp, depth };
    for (const item of value) unwrap(item, inner);
  } else if (isObject(value)) unwrapRecord(value, context);
  else skip(Reason.unrelated, context);
}

function unwrapRecord(record: JsonObject, { batch, progress, cluster, stamp, depth }: Context): void {
  const context = {
    batch,
    progress,
    cluster: addedCluster(record) ?? cluster,
    stamp: record['@timestamp'] ?? record.timestamp ?? record.time ?? record._time ?? record.TimeGenerated ?? stamp,
    depth: depth + 1,
  };
  if (isEvent(record)) {
    readEvent(record, context);
    return;
  }
  for (const wrapper of WRAPPERS) {
    const inside = wrapper.open(record);
    if (inside === undefined) continue;
    context.cluster = wrapper.cluster?.(record) ?? context.cluster;
    unwrap(inside, context);
    return;
  }
  skip(Reason.unrelated, context);
}

/** Rewrites a parsed event in the API server's form, and scans that like any other line. */
export function readEvent(event: JsonObject, context: Context): void {
  const text = canonicalLine(event, [context.stamp, context.progress.origin.time]);
  const sheet = text === undefined ? undefined : ({ text, encoding: 'utf8', canonical: true } as const);
  if (!sheet || !scanLine(sheet, 0, sheet.text.length, context)) skip(Reason.incomplete, context);
}
