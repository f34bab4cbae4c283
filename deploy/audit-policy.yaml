# The least that answers every question: bodies for writes, and nothing for reads.
# kube-apiserver --audit-policy-file=audit-policy.yaml. The first rule that matches a request decides.
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  # Exec, attach and port-forward pass through admission, though they may be logged as `get`.
  - level: Metadata
    resources:
      - group: ""
        resources: [pods/exec, pods/attach, pods/portforward, pods/proxy, services/proxy, nodes/proxy]
  - level: None
    verbs: [get, list, watch]
  # Credentials stay out of the log.
  - level: Metadata
    resources:
      - group: ""
        resources: [secrets, serviceaccounts/token]
      - group: authentication.k8s.io
      - group: oauth.openshift.io
  # Most of a cluster's writes, and hardly ever a policy's concern. The heartbeats also show that the log has no gap.
  - level: Metadata
    resources:
      - group: ""
        resources: [events, endpoints, nodes/status]
      - group: authorization.k8s.io
      - group: coordination.k8s.io
      - group: discovery.k8s.io
      - group: events.k8s.io
  # This includes ConfigMaps, which policies use as parameters. If yours hold credentials, add them to the rule for secrets.
  - level: RequestResponse
