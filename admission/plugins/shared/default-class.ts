import { getOwn } from '../../../kube/json.ts';
import type { KubeObject } from '../../../kube/types.ts';

/** Later than any real time: a class from a scenario has yet to be created. */
const NOT_YET = '9999';

/** The name of the newest class that one of these annotations marks as the default. Of equals, the first by name. */
export function defaultClassName(classes: readonly KubeObject[], ...annotations: string[]): string | undefined {
  const created = ({ metadata }: KubeObject) => metadata?.creationTimestamp ?? NOT_YET;
  let newest: KubeObject | undefined;
  for (const candidate of classes) {
    if (!annotations.some((key) => getOwn(candidate.metadata?.annotations, key) === 'true')) continue;
    if (!newest || created(candidate) > created(newest)) newest = candidate;
  }
  return newest?.metadata?.name;
}
