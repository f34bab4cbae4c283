import { isMalformed } from '../../admission/missing-evidence.ts';
import { ALLOWED } from '../../admission/record.ts';
import type { Request } from '../../ingest/types.ts';
import { APPARMOR_ANNOTATION, prepareForCreate } from '../../kube/create.ts';
import { applyDefaults } from '../../kube/defaults.ts';
import { clone } from '../../kube/json.ts';
import { containersOf, type Pod } from '../../kube/pod.ts';
import { remembering, rememberingFrozen } from '../../kube/remember.ts';
import type { KubeObject, Target } from '../../kube/types.ts';
import { injectorsOf } from '../findings/injections.ts';
import { type Outline, outlineOf } from '../state/object-text.ts';
import { LoggedRequest, type Surroundings } from './logged-request.ts';

const nothing = (): undefined => undefined;

/** A create that nobody sent, as a dry run that the real cluster is taken to allow. */
export function imaginedCreate(
  target: Target,
  namespace: string,
  name: string,
  requestJson: () => string,
  username: string,
  around: Surroundings,
): LoggedRequest {
  const { operation, group, version, resource, subresource } = target;
  const time = around.state.now;
  const request: Request = {
    operation,
    group,
    version,
    resource,
    subresource,
    namespace,
    name,
    time,
    id: '00000000-0000-0000-0000-000000000000',
    receivedAt: time,
    verb: 'create',
    uri: '',
    user: { username, groups: ['system:authenticated'] },
    username,
    impersonator: undefined,
    userAgent: '',
    dryRun: true,
    status: { code: 201 },
    annotations: {},
    requestJson,
    responseJson: nothing,
    oldJson: nothing,
  };
  return new LoggedRequest(request, target, ALLOWED, around);
}

/** The create of an object that exists, and so is past mutation already. */
export function imaginedAgain(
  target: Target,
  namespace: string,
  object: KubeObject,
  username: string,
  around: Surroundings,
): LoggedRequest {
  const logged = imaginedCreate(
    target,
    namespace,
    object.metadata?.name ?? '',
    () => JSON.stringify(object),
    username,
    around,
  );
  logged.assumeStored(object);
  return logged;
}

/** Spares an unstored pod the built-in mutators where only Pod Security judges it, which reads nothing that they add. */
export function takeAsWritten(logged: LoggedRequest, { triesOnlyLevels, minor }: Surroundings, known?: Outline): void {
  if (!triesOnlyLevels || injectorsOf(logged.annotations)) return;
  const outline = known ?? outlineOf(logged.request.requestJson() ?? '');
  const likeness = outline && completerFor(minor)(outline.likeness);
  if (likeness) logged.assumeOutline({ metadata: outline.metadata, likeness });
}

const completerFor = remembering(100, (minor: number) =>
  rememberingFrozen((written: Pod) => (isPlain(written) ? written : completed(written, minor))),
);

/** Null for a forged pod, which is left to the chain to doubt. */
function completed(written: Pod, minor: number): Pod | null {
  try {
    const pod = prepareForCreate(applyDefaults({ ...clone(written), apiVersion: 'v1' }), minor);
    Object.freeze(pod.spec);
    return Object.freeze(pod);
  } catch (thrown) {
    if (isMalformed(thrown)) return null;
    throw thrown;
  }
}

/** Of what the server does to a new pod, only these bear on Pod Security. */
const isPlain = ({ metadata, spec }: Pod): boolean =>
  !(spec.hostNetwork && containersOf(spec).some(({ ports }) => ports?.some(({ hostPort }) => !hostPort))) &&
  !spec.volumes?.some(({ image }) => image) &&
  !Object.keys(metadata?.annotations ?? {}).some((key) => key.startsWith(APPARMOR_ANNOTATION));
