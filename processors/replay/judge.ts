import { admit } from '../../admission/admit.ts';
import { seenByValidation } from '../../admission/rebuild.ts';
import { ALLOWED, REVIEWED, type Recorded, recordOfRefusal } from '../../admission/record.ts';
import type { Ruling, World } from '../../admission/ruling.ts';
import type { Request } from '../../ingest/types.ts';
import type { Target } from '../../kube/types.ts';
import { trackInjections } from '../findings/injections.ts';
import { collectionOf, effectOf } from '../state/effects.ts';
import type { Entry } from '../state/entry.ts';

import { takeAsWritten } from './imagined.ts';
import { LoggedRequest } from './logged-request.ts';
import type { Replay } from './observer.ts';
import type { Trial } from './trial.ts';

/** A request with the evidence around it. Undefined if it failed outside admission, and so gets no verdict. */
export function examine(request: Request, target: Target, replay: Replay): LoggedRequest | undefined {
  const record = recordOf(request, replay.trials[0] as Trial);
  if (!record) return undefined;
  const logged = new LoggedRequest(request, target, record, replay);
  if (logged.isPodCreate) trackInjections(logged, replay.state);
  if (logged.isPodCreate && record.denial) takeAsWritten(logged, replay);
  return logged;
}

function recordOf(request: Request, { chain }: Trial): Recorded | undefined {
  const { status } = request;
  if (!status) return REVIEWED;
  return status.code < 400
    ? ALLOWED
    : recordOfRefusal({ code: status.code, message: status.message ?? '' }, request.annotations, chain);
}

/** One object that a request is about, with the name that the state keeps it under. */
export interface Part {
  readonly key: string;
  readonly logged: LoggedRequest;
}

/** The single deletes that a `deletecollection` amounts to, by name; for any other request, itself. */
export function partsOf(logged: LoggedRequest, key: string, replay: Replay): Part[] {
  const { request, target, record } = logged;
  // A literal within a literal would be built by V8's runtime, for every request.
  const whole = { key, logged };
  if (request.verb !== 'deletecollection' || record.denial) return [whole];
  return collectionOf(logged, replay.state).map(([name, entry]) => ({
    key: name,
    logged: new LoggedRequest(request, target, record, replay, entry),
  }));
}

/** The server admits the items of a collection one by one, and the first refusal fails the request. */
export function rule(parts: readonly Part[], world: World): Ruling | undefined {
  let worst: Ruling | undefined;
  for (const { logged } of parts) {
    const ruling = admit(logged, world);
    if (ruling.verdict === 'deny') return ruling;
    if (worst?.verdict !== 'unknown') worst = ruling;
  }
  return worst;
}

/** What a request that really succeeded left of its object. See `effectOf`. */
export function realEffect(logged: LoggedRequest, replay: Replay): Entry | null | undefined {
  if (logged.record.denial || logged.request.dryRun) return undefined;
  return effectOf(logged, () => seenByValidation(logged, replay.trials[0] as Trial), replay.state);
}
