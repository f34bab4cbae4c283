import { type Change, type Space, sectionOf } from '../state/cluster-state.ts';

const KEY = 'resized-pods';

/** A resized pod is charged for what its status says too, so there status writes are no longer noise. */
export function followResizes(space: Space, { resource, name, after }: Change, subresource: string | undefined): void {
  if (subresource === 'resize') sectionOf(space, KEY, () => new Set<string>()).add(name);
  else if (resource === 'pods' && !after) resizedIn(space)?.delete(name);
}

export const resizedIn = (space: Space | undefined) => space?.sections.get(KEY) as Set<string> | undefined;
