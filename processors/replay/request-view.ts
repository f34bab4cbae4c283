import type { Phase } from '../../admission/chain.ts';
import { MissingEvidence } from '../../admission/missing-evidence.ts';
import type { Attributes } from '../../admission/plugin.ts';
import { METADATA_LOST } from '../../ingest/wrappers/elastic.ts';
import type { KubeObject } from '../../kube/types.ts';
import type { LoggedRequest } from './logged-request.ts';
import { optionsOf } from './request-options.ts';

const NO_METADATA = new MissingEvidence("Elastic's pipeline dropped this object's metadata; export event.original");

/** A logged request as plugins see it in one phase. Whatever costs parsing is a getter. */
export class RequestView implements Attributes {
  readonly target: Attributes['target'];
  readonly operation: Attributes['operation'];
  readonly group: string;
  readonly version: string;
  readonly resource: string;
  readonly subresource: string;
  readonly namespace: string;
  readonly dryRun: boolean;
  readonly object: Attributes['object'];
  readonly #isUnaltered: boolean;
  readonly #logged: LoggedRequest;
  readonly #phase: Phase;

  constructor(logged: LoggedRequest, phase: Phase, object: () => KubeObject, isUnaltered: boolean) {
    const { target, request } = logged;
    this.target = target;
    this.operation = target.operation;
    this.group = target.group;
    this.version = target.version;
    this.resource = target.resource;
    this.subresource = target.subresource;
    this.namespace = request.namespace;
    this.dryRun = request.dryRun;
    this.object = object as Attributes['object'];
    this.#isUnaltered = isUnaltered;
    this.#logged = logged;
    this.#phase = phase;
  }

  get id(): string {
    return this.#logged.request.id;
  }

  get time(): number {
    return this.#logged.request.time;
  }

  get name(): string {
    return this.#phase === 'mutate' ? this.#logged.request.name : this.#logged.name;
  }

  get likeness(): Attributes['likeness'] {
    return this.#isUnaltered ? this.#logged.likeness : undefined;
  }

  get storedLikeness(): Attributes['storedLikeness'] {
    return this.#isUnaltered ? this.#logged.storedLikeness : undefined;
  }

  get keepsImages(): boolean {
    return this.#isUnaltered && this.#logged.keepsImages;
  }

  get user(): Attributes['user'] {
    return this.#logged.request.user;
  }

  get auditAnnotations(): Attributes['auditAnnotations'] {
    return this.#logged.annotations;
  }

  get lostMetadata(): Attributes['lostMetadata'] {
    return this.#logged.annotations[METADATA_LOST] ? NO_METADATA : undefined;
  }

  get recordedRefusal(): Attributes['recordedRefusal'] {
    return this.#logged.record.denial;
  }

  oldObject<T>(): T {
    return this.#logged.old() as T;
  }

  patch(): unknown {
    return this.#logged.patch();
  }

  options(): KubeObject | null {
    return optionsOf(this.#logged.request, this.operation);
  }
}
