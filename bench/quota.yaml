# Neither names a namespace, so both are put in every one.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: bench
spec:
  hard:
    pods: "30"
    requests.cpu: "4"
    requests.memory: 8Gi
    limits.memory: 16Gi
    services: "20"
---
apiVersion: v1
kind: LimitRange
metadata:
  name: bench
spec:
  limits:
    - type: Container
      defaultRequest: { cpu: 100m, memory: 128Mi }
      default: { memory: 512Mi }
      max: { memory: 4Gi }
