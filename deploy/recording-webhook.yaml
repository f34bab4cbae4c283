# For a cluster whose audit policy has no bodies. The webhook allows everything, and only records what it is asked.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: kube-whatif
webhooks:
  - name: record.kube-whatif.example.com
    admissionReviewVersions: [v1]
    clientConfig:
      # /v1/admission/CLUSTER/TOKEN, with the ingest token: a managed API server cannot be given one to send as a header.
      url: https://kube-whatif.example.com:8080/v1/admission/default/INGEST_TOKEN
      caBundle: BASE64_OF_THE_CA_CERTIFICATE
    # The cluster must never wait for, or fail with, a recorder.
    failurePolicy: Ignore
    timeoutSeconds: 2
    sideEffects: None
    rules:
      - operations: [CREATE, UPDATE, DELETE]
        apiGroups: ["", apps, batch]
        apiVersions: ["*"]
        resources:
          - namespaces
          - pods
          - pods/ephemeralcontainers
          - pods/resize
          - replicationcontrollers
          - deployments
          - replicasets
          - statefulsets
          - daemonsets
          - jobs
          - cronjobs
          - services
          - persistentvolumeclaims
          - limitranges
          - resourcequotas
