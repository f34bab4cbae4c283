import { getOwn, setOwn } from '../../../kube/json.ts';
import type { Container, Pod } from '../../../kube/pod.ts';
import type { Range } from './ranges.ts';

const SIDES = [
  ['requests', 'request'],
  ['limits', 'limit'],
] as const;

/** Fills in what each container leaves unset, and says so in the pod's annotation as the server does. */
export function applyResourceDefaults({ defaults }: Range, pod: Pod): void {
  const notes: string[] = [];
  const fill = (container: Container, role: string) => {
    for (const [side, word] of SIDES) {
      const unset = defaults[side].filter(([resource]) => getOwn(container.resources?.[side], resource) === undefined);
      if (!unset.length) continue;
      container.resources ??= {};
      container.resources[side] ??= {};
      for (const [resource, amount] of unset) setOwn(container.resources[side], resource, amount);
      notes.push(`${unset.map(([resource]) => resource).join(', ')} ${word} for ${role} ${container.name}`);
    }
  };
  for (const container of pod.spec.containers ?? []) fill(container, 'container');
  for (const container of pod.spec.initContainers ?? []) fill(container, 'init container');
  if (!notes.length) return;

  pod.metadata ??= {};
  pod.metadata.annotations ??= {};
  pod.metadata.annotations['kubernetes.io/limit-ranger'] = `LimitRanger plugin set: ${notes.join('; ')}`;
}
