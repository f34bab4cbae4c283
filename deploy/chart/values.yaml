# Where you pushed the image built from the Dockerfile. Required.
image: ""
imagePullSecrets: []

# Built-in scenarios. Add your own through the API.
scenarios: [baseline, restricted]
# Such as 90d. Empty keeps everything.
retention: ""
# Further flags for `serve`, such as --kubernetes-version=1.34.
extraArgs: []

# A Secret with the keys ingest, read and admin. Empty makes one with random tokens, which upgrades keep.
tokensSecret: ""
# A Secret of type kubernetes.io/tls. Empty serves plain HTTP, which the recording webhook cannot use.
tlsSecret: ""

kafka:
  # host:port, with commas between. Empty runs without Kafka, fed over HTTP.
  brokers: ""
  # Each is TOPIC or TOPIC=CLUSTER.
  topics: [audit]
  verdictTopic: ""
  tls: false
  # A Secret with the key ca.crt, for an authority that the system does not trust.
  caSecret: ""
  # plain, scram-sha-256 or scram-sha-512.
  sasl: ""
  username: ""
  # A Secret with the key password.
  passwordSecret: ""

# With replicas, these decode kafka.topics and pass Avro requests to the database's pod through requestTopic.
ingest:
  replicas: 0
  requestTopic: kube-whatif-requests

storage:
  size: 20Gi
  # SQLite needs a block device: NFS will not do.
  className: ""

service:
  type: ClusterIP

resources:
  requests: { cpu: "1", memory: 1Gi }
  limits: { memory: 2Gi }
