/** Scenarios to start from, by name. */
export const STARTERS = {
  'pin-restricted': `apiVersion: kube-whatif/v1
kind: Scenario
spec:
  podSecurity:
    enforce: restricted
    version: v1.34
    namespaces: ["*"]
`,
  'pod-quota': `# Without a namespace, it is put in every one.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
spec:
  hard:
    pods: "5"
`,
  'two-replicas': `# Without a binding, it is bound to everything.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: two-replicas
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [deployments]
  validations:
    - expression: object.spec.replicas >= 2
      message: run at least 2 replicas
`,
};
