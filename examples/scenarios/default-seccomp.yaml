# If a policy fills in seccompProfile, which namespaces become ready for Restricted?
apiVersion: kube-whatif/v1
kind: Scenario
metadata:
  name: default-seccomp
spec:
  podSecurity:
    enforce: restricted
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata:
  name: default-seccomp
spec:
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE]
        resources: [pods]
  matchConditions:
    - name: has-no-profile
      expression: "!object.spec.?securityContext.?seccompProfile.hasValue()"
  mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: >
          Object{spec: Object.spec{securityContext: Object.spec.securityContext{
            seccompProfile: Object.spec.securityContext.seccompProfile{type: "RuntimeDefault"}
          }}}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: default-seccomp
spec:
  policyName: default-seccomp
