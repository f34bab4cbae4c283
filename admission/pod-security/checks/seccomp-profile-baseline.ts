import type { Check, Inspect } from '../check.ts';
import { plural, quoted, setters, sortedSet } from '../wording.ts';

export const isUnconfined = ({ type }: { type: string }) => type !== 'RuntimeDefault' && type !== 'Localhost';

const inspectAnnotations: Inspect = ({ annotations, containers }) => {
  const keys = containers.map(({ name }) => `container.seccomp.security.alpha.kubernetes.io/${name}`);
  const forbidden = sortedSet(
    ['seccomp.security.alpha.kubernetes.io/pod', ...keys].flatMap((key) => {
      const value = annotations?.[key] ?? 'runtime/default';
      return /^((runtime|docker)\/default$|localhost\/)/.test(value) ? [] : [`${key}=${JSON.stringify(value)}`];
    }),
  );
  return forbidden.length > 0 ? `forbidden ${plural('annotation', forbidden)} ${forbidden.join(', ')}` : undefined;
};

export const inspectSeccompFields: Inspect = (pod) => {
  const found = setters(pod, (context) => context.seccompProfile, isUnconfined);
  if (!found) return undefined;
  const types = sortedSet(found.values.map(({ type }) => type));
  return `${found.who} must not set securityContext.seccompProfile.type to ${quoted(types)}`;
};

/** A seccomp profile is optional, but may not be turned off. Before v1.19 it was set by annotation. */
export const seccompProfileBaseline: Check = {
  id: 'seccompProfile_baseline',
  level: 'baseline',
  reason: 'seccompProfile',
  revisions: [
    { since: 0, inspect: inspectAnnotations },
    { since: 19, inspect: inspectSeccompFields, tightens: true },
  ],
};
