import Type from 'typebox';

const oneOf = <const Words extends string[]>(...words: Words) =>
  Type.Unsafe<Words[number]>({ type: 'string', enum: words });
const text = (description: string) => Type.Optional(Type.String({ description }));
const time = (description: string) => Type.Optional(Type.String({ format: 'date-time', description }));
const names = (description: string) => Type.Optional(Type.Array(Type.String(), { description }));

export const Outcome = oneOf('allow', 'deny', 'unknown');

/** An answer whose fields docs/reports.md describes. */
export const Document = Type.Object({}, { additionalProperties: true });

export const Failure = Type.Object({ error: Type.String({ description: 'One sentence that names the cause.' }) });

export const ClusterName = Type.String({ pattern: '^[\\w.:@-]{1,100}$' });
export const ScenarioName = Type.String({ pattern: '^\\w[\\w.:-]{0,99}$' });

/** The parameters that narrow an answer. */
export const FILTER = {
  scenario: names('Only these scenarios.'),
  cluster: text('Only this cluster.'),
  namespace: names('Only these namespaces.'),
  since: time('Only requests from this time on.'),
  until: time('Only requests before this time.'),
};

export const PAGING = {
  limit: Type.Integer({ minimum: 1, maximum: 10_000, default: 100 }),
  cursor: text('The `next` of the page before.'),
};

export const pageOf = <Item extends Type.TSchema>(item: Item) =>
  Type.Object({
    items: Type.Array(item),
    next: Type.Union([Type.String(), Type.Null()], { description: 'Null on the last page.' }),
  });

export const Verdict = Type.Object({
  id: Type.String({ description: "The auditID, or a review's request.uid." }),
  time: Type.String({ format: 'date-time' }),
  cluster: Type.String(),
  scenario: Type.String(),
  user: Type.String(),
  impersonator: text('Who acted as `user`.'),
  operation: oneOf('CREATE', 'UPDATE', 'DELETE', 'CONNECT'),
  group: text('Absent for the core group.'),
  resource: Type.String(),
  subresource: Type.Optional(Type.String()),
  namespace: Type.String(),
  name: Type.String(),
  workload: text('The top owner, as Kind/name.'),
  dryRun: Type.Optional(Type.Boolean()),
  actual: Type.Optional(oneOf('allow', 'deny')),
  verdict: Outcome,
  plugin: Type.Optional(Type.String()),
  code: Type.Optional(Type.Integer()),
  message: text('What the API server would have answered.'),
  reason: text('Why the verdict is unknown.'),
  warnings: Type.Array(Type.String()),
});

export const ScenarioStatus = Type.Object({
  name: Type.String(),
  state: oneOf('replaying', 'live'),
  progress: Type.Number({ minimum: 0, maximum: 1 }),
});

export const Status = Type.Object({
  problems: Type.Array(Type.String(), { description: 'Why the service is not ready.' }),
  caughtUp: Type.Boolean({ description: 'Whether all known input is stored and judged.' }),
  events: Type.Integer({ description: 'Since the process started.' }),
  deadLetters: Type.Integer({ description: 'Since the process started.' }),
  bufferedBytes: Type.Integer(),
  partitions: Type.Array(Type.Object({ topic: Type.String(), partition: Type.Integer(), lag: Type.Integer() })),
  scenarios: Type.Array(ScenarioStatus),
});

export const DeadLetter = Type.Object({
  time: Type.String({ format: 'date-time', description: 'When it was received.' }),
  place: Type.String({ description: 'From Kafka, `topic/partition@offset`.' }),
  reason: Type.String(),
});

export const Review = Type.Object(
  { request: Type.Object({ uid: Type.String() }, { additionalProperties: true }) },
  { additionalProperties: true, description: 'An admission.k8s.io/v1 AdmissionReview.' },
);
