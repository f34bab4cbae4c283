import type { JsonObject } from '../../kube/types.ts';
import { asObject, tryParse } from '../json.ts';
import { endOfMatch, endOfValue } from '../json-text.ts';
import { unparsed } from '../unparsed.ts';

const ENTRY = /^\{"(?:protoPayload|insertId)":/;
/** Cloud Logging puts `@type` first. A Status is left to be parsed, for its code. */
const TYPE = /\{"@type":"[\w./-]*(?<!\.Status)",?/y;
const PLACEHOLDER = 'kube-whatif: left as text';

/** Parses a compact log entry except for its two bodies, which halves the time that it takes. */
export function parseAroundBodies(json: string): JsonObject | undefined {
  if (!ENTRY.test(json) || json.includes('\n')) return undefined;
  const bodies: [key: string, text: string][] = [];
  let rest = '';
  let from = 0;
  for (const key of ['request', 'response']) {
    const found = json.indexOf(`"${key}":{`, from);
    const start = found + key.length + 3;
    const members = found < 0 ? -1 : endOfMatch(TYPE, json, start);
    const end = members < 0 ? -1 : endOfValue(json, start);
    if (end < 0) continue;
    bodies.push([key, `{${json.slice(members, end)}`]);
    rest += `${json.slice(from, start)}"${PLACEHOLDER}"`;
    from = end;
  }
  const entry = asObject(tryParse(rest + json.slice(from)));
  const payload = asObject(entry?.protoPayload);
  for (const [key, text] of bodies) {
    // What was taken out lay somewhere else, so the shortcut does not hold.
    if (payload?.[key] !== PLACEHOLDER) return undefined;
    payload[key] = unparsed(text);
  }
  return entry;
}
