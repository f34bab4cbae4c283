// The text format of `--audit-log-format=legacy`: TIME AUDIT: id="…" stage="…" method="…" user="…" uri="…" response="…"
import type { JsonObject } from '../kube/types.ts';
import { asString, tryParse } from './json.ts';
import { refOfUri } from './uri.ts';

const START = /(?:^| )(\d{4}-\S{1,40}) AUDIT: (?=id=")/;
const FIELD = / ([a-z-]+)=("[^"\\]*(?:\\.[^"\\]*){0,10000}")/g;

export function legacyEvent(line: string): JsonObject | undefined {
  const time = START.exec(line)?.[1];
  if (!time) return undefined;
  const fields = new Map([...line.matchAll(FIELD)].map(([, key, value = '']) => [key, asString(tryParse(value))]));
  const user = (name: string, groups: string) => ({
    username: fields.get(name),
    groups: tryParse(`[${fields.get(groups) ?? ''}]`),
  });
  return {
    level: 'Metadata',
    auditID: fields.get('id'),
    stage: fields.get('stage'),
    requestURI: fields.get('uri'),
    verb: fields.get('method'),
    user: user('user', 'groups'),
    impersonatedUser: (fields.get('as') ?? '<self>') === '<self>' ? undefined : user('as', 'asgroups'),
    userAgent: fields.get('user-agent'),
    objectRef: refOfUri(fields.get('uri') ?? ''),
    responseStatus: { code: fields.get('response') },
    requestReceivedTimestamp: time,
  };
}
