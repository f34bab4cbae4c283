import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

export interface Growth {
  /** How many times each read and lease write is repeated. */
  readonly noise?: number;
  /** Puts every workload of every copy into one namespace. */
  readonly oneNamespace?: boolean;
  /** Gives each pod a spec of its own, so that no result can be reused. */
  readonly distinctPods?: boolean;
}

interface Event {
  readonly auditID: string;
  readonly verb: string;
  readonly objectRef?: { readonly resource?: string; readonly name?: string };
  readonly responseObject?: { readonly metadata?: { readonly name?: string } };
}

/** Stands wherever a copy puts its number. */
const MARK = '\0';
const MINUTES_APART = 3;

/** Copies of the bundled example without end, each later than the last and with its own namespaces, ids and images. */
export function* copiesOfExample(growth: Growth): Generator<string> {
  const template = templateOf(growth);
  for (let copy = 0; ; copy++) {
    const later = (minute: string) =>
      new Date(Date.parse(`${minute}Z`) + copy * MINUTES_APART * 60_000).toISOString().slice(0, 16);
    const another = (hex: string) => ((Number.parseInt(hex, 16) + copy) % 2 ** 32).toString(16).padStart(8, '0');
    yield template
      .replaceAll(MARK, `-${copy}`)
      .replace(/\b[0-9a-f]{8}(?=-[0-9a-f]{4}-)/g, another)
      .replace(/\d{4}-\d\d-\d\dT\d\d:\d\d/g, later);
  }
}

function templateOf({ noise = 1, oneNamespace, distinctPods }: Growth): string {
  const text = gunzipSync(readFileSync(new URL('../examples/audit.jsonl.gz', import.meta.url))).toString();
  const lines = text
    .trimEnd()
    .split('\n')
    .map((line) => ({ line, event: JSON.parse(line) as Event }));
  const namesOf = (...resources: string[]) => {
    const creates = lines.filter(
      ({ event }) => event.verb === 'create' && resources.includes(event.objectRef?.resource ?? ''),
    );
    return creates.map(({ event }) => event.objectRef?.name).join('|');
  };
  const namespaces = new RegExp(`(?<=["/])(?:${namesOf('namespaces')})(?=["/?\\\\])`, 'g');
  const workloads = new RegExp(`(?<=["/])(?:${namesOf('deployments', 'cronjobs')})(?=["/?\\\\-])`, 'g');

  const marked = lines.flatMap(({ line, event: { auditID, verb, objectRef, responseObject } }) => {
    const resource = objectRef?.resource ?? '';
    if (oneNamespace && ['namespaces', 'resourcequotas', 'serviceaccounts'].includes(resource)) return [];
    let copy = oneNamespace
      ? line.replace(namespaces, 'everything').replace(workloads, `$&${MARK}`)
      : line.replace(namespaces, `$&${MARK}`).replace(/"image":"[^"]+/g, `$&${MARK}`);
    if (distinctPods && resource === 'pods') {
      copy = copy.replaceAll('"value":"info"', `"value":"${responseObject?.metadata?.name ?? auditID}${MARK}"`);
    }
    const repeats = ['get', 'list', 'watch'].includes(verb) || resource === 'leases' ? noise : 1;
    return Array.from(
      { length: repeats },
      (_, n) => `${copy.replace(auditID, auditID.slice(0, -4) + String(n).padStart(4, '0'))}\n`,
    );
  });
  return marked.join('');
}
