import { validateName } from '../../../kube/names.ts';
import type { UserInfo } from '../../../kube/types.ts';
import type { AccessQuery } from '../../rbac.ts';
import { BOOL, opaque, STRING, type Type } from '../check/types.ts';
import { orUnknown } from '../run/activation.ts';
import { CelError, LibraryValue, type Result, type Value } from '../values/value.ts';
import { type Library, method, scanCost } from './overload.ts';
import { trim } from './strings.ts';

/** A question for the cluster's authorizer. RBAC ignores the selectors. */
export interface AccessCheck extends AccessQuery {
  readonly fieldSelector?: string;
  readonly labelSelector?: string;
}

export interface Decision {
  readonly allowed: boolean;
  readonly reason?: string;
}

/** What the host supplies as `authorizer`. */
export interface Authorizer {
  readonly user: UserInfo;
  /** What `authorizer.requestResource` asks about. */
  readonly request: Pick<AccessCheck, 'group' | 'resource' | 'subresource' | 'namespace' | 'name'>;
  /** @throws {MissingEvidence} when the answer is not known. */
  authorize(check: AccessCheck): Decision;
}

type Question = Omit<AccessCheck, 'verb'>;

/** A check on its way from `authorizer` to a decision. Each stage is a type of its own, with its own methods. */
class Check extends LibraryValue {
  readonly stage: Type;
  readonly host: Authorizer;
  readonly question: Question;
  readonly decision: Decision | undefined;

  constructor(stage: Type, host: Authorizer, question: Question, decision?: Decision) {
    super();
    this.stage = stage;
    this.host = host;
    this.question = question;
    this.decision = decision;
  }

  get typeName(): string {
    return this.stage.name;
  }

  equals(other: Check): boolean {
    return this === other;
  }

  next(stage: Type, added: Partial<Question>): Check {
    return new Check(stage, this.host, { ...this.question, ...added });
  }
}

function stageType(name: string): Type<Check> {
  const accepts = (value: Value): value is Check => value instanceof Check && value.stage === type;
  const type: Type<Check> = { ...opaque(`kubernetes.authorization.${name}`, Check), accepts };
  return type;
}

export const AUTHORIZER = stageType('Authorizer');
export const RESOURCE_CHECK = stageType('ResourceCheck');
const PATH_CHECK = stageType('PathCheck');
const GROUP_CHECK = stageType('GroupCheck');
const DECISION = stageType('Decision');

/** So dear that an expression can make only two checks. */
const CHECK_COST = 350_000;

export function authorizerValue(host: Authorizer): Value {
  return new Check(AUTHORIZER, host, { user: host.user });
}

export function requestResourceValue(host: Authorizer): Value {
  const { group, resource, subresource, namespace, name } = host.request;
  return new Check(RESOURCE_CHECK, host, { user: host.user, group, resource, subresource, namespace, name });
}

function serviceAccount(check: Check, namespace: string, name: string): Result {
  if (validateName('dns1123Subdomain', name).length > 0) return new CelError('Invalid service account name');
  if (validateName('dns1123Label', namespace).length > 0) return new CelError('Invalid service account namespace');
  const groups = ['system:serviceaccounts', `system:serviceaccounts:${namespace}`];
  return check.next(AUTHORIZER, { user: { username: `system:serviceaccount:${namespace}:${name}`, groups } });
}

function decide({ host, question }: Check, verb: string): Result {
  return orUnknown((asked) => new Check(DECISION, host, question, host.authorize(asked)), { ...question, verb });
}

function required(field: 'path' | 'resource', stage: Type): (check: Check, text: string) => Result {
  return (check, text) =>
    trim(text) === '' ? new CelError(`${field} must not be empty`) : check.next(stage, { [field]: text });
}

function selectorCost(_: Check, { length }: string): number {
  return 10 + scanCost(length) + 50 * Math.ceil(length / 2);
}

export const authorizer: Library = [
  method('serviceAccount', [AUTHORIZER, STRING, STRING], AUTHORIZER, serviceAccount),
  method('path', [AUTHORIZER, STRING], PATH_CHECK, required('path', PATH_CHECK)),
  method('group', [AUTHORIZER, STRING], GROUP_CHECK, (check, group) => check.next(GROUP_CHECK, { group })),
  method('resource', [GROUP_CHECK, STRING], RESOURCE_CHECK, required('resource', RESOURCE_CHECK)),
  ...['subresource', 'namespace', 'name', 'fieldSelector', 'labelSelector'].map((field) =>
    method(
      field,
      [RESOURCE_CHECK, STRING],
      RESOURCE_CHECK,
      (check, text) => check.next(RESOURCE_CHECK, { [field]: text }),
      {
        cost: field.endsWith('Selector') ? selectorCost : undefined,
      },
    ),
  ),
  ...[PATH_CHECK, RESOURCE_CHECK].map((stage) =>
    method('check', [stage, STRING], DECISION, decide, { cost: () => CHECK_COST }),
  ),
  method('allowed', [DECISION], BOOL, ({ decision }) => decision?.allowed ?? false),
  method('reason', [DECISION], STRING, ({ decision }) => decision?.reason ?? ''),
  // RBAC never fails to answer.
  method('errored', [DECISION], BOOL, () => false),
  method('error', [DECISION], STRING, () => ''),
];
