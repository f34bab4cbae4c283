import { ifKnown } from '../../admission/missing-evidence.ts';
import { PLUGINS } from '../../admission/plugins/index.ts';
import type { Ruling } from '../../admission/ruling.ts';
import { isObject } from '../../kube/json.ts';
import { containersOf, podTemplateOf } from '../../kube/pod.ts';
import type { KubeObject } from '../../kube/types.ts';
import type { LoggedRequest } from './logged-request.ts';

export const MASK = '***';

/** Shorter values, such as `true` or `8080`, are no secrets, and masking them would garble messages. */
const SHORTEST_MASKED = 6;

const CREDENTIAL = /pass|pwd|secret|token|key|credential|auth|private|cert/i;

const EXTENSIONS = new Set(PLUGINS.flatMap(({ name, isExtension }) => (isExtension ? [name] : [])));

/** The values in an object that people put passwords in: env values, arguments and ConfigMap data. */
export function privateValues(
  object: KubeObject | null | undefined,
  isPrivate = (_key: string, _value: unknown) => true,
): string[] {
  if (!object) return [];
  const { data, binaryData } = object as { data?: unknown; binaryData?: unknown };
  const values: unknown[] = [data, binaryData].flatMap((map) =>
    object.kind === 'ConfigMap' && isObject(map)
      ? Object.entries(map).flatMap(([key, value]) => (isPrivate(key, value) ? [value] : []))
      : [],
  );
  for (const { env, args, command } of containersOf(podTemplateOf(object)?.spec)) {
    values.push(...(env ?? []).map(({ value }) => value), ...(args ?? []), ...(command?.slice(1) ?? []));
  }
  return values.filter((value): value is string => typeof value === 'string' && value.length >= SHORTEST_MASKED);
}

/**
 * A policy on ConfigMaps quotes the setting that it objects to, and a verdict's message is the server's own. So there
 * a value is hidden only if its key, a password in it, its length or its mix of characters suggests a credential.
 */
function mayBeCredential(key: string, value: unknown): boolean {
  const text = String(value);
  return (
    CREDENTIAL.test(key) ||
    CREDENTIAL.test(text) ||
    text.length > 64 ||
    /:\/\/[^/\s]*:[^/\s]*@|(?=[\w+/=]*\d)[\w+/=]{16}/.test(text)
  );
}

export const unchanged = (text: string): string => text;

/** Hides an object's private values in what policies and webhooks say of it. Built-in plugins never quote them. */
export function maskFor(ruling: Ruling, logged: LoggedRequest): (text: string) => string {
  const isExtension = ({ plugin }: { plugin: string }) => EXTENSIONS.has(plugin);
  if (!ruling.refusals.some(isExtension) && !ruling.notices.some(isExtension)) return unchanged;
  const objects = [ifKnown(ruling.object), ifKnown(() => logged.old())];
  // A value that is also a name, an image or a label is on show anyway.
  const shown = JSON.stringify([logged.name, logged.home, ...objects.map(publicParts)]);
  const values = objects
    .flatMap((object) => privateValues(object, mayBeCredential))
    .filter((value) => !shown.includes(value))
    .sort((a, b) => b.length - a.length);
  return (text) =>
    values.reduce(
      (masked, value) => masked.replaceAll(value, MASK).replaceAll(JSON.stringify(value).slice(1, -1), MASK),
      text,
    );
}

function publicParts(object: KubeObject | null | undefined): unknown {
  const containers = object ? containersOf(podTemplateOf(object)?.spec) : [];
  return [object?.metadata?.labels, containers.map(({ name, image }) => [name, image])];
}
