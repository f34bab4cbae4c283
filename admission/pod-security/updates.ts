import { isObject } from '../../kube/json.ts';
import { CONTAINER_LISTS, type Pod } from '../../kube/pod.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Attributes } from '../plugin.ts';
import { AUDIT_VIOLATIONS, ENFORCE_POLICY } from './record.ts';

/**
 * Whether the server looks at this pod update: only when it adds a container or changes an image.
 * Undefined when nothing shows.
 */
export function isSignificantUpdate(request: Attributes, minor: number): boolean | undefined {
  if (request.subresource === 'resize' || request.keepsImages) return false;
  const patch = request.patch();
  const pod = ifKnown(() => request.object<Pod>());
  const old = pod && ifKnown(() => request.oldObject<Pod>());
  if (pod?.spec && old?.spec) return changesImages(pod, old);

  // The server names its policy only after it has looked, or else to say that it never looks.
  const { [ENFORCE_POLICY]: enforced = 'privileged:latest', [AUDIT_VIOLATIONS]: audited } = request.auditAnnotations;
  if (enforced !== 'privileged:latest' || audited) return true;
  if (Array.isArray(patch)) return significanceOfOperations(patch);
  if (isObject(patch) && !namesImage(patch.spec)) return false;
  // Any change to a spec raises the generation. On v1.33 a pod from before the upgrade may count from zero.
  return minor >= 34 && pod?.metadata?.generation === 1 ? false : undefined;
}

function changesImages({ spec }: Pod, { spec: old }: Pod): boolean {
  const isSame = (list: 'containers' | 'initContainers') => {
    const [now = [], before = []] = [spec[list], old[list]];
    return now.length === before.length && now.every(({ image }, index) => image === before[index]?.image);
  };
  const isKnown = ({ name, image }: { name: string; image?: string }) =>
    old.ephemeralContainers?.some((other) => other.name === name && other.image === image);
  return !isSame('containers') || !isSame('initContainers') || !(spec.ephemeralContainers ?? []).every(isKnown);
}

function namesImage(spec: unknown): boolean {
  const containers = isObject(spec) ? CONTAINER_LISTS.flatMap((list) => spec[list] ?? []) : [];
  return containers.some((container) => isObject(container) && 'image' in container);
}

/** A JSON pointer to an image, or to something that holds one. */
const COVERS_IMAGE = /^(\/spec(\/(containers|initContainers|ephemeralContainers)(\/[^/]+(\/image)?)?)?)?$/;

function significanceOfOperations(operations: unknown[]): boolean | undefined {
  const writes = operations.filter(isObject).filter(({ op, path }) => op !== 'test' && COVERS_IMAGE.test(String(path)));
  if (writes.length === 0) return false;
  const adds = writes.every(
    ({ op, path }) => op === 'add' && /^\/spec\/ephemeralContainers\/[^/]+$/.test(String(path)),
  );
  return adds || undefined;
}
