# Fits the five pods that `shop` runs at rest. Does it fit a rollout?
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
  namespace: shop
spec:
  hard:
    requests.cpu: 1250m
    requests.memory: 2Gi
