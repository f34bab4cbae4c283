import { resourceId } from '../kube/resources.ts';
import { ifKnown } from './missing-evidence.ts';
import type { Attributes, Denial, Reason } from './plugin.ts';

/** The server's `admission.NewForbidden`: it names the object by its `generateName` while it has no name. */
export function forbidden(request: Attributes, cause: string, reasons?: readonly Reason[], code = 403): Denial {
  const metadata = request.name ? undefined : ifKnown(() => request.object())?.metadata;
  const name = request.name || metadata?.name || metadata?.generateName || 'Unknown';
  return { code, message: `${resourceId(request)} ${JSON.stringify(name)} is forbidden: ${cause}`, reasons };
}
