const V1 = 'admissionregistration.k8s.io/v1';

export const rule = (resource, operations = ['CREATE', 'UPDATE'], more = {}) => ({
  apiGroups: ['*'],
  apiVersions: ['*'],
  resources: [resource].flat(),
  operations,
  ...more,
});

export const inNamespace = (name) => ({ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } });

function bound(apiVersion, kind, name, spec, binding) {
  const policy = { matchConstraints: { resourceRules: [rule('pods')] }, ...spec };
  return [
    { apiVersion, kind, metadata: { name }, spec: policy },
    { apiVersion, kind: `${kind}Binding`, metadata: { name }, spec: { policyName: name, ...binding } },
  ];
}

/** A policy on pods and its binding, which denies, unless told otherwise. */
export const validating = (name, spec, binding) =>
  bound(V1, 'ValidatingAdmissionPolicy', name, spec, { validationActions: ['Deny'], ...binding });

/** A policy on new pods and its binding. Each mutation is an expression: a list is a JSONPatch. */
export function mutating(name, expressions, spec, binding) {
  const mutations = expressions.map((expression) =>
    /JSONPatch\{/.test(expression)
      ? { patchType: 'JSONPatch', jsonPatch: { expression } }
      : { patchType: 'ApplyConfiguration', applyConfiguration: { expression } },
  );
  const defaults = { matchConstraints: { resourceRules: [rule('pods', ['CREATE'])] }, reinvocationPolicy: 'Never' };
  return bound(`${V1}beta1`, 'MutatingAdmissionPolicy', name, { ...defaults, mutations, ...spec }, binding);
}

/** A configuration with one webhook on new pods, named `NAME.example.com`. `kind` is Mutating or Validating. */
export function webhook(kind, name, fields = {}) {
  const clientConfig = { service: { name: 'hooks', namespace: 'system', path: `/${name}` } };
  const defaults = {
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    rules: [rule('pods', ['CREATE'])],
    clientConfig,
  };
  const webhooks = [{ name: `${name}.example.com`, ...defaults, ...fields }];
  return { apiVersion: V1, kind: `${kind}WebhookConfiguration`, metadata: { name }, webhooks };
}

export const podIn = (namespace, name, spec = {}, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, namespace, ...metadata },
  spec: { containers: [{ name: 'app', image: 'app:1' }], ...spec },
});

/** A policy that puts what mutation left into a warning, so that comparing warnings compares objects. */
export const witness = () =>
  validating(
    'witness',
    {
      variables: [{ name: 'labels', expression: 'object.metadata.?labels.orValue({})' }],
      validations: [
        "['tier', 'team', 'name', 'count', 'passes', 'example.com/by', 'containers'].filter(k, k in variables.labels).map(k, k + '=' + variables.labels[k]).join(',')",
        "object.spec.containers.map(c, c.name + '=' + c.image + '/' + c.imagePullPolicy).join(',')",
        "object.spec.containers.map(c, string(c.?env.orValue([]).size()) + '/' + string(c.?volumeMounts.orValue([]).size())).join(',')",
        "object.spec.?securityContext.?seccompProfile.?type.orValue('unset') + ''",
      ].map((text, index) => ({ expression: 'false', messageExpression: `'${index}: ' + ${text}` })),
    },
    { validationActions: ['Warn'] },
  );
