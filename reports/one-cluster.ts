import { InputError } from '../kube/input-error.ts';
import { unique } from './collections.ts';
import { listed } from './text/words.ts';

/** For output that is applied, and so goes to whichever cluster `kubectl` points at. */
export function checkOneCluster(names: readonly string[]): void {
  const clusters = unique(names);
  if (clusters.length > 1)
    throw new InputError(
      `this format is for one cluster at a time; choose among ${listed(clusters, 5)} with --cluster`,
    );
}
