import { describe, expect, it } from 'vitest';
import { PLUGINS } from '../../../admission/plugins/index.ts';
import { InputError } from '../../../kube/input-error.ts';
import { mutating, rule, validating, webhook } from '../../support/extensions.ts';

const validations = [{ expression: 'true' }];
const policy = (spec) => validating('a', { validations, ...spec })[0];
const binding = (spec) => validating('a', {}, spec)[1];
const expression = (text) => policy({ validations: [{ expression: text }] });

describe("a scenario's manifest is refused, naming the field", () => {
  it.each([
    [
      expression('true &&\n  objekt.x'),
      /^spec\.validations\[0\]\.expression does not compile at line 2, column 3: undeclared reference to 'objekt'/,
    ],
    [
      expression('object.spec.replicas <= '),
      /^spec\.validations\[0\]\.expression does not compile at line 1, column 25: /,
    ],
    [expression('params.x == 1'), /undeclared reference to 'params'/],
    [expression('object.spec.hostPID'), /must evaluate to bool but got dyn/],
    [policy({ variables: [{ name: 'a', expression: '1 +' }] }), /^spec\.variables\[0\]\.expression does not compile/],
    [
      policy({ matchConditions: [{ name: 'a', expression: '1' }] }),
      /^spec\.matchConditions\[0\]\.expression does not compile/,
    ],
    [policy({ validations: [] }), 'spec.validations must not be empty.'],
    [policy({ validation: [] }), 'spec.validation is not a known field; did you mean validations?'],
    [policy({ matchConstraints: {} }), 'spec.matchConstraints.resourceRules must not be empty.'],
    [
      policy({ matchConstraints: { resourceRules: [rule('pods', ['create'])] } }),
      /resourceRules\[0\]\.operations\[0\] must be one of "CREATE"/,
    ],
    [binding({ validationActions: ['Deny', 'Warn'] }), 'spec.validationActions must not have both Deny and Warn.'],
    [
      binding({ matchResources: { namespaceSelector: { stage: 'prod' } } }),
      /namespaceSelector\.stage is not a known field/,
    ],
    [binding({ paramRef: {} }), 'spec.paramRef must have either a name or a selector.'],
    [
      mutating('a', ['{}'])[0],
      /^spec\.mutations\[0\]\.applyConfiguration\.expression does not compile.*must evaluate to Object/,
    ],
    [
      webhook('Validating', 'a', { sideEffects: 'Some' }),
      'webhooks[0].sideEffects must be one of "None", "NoneOnDryRun".',
    ],
    [webhook('Mutating', 'a', { timeoutSeconds: 31 }), 'webhooks[0].timeoutSeconds must be at most 30.'],
    [webhook('Mutating', 'a', { clientConfig: { url: 'nowhere' } }), 'webhooks[0].clientConfig.url must be a URL.'],
    [
      webhook('Mutating', 'a', { matchConditions: [{ name: 'a', expression: '(' }] }),
      /^webhooks\[0\]\.matchConditions\[0\]\.expression does not compile/,
    ],
  ])('%#', (manifest, message) => {
    const check = () => PLUGINS.map((plugin) => plugin.check?.(manifest));
    expect(check).toThrow(InputError);
    expect(check).toThrow(message);
  });
});
