// The official cases of github.com/google/cel-spec.
import { tests } from '@bufbuild/cel-spec/testdata/conformance.js';

const named = (pattern) => (id) => pattern.test(id);

/** Cases where the API server itself departs from the specification. server.test.ts checks that we follow it. */
export const SERVER_DIFFERS = named(
  new RegExp(
    `/(${[
      'quoted_map_fields/.*',
      'map_key_float',
      'null_assignable_to_abstract_parameter_candidate',
      'map_value_repeat_key.*',
      'map_null_entry_no_such_key',
      'map_present_key_invalid_field',
      '(last)?indexof_out_of_range',
      '(default precision for |dyntype support for )?scientific notation.*',
      '(positive|negative) infinity support for .*',
      'NaN support for (decimal|scientific notation)',
      'map_bad_key_type_(or_true|and_false)',
      '(list|map) support (for string|\\(all key types\\))',
      'dyntype (NaN/infinity support|support for lists|support for maps)',
    ].join('|')})$`,
  ),
);

/** The conformance cases that are not run. The first entry that covers a case takes it. */
export const EXCLUSIONS = [
  {
    reason: 'needs protobuf messages or enums',
    cases: 694,
    covers: (id, original) =>
      /^(proto2|proto3|proto2_ext|enums|wrappers|dynamic)\//.test(id) ||
      /TestAllTypes|google\.protobuf\.\w+ ?\{|objectValue/.test(JSON.stringify(original)),
  },
  {
    reason: 'an extension that Kubernetes does not enable: cel.bind, cel.block, base64, math',
    cases: 233,
    covers: named(/^(bindings_ext|block_ext|encoders_ext|math_ext)\//),
  },
  {
    reason: 'runs only with the type checker off, and Kubernetes never turns it off',
    cases: 28,
    covers: (_, original, checkerError) => original.disableCheck && checkerError && !original.evalError,
  },
  {
    reason: 'needs a container or a custom function, and a policy can have neither',
    cases: 7,
    covers: (_, { container, typeEnv = [] }) => container || typeEnv.some((declaration) => declaration.function),
  },
  {
    reason: "Kubernetes' version of cel-go answers otherwise: older `format`, no quoted fields, laxer maps and indexes",
    cases: 34,
    covers: SERVER_DIFFERS,
  },
];

export const CASES = tests.suites.flatMap((file) =>
  (file.suites ?? []).flatMap((section) =>
    (section.tests ?? []).map(({ original, error }) => {
      const id = `${file.name}/${section.name}/${original.name}`;
      return { id, file: file.name, original, exclusion: EXCLUSIONS.find(({ covers }) => covers(id, original, error)) };
    }),
  ),
);
