// What other tools accept, restated for the parts that our formats use. Each is closed, so a new field fails here until
// it has been looked up in the source that is named.
import Type from 'typebox';

const closed = (properties) => Type.Object(properties, { additionalProperties: false });
const text = Type.Optional(Type.String());
const OUTCOMES = ['pass', 'fail', 'warn', 'error', 'skip'];

/** The CRDs of `wgpolicyk8s.io/v1alpha2` and `openreports.io/v1alpha1`, which agree on all of this. */
export const PolicyReport = closed({
  apiVersion: Type.String(),
  kind: Type.String(),
  metadata: closed({ name: Type.String(), namespace: text, labels: Type.Record(Type.String(), Type.String()) }),
  summary: closed(Object.fromEntries(OUTCOMES.map((outcome) => [outcome, Type.Integer()]))),
  results: Type.Array(
    closed({
      policy: Type.String(),
      ...{ source: text, rule: text, message: text },
      result: Type.Enum(OUTCOMES),
      resources: Type.Optional(Type.Array(closed({ apiVersion: text, kind: text, name: text, namespace: text }))),
      timestamp: Type.Optional(closed({ seconds: Type.Integer(), nanos: Type.Integer() })),
      properties: Type.Optional(Type.Record(Type.String(), Type.String())),
    }),
  ),
});

const count = Type.String({ pattern: '^\\d+$' });
const element = (tags, parent, attributes) =>
  closed({ tag: Type.Enum(tags), parent: Type.Literal(parent), ...attributes });

/** Any element of `junit-10.xsd`, from Jenkins' xUnit plugin, with its parent's tag and its attributes. */
export const JUnitElement = Type.Union([
  element(['testsuites'], '', { name: text }),
  element(['testsuite'], 'testsuites', {
    ...{ name: Type.String(), tests: count, failures: count, errors: count },
    skipped: Type.Optional(count),
  }),
  element(['testcase'], 'testsuite', { name: Type.String(), classname: text }),
  element(['failure', 'error', 'skipped'], 'testcase', { message: text }),
]);
