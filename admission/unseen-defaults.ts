import { clone, isEqual } from '../kube/json.ts';
import { containersOf, type Pod } from '../kube/pod.ts';
import type { KubeObject } from '../kube/types.ts';
import { MissingEvidence } from './missing-evidence.ts';

// A rebuilt pod whose resources differ from the stored one's shows a LimitRange that no input does.

export const UNSEEN_DEFAULTS = new MissingEvidence(
  "a LimitRange that no input shows set this pod's resources; pass a dump with --state",
);

const resourcesOf = (pod: KubeObject) => containersOf((pod as Pod).spec).map(({ resources }) => resources ?? {});

export const hasSameResources = (a: KubeObject, b: KubeObject): boolean => isEqual(resourcesOf(a), resourcesOf(b));

/** Gives each container, in place, the resources that it really got. */
export function takeResources(pod: KubeObject, stored: KubeObject): void {
  const real = containersOf((stored as Pod).spec);
  for (const container of containersOf((pod as Pod).spec)) {
    container.resources = clone(real.find(({ name }) => name === container.name)?.resources) ?? container.resources;
  }
}
