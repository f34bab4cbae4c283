apiVersion: v1
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{},"name":"accounts"}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    labels:
      kubernetes.io/metadata.name: accounts
    name: accounts
    resourceVersion: "225"
    uid: cdb6d457-4b9b-4f97-9508-550d2dd54cfe
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{},"name":"analytics"}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    labels:
      kubernetes.io/metadata.name: analytics
    name: analytics
    resourceVersion: "233"
    uid: ce37c996-3c16-47ec-84c1-4214b9e1cecb
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{},"labels":{"mesh.example/inject":"enabled"},"name":"booking"}}
    creationTimestamp: "2027-01-02T09:52:27Z"
    labels:
      kubernetes.io/metadata.name: booking
      mesh.example/inject: enabled
    name: booking
    resourceVersion: "220"
    uid: 16a9a963-2c4d-46a6-a74e-377c7bda1b9f
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-02T09:52:25Z"
    labels:
      kubernetes.io/metadata.name: default
    name: default
    resourceVersion: "24"
    uid: fb6a0788-cf3e-4a2c-aa56-2d484af0e2aa
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{},"labels":{"pod-security.kubernetes.io/enforce":"restricted"},"name":"identity"}}
    creationTimestamp: "2027-01-02T09:52:27Z"
    labels:
      kubernetes.io/metadata.name: identity
      pod-security.kubernetes.io/enforce: restricted
    name: identity
    resourceVersion: "219"
    uid: e5089fbb-f979-48a8-b110-1bcdf93153eb
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-02T09:52:25Z"
    labels:
      kubernetes.io/metadata.name: kube-node-lease
    name: kube-node-lease
    resourceVersion: "28"
    uid: 99d59e24-5aeb-4c49-af1d-74b6a19d2213
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-02T09:52:25Z"
    labels:
      kubernetes.io/metadata.name: kube-public
    name: kube-public
    resourceVersion: "12"
    uid: 45b0074d-8970-46d9-86ae-fc8f2ee46444
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-02T09:52:25Z"
    labels:
      kubernetes.io/metadata.name: kube-system
    name: kube-system
    resourceVersion: "3"
    uid: 0cb6cea8-10b4-4b9f-b5d2-6c13d0b2e85c
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{},"name":"orders"}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    labels:
      kubernetes.io/metadata.name: orders
    name: orders
    resourceVersion: "229"
    uid: 6d3e5920-43cb-4a69-9a4b-9a7052486261
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{},"labels":{"pod-security.kubernetes.io/enforce":"restricted"},"name":"payments"}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    labels:
      kubernetes.io/metadata.name: payments
      pod-security.kubernetes.io/enforce: restricted
    name: payments
    resourceVersion: "539"
    uid: 8f3309b1-8d20-43b9-9f38-5656b371ce0d
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{},"name":"reports"}}
    creationTimestamp: "2027-01-02T09:52:27Z"
    labels:
      kubernetes.io/metadata.name: reports
    name: reports
    resourceVersion: "218"
    uid: 5aa2969a-d3ae-4234-b863-e71d932579d6
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{},"name":"search"}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    labels:
      kubernetes.io/metadata.name: search
    name: search
    resourceVersion: "227"
    uid: 0aac269e-1ad1-4c9b-9aef-d14b09c0af9d
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{},"name":"shop"}}
    creationTimestamp: "2027-01-02T09:52:27Z"
    labels:
      kubernetes.io/metadata.name: shop
    name: shop
    resourceVersion: "217"
    uid: e228ba47-646c-4b80-b76e-cbbe0e8806d5
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: node-a
    resourceVersion: "212"
    uid: 6060ee12-f1b3-4352-b0c8-62f2139dde70
  spec: {}
  status:
    allocatable:
      cpu: "16"
      memory: 64Gi
      pods: "110"
    capacity:
      cpu: "16"
      memory: 64Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2027-01-02T09:52:26Z"
      lastTransitionTime: null
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: node-b
    resourceVersion: "211"
    uid: 5922057c-79a2-4a1b-aea6-e7f537e5e3a4
  spec: {}
  status:
    allocatable:
      cpu: "16"
      memory: 64Gi
      pods: "110"
    capacity:
      cpu: "16"
      memory: 64Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2027-01-02T09:52:26Z"
      lastTransitionTime: null
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    generateName: profiles-8bfbd6c94-
    generation: 1
    labels:
      app: profiles
      pod-template-hash: 8bfbd6c94
    name: profiles-8bfbd6c94-6jwmk
    namespace: accounts
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: profiles-8bfbd6c94
      uid: 3257a074-b309-41b5-a525-cef6b9507963
    resourceVersion: "382"
    uid: b961f3f7-4343-4c18-8db8-6b3a0097b021
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/profiles:1.0
      imagePullPolicy: IfNotPresent
      name: profiles
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-zj6mt
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-zj6mt
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:28Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/profiles:1.0
      imageID: ""
      lastState: {}
      name: profiles
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    generateName: profiles-8bfbd6c94-
    generation: 1
    labels:
      app: profiles
      pod-template-hash: 8bfbd6c94
    name: profiles-8bfbd6c94-q6v25
    namespace: accounts
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: profiles-8bfbd6c94
      uid: 3257a074-b309-41b5-a525-cef6b9507963
    resourceVersion: "384"
    uid: 7b41870a-d24d-4322-a574-115b7d51b1de
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/profiles:1.0
      imagePullPolicy: IfNotPresent
      name: profiles
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-q9jx7
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-q9jx7
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:28Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/profiles:1.0
      imageID: ""
      lastState: {}
      name: profiles
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:37Z"
    generateName: query-84cbfdfc4f-
    generation: 1
    labels:
      app: query
      pod-template-hash: 84cbfdfc4f
    name: query-84cbfdfc4f-gxdsb
    namespace: analytics
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: query-84cbfdfc4f
      uid: 0b93a47c-7993-449b-b39f-11c04ac68667
    resourceVersion: "681"
    uid: 7f0e4ff2-8da1-457a-8e15-170adbb3ed25
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/query:1.1
      imagePullPolicy: IfNotPresent
      name: query
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-k9gkc
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-k9gkc
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:38Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:37Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/query:1.1
      imageID: ""
      lastState: {}
      name: query
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:38Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:38Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:33Z"
    generateName: query-84cbfdfc4f-
    generation: 1
    labels:
      app: query
      pod-template-hash: 84cbfdfc4f
    name: query-84cbfdfc4f-htvmz
    namespace: analytics
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: query-84cbfdfc4f
      uid: 0b93a47c-7993-449b-b39f-11c04ac68667
    resourceVersion: "601"
    uid: 28efeb85-f87a-4936-abb1-82a87a2ff9eb
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/query:1.1
      imagePullPolicy: IfNotPresent
      name: query
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-2z7mr
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-2z7mr
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:34Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:33Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/query:1.1
      imageID: ""
      lastState: {}
      name: query
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:34Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:34Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:31Z"
    generateName: query-84cbfdfc4f-
    generation: 1
    labels:
      app: query
      pod-template-hash: 84cbfdfc4f
    name: query-84cbfdfc4f-p6kwq
    namespace: analytics
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: query-84cbfdfc4f
      uid: 0b93a47c-7993-449b-b39f-11c04ac68667
    resourceVersion: "531"
    uid: 4f65cd3b-d684-4309-934e-e20abce74176
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/query:1.1
      imagePullPolicy: IfNotPresent
      name: query
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-kn7dh
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-kn7dh
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:32Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:31Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/query:1.1
      imageID: ""
      lastState: {}
      name: query
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:32Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:32Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:53:18Z"
    generateName: query-84cbfdfc4f-
    generation: 1
    labels:
      app: query
      pod-template-hash: 84cbfdfc4f
    name: query-84cbfdfc4f-skds9
    namespace: analytics
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: query-84cbfdfc4f
      uid: 0b93a47c-7993-449b-b39f-11c04ac68667
    resourceVersion: "778"
    uid: 1de66d5d-1f06-4673-957f-3534c5f6b9e2
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/query:1.1
      imagePullPolicy: IfNotPresent
      name: query
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-v7vfb
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-v7vfb
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:53:19Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:53:18Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/query:1.1
      imageID: ""
      lastState: {}
      name: query
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:53:19Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:53:19Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    generateName: reservations-dfb9fff5f-
    generation: 1
    labels:
      app: reservations
      pod-template-hash: dfb9fff5f
    name: reservations-dfb9fff5f-ktv44
    namespace: booking
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: reservations-dfb9fff5f
      uid: 4a867be0-60f7-4c79-bf86-d85208dc0a84
    resourceVersion: "379"
    uid: 432bfc56-e4dd-42d8-92d8-d151b6a72328
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/reservations:1.0
      imagePullPolicy: IfNotPresent
      name: reservations
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-mxrdh
        readOnly: true
    - image: registry.example/mesh-proxy:1.0
      imagePullPolicy: IfNotPresent
      name: mesh-proxy
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-mxrdh
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    initContainers:
    - image: registry.example/mesh-init:1.0
      imagePullPolicy: IfNotPresent
      name: mesh-init
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          add:
          - NET_ADMIN
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-mxrdh
        readOnly: true
    nodeName: node-a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-mxrdh
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:28Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/reservations:1.0
      imageID: ""
      lastState: {}
      name: reservations
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    - image: registry.example/mesh-proxy:1.0
      imageID: ""
      lastState: {}
      name: mesh-proxy
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    generateName: reservations-dfb9fff5f-
    generation: 1
    labels:
      app: reservations
      pod-template-hash: dfb9fff5f
    name: reservations-dfb9fff5f-xgnjh
    namespace: booking
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: reservations-dfb9fff5f
      uid: 4a867be0-60f7-4c79-bf86-d85208dc0a84
    resourceVersion: "380"
    uid: 1812a5ae-8082-4112-8165-a2da5a1a73f1
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/reservations:1.0
      imagePullPolicy: IfNotPresent
      name: reservations
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-x52f2
        readOnly: true
    - image: registry.example/mesh-proxy:1.0
      imagePullPolicy: IfNotPresent
      name: mesh-proxy
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-x52f2
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    initContainers:
    - image: registry.example/mesh-init:1.0
      imagePullPolicy: IfNotPresent
      name: mesh-init
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          add:
          - NET_ADMIN
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-x52f2
        readOnly: true
    nodeName: node-a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-x52f2
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:28Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/reservations:1.0
      imageID: ""
      lastState: {}
      name: reservations
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    - image: registry.example/mesh-proxy:1.0
      imageID: ""
      lastState: {}
      name: mesh-proxy
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    generateName: login-c5d7796f7-
    generation: 1
    labels:
      app: login
      pod-template-hash: c5d7796f7
    name: login-c5d7796f7-6lbhz
    namespace: identity
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: login-c5d7796f7
      uid: cc1fc676-8fef-4acd-be35-8c9152bfb18a
    resourceVersion: "381"
    uid: 02e06040-dafd-4789-9f9e-d9172934cf73
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/login:1.0
      imagePullPolicy: IfNotPresent
      name: login
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-vdpxr
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-vdpxr
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:28Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/login:1.0
      imageID: ""
      lastState: {}
      name: login
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    generateName: login-c5d7796f7-
    generation: 1
    labels:
      app: login
      pod-template-hash: c5d7796f7
    name: login-c5d7796f7-xrqnm
    namespace: identity
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: login-c5d7796f7
      uid: cc1fc676-8fef-4acd-be35-8c9152bfb18a
    resourceVersion: "394"
    uid: f0b9c373-2e33-4421-9c03-82aa3160f984
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/login:1.0
      imagePullPolicy: IfNotPresent
      name: login
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-gkg47
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-gkg47
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:28Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/login:1.0
      imageID: ""
      lastState: {}
      name: login
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:30Z"
    generateName: orders-api-74fbcc9784-
    generation: 1
    labels:
      app: orders-api
      pod-template-hash: 74fbcc9784
    name: orders-api-74fbcc9784-fbd5t
    namespace: orders
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: orders-api-74fbcc9784
      uid: d5b65d07-f052-4c17-b3c3-3782b0b1b4e9
    resourceVersion: "492"
    uid: 43e4bf64-2e03-4086-bd7f-1cdd42da3981
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/orders-api:1.0
      imagePullPolicy: IfNotPresent
      name: orders-api
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jskwh
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-jskwh
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:31Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:30Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/orders-api:1.0
      imageID: ""
      lastState: {}
      name: orders-api
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:31Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:31Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:32Z"
    generateName: orders-api-74fbcc9784-
    generation: 1
    labels:
      app: orders-api
      pod-template-hash: 74fbcc9784
    name: orders-api-74fbcc9784-pm2x6
    namespace: orders
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: orders-api-74fbcc9784
      uid: d5b65d07-f052-4c17-b3c3-3782b0b1b4e9
    resourceVersion: "533"
    uid: eb631227-9930-40a2-87d9-cebabcc3676a
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/orders-api:1.0
      imagePullPolicy: IfNotPresent
      name: orders-api
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-t4t8r
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-t4t8r
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:32Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:32Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/orders-api:1.0
      imageID: ""
      lastState: {}
      name: orders-api
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:32Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:32Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    generateName: gateway-786c545fbd-
    generation: 1
    labels:
      app: gateway
      pod-template-hash: 786c545fbd
    name: gateway-786c545fbd-2mcs5
    namespace: payments
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: gateway-786c545fbd
      uid: 6fa7ca96-38ed-4710-84e5-a7451bb3448b
    resourceVersion: "396"
    uid: 13d1fcc9-7e93-45c0-9a19-ac5be81c1464
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/gateway:1.0
      imagePullPolicy: IfNotPresent
      name: gateway
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-4mch7
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-4mch7
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:28Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/gateway:1.0
      imageID: ""
      lastState: {}
      name: gateway
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    generateName: gateway-786c545fbd-
    generation: 1
    labels:
      app: gateway
      pod-template-hash: 786c545fbd
    name: gateway-786c545fbd-cw72l
    namespace: payments
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: gateway-786c545fbd
      uid: 6fa7ca96-38ed-4710-84e5-a7451bb3448b
    resourceVersion: "387"
    uid: 4be68a5b-901f-4bfe-87a9-36d8c24ea7ae
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/gateway:1.0
      imagePullPolicy: IfNotPresent
      name: gateway
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-8ngq2
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-8ngq2
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:28Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/gateway:1.0
      imageID: ""
      lastState: {}
      name: gateway
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:29Z"
    generateName: indexer-58f66f6fdc-
    generation: 2
    labels:
      app: indexer
      pod-template-hash: 58f66f6fdc
    name: indexer-58f66f6fdc-m4qzn
    namespace: search
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: indexer-58f66f6fdc
      uid: c7bd2ff5-df84-4f16-bcf7-3cc366a6093d
    resourceVersion: "419"
    uid: 2eea057b-7bdb-49bb-96d6-1a119e7d63b9
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/indexer:1.0
      imagePullPolicy: IfNotPresent
      name: indexer
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-vvn2g
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    ephemeralContainers:
    - image: registry.example/toolbox:3
      imagePullPolicy: IfNotPresent
      name: debugger-scf4j
      resources: {}
      securityContext:
        capabilities:
          add:
          - NET_ADMIN
          - NET_RAW
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    nodeName: node-a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-vvn2g
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/indexer:1.0
      imageID: ""
      lastState: {}
      name: indexer
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    generateName: cart-77bfd7576b-
    generation: 1
    labels:
      app: cart
      pod-template-hash: 77bfd7576b
    name: cart-77bfd7576b-tw8ff
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: cart-77bfd7576b
      uid: e66e1057-7802-4f8f-86f6-6da044576316
    resourceVersion: "392"
    uid: 845120de-13a9-4a7c-913c-3b88e114371d
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/cart:1.0
      imagePullPolicy: IfNotPresent
      name: cart
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-ws62f
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-ws62f
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:28Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/cart:1.0
      imageID: ""
      lastState: {}
      name: cart
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    generateName: cart-77bfd7576b-
    generation: 1
    labels:
      app: cart
      pod-template-hash: 77bfd7576b
    name: cart-77bfd7576b-vxv6m
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: cart-77bfd7576b
      uid: e66e1057-7802-4f8f-86f6-6da044576316
    resourceVersion: "397"
    uid: 6734b1d4-94c5-4822-8f60-117644e3c763
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/cart:1.0
      imagePullPolicy: IfNotPresent
      name: cart
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-scm8w
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-scm8w
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:29Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:28Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/cart:1.0
      imageID: ""
      lastState: {}
      name: cart
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:29Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:33Z"
    generateName: web-857d5fd54f-
    generation: 1
    labels:
      app: web
      pod-template-hash: 857d5fd54f
    name: web-857d5fd54f-c4tkf
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-857d5fd54f
      uid: cc12f701-d62c-4b99-9c47-8e47add38df0
    resourceVersion: "579"
    uid: 5382bf22-ea80-419a-b52b-8c4770a14038
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/web:2.4
      imagePullPolicy: IfNotPresent
      name: web
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-86q4n
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-86q4n
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:33Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:33Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/web:2.4
      imageID: ""
      lastState: {}
      name: web
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:33Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:33Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:34Z"
    generateName: web-857d5fd54f-
    generation: 1
    labels:
      app: web
      pod-template-hash: 857d5fd54f
    name: web-857d5fd54f-dfdqp
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-857d5fd54f
      uid: cc12f701-d62c-4b99-9c47-8e47add38df0
    resourceVersion: "635"
    uid: e9b95291-ea0d-43f5-819a-183cc283f409
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/web:2.4
      imagePullPolicy: IfNotPresent
      name: web
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-drnrj
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-drnrj
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:35Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:34Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/web:2.4
      imageID: ""
      lastState: {}
      name: web
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:35Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:35Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T09:52:32Z"
    generateName: web-857d5fd54f-
    generation: 1
    labels:
      app: web
      pod-template-hash: 857d5fd54f
    name: web-857d5fd54f-t8mf2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-857d5fd54f
      uid: cc12f701-d62c-4b99-9c47-8e47add38df0
    resourceVersion: "530"
    uid: a16fc53f-31e3-4b83-a765-eb50582deefa
  spec:
    containers:
    - env:
      - name: LOG_LEVEL
        value: info
      image: registry.example/web:2.4
      imagePullPolicy: IfNotPresent
      name: web
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: http
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 250m
          memory: 256Mi
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-4xbkx
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-4xbkx
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:32Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T09:52:32Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: registry.example/web:2.4
      imageID: ""
      lastState: {}
      name: web
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T09:52:32Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-02T09:52:32Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"profiles","namespace":"accounts"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"profiles"}},"template":{"metadata":{"labels":{"app":"profiles"}},"spec":{"containers":[{"env":[{"name":"LOG_LEVEL","value":"info"}],"image":"registry.example/profiles:1.0","name":"profiles","ports":[{"containerPort":8080,"name":"http"}],"readinessProbe":{"httpGet":{"path":"/healthz","port":"http"}},"resources":{"limits":{"memory":"512Mi"},"requests":{"cpu":"250m","memory":"256Mi"}},"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}}}],"securityContext":{"runAsNonRoot":true,"runAsUser":10001,"seccompProfile":{"type":"RuntimeDefault"}}}}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    name: profiles
    namespace: accounts
    resourceVersion: "411"
    uid: 6cb0cb51-044e-4d91-a3ed-cc6486aa666f
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: profiles
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: profiles
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/profiles:1.0
          imagePullPolicy: IfNotPresent
          name: profiles
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2027-01-02T09:52:29Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-02T09:52:28Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: ReplicaSet "profiles-8bfbd6c94" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"query","namespace":"analytics"},"spec":{"replicas":4,"selector":{"matchLabels":{"app":"query"}},"template":{"metadata":{"labels":{"app":"query"}},"spec":{"containers":[{"env":[{"name":"LOG_LEVEL","value":"info"}],"image":"registry.example/query:1.1","name":"query","ports":[{"containerPort":8080,"name":"http"}],"readinessProbe":{"httpGet":{"path":"/healthz","port":"http"}},"resources":{"limits":{"memory":"512Mi"},"requests":{"cpu":"250m","memory":"256Mi"}},"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}}}],"securityContext":{"runAsNonRoot":true,"runAsUser":10001}}}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 2
    name: query
    namespace: analytics
    resourceVersion: "780"
    uid: f1f8a563-071b-422f-9f50-cde86e3ae6b1
  spec:
    progressDeadlineSeconds: 600
    replicas: 4
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: query
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: query
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/query:1.1
          imagePullPolicy: IfNotPresent
          name: query
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 4
    conditions:
    - lastTransitionTime: "2027-01-02T09:52:29Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-02T09:52:28Z"
      lastUpdateTime: "2027-01-02T09:53:19Z"
      message: ReplicaSet "query-84cbfdfc4f" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 4
    replicas: 4
    updatedReplicas: 4
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"reservations","namespace":"booking"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"reservations"}},"template":{"metadata":{"labels":{"app":"reservations"}},"spec":{"containers":[{"env":[{"name":"LOG_LEVEL","value":"info"}],"image":"registry.example/reservations:1.0","name":"reservations","ports":[{"containerPort":8080,"name":"http"}],"readinessProbe":{"httpGet":{"path":"/healthz","port":"http"}},"resources":{"limits":{"memory":"512Mi"},"requests":{"cpu":"250m","memory":"256Mi"}},"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}}}],"securityContext":{"runAsNonRoot":true,"runAsUser":10001,"seccompProfile":{"type":"RuntimeDefault"}}}}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    name: reservations
    namespace: booking
    resourceVersion: "424"
    uid: 24b97023-7716-435e-a73c-e39919962831
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: reservations
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: reservations
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/reservations:1.0
          imagePullPolicy: IfNotPresent
          name: reservations
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2027-01-02T09:52:29Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-02T09:52:28Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: ReplicaSet "reservations-dfb9fff5f" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"login","namespace":"identity"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"login"}},"template":{"metadata":{"labels":{"app":"login"}},"spec":{"containers":[{"env":[{"name":"LOG_LEVEL","value":"info"}],"image":"registry.example/login:1.0","name":"login","ports":[{"containerPort":8080,"name":"http"}],"readinessProbe":{"httpGet":{"path":"/healthz","port":"http"}},"resources":{"limits":{"memory":"512Mi"},"requests":{"cpu":"250m","memory":"256Mi"}},"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}}}],"securityContext":{"runAsNonRoot":true,"runAsUser":10001,"seccompProfile":{"type":"RuntimeDefault"}}}}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    name: login
    namespace: identity
    resourceVersion: "428"
    uid: 40997536-33be-45fe-bf71-1c7b2d5d525e
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: login
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: login
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/login:1.0
          imagePullPolicy: IfNotPresent
          name: login
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2027-01-02T09:52:30Z"
      lastUpdateTime: "2027-01-02T09:52:30Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-02T09:52:28Z"
      lastUpdateTime: "2027-01-02T09:52:30Z"
      message: ReplicaSet "login-c5d7796f7" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"orders-api","namespace":"orders"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"orders-api"}},"template":{"metadata":{"labels":{"app":"orders-api"}},"spec":{"containers":[{"env":[{"name":"LOG_LEVEL","value":"info"}],"image":"registry.example/orders-api:1.0","name":"orders-api","ports":[{"containerPort":8080,"name":"http"}],"readinessProbe":{"httpGet":{"path":"/healthz","port":"http"}},"resources":{"limits":{"memory":"512Mi"},"requests":{"cpu":"250m","memory":"256Mi"}},"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}}}],"securityContext":{"runAsNonRoot":true,"runAsUser":10001,"seccompProfile":{"type":"RuntimeDefault"}}}}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 2
    name: orders-api
    namespace: orders
    resourceVersion: "591"
    uid: 8f0221e9-33da-4d74-8db4-27411a88e347
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: orders-api
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: orders-api
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/orders-api:1.0
          imagePullPolicy: IfNotPresent
          name: orders-api
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2027-01-02T09:52:29Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-02T09:52:28Z"
      lastUpdateTime: "2027-01-02T09:52:33Z"
      message: ReplicaSet "orders-api-74fbcc9784" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"gateway","namespace":"payments"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"gateway"}},"template":{"metadata":{"labels":{"app":"gateway"}},"spec":{"containers":[{"env":[{"name":"LOG_LEVEL","value":"info"}],"image":"registry.example/gateway:1.0","name":"gateway","ports":[{"containerPort":8080,"name":"http"}],"readinessProbe":{"httpGet":{"path":"/healthz","port":"http"}},"resources":{"limits":{"memory":"512Mi"},"requests":{"cpu":"250m","memory":"256Mi"}},"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}}}],"securityContext":{"runAsNonRoot":true,"runAsUser":10001,"seccompProfile":{"type":"RuntimeDefault"}}}}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    name: gateway
    namespace: payments
    resourceVersion: "420"
    uid: f0c0e85a-02d9-4e1b-99eb-a77284bc7905
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: gateway
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: gateway
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/gateway:1.0
          imagePullPolicy: IfNotPresent
          name: gateway
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2027-01-02T09:52:29Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-02T09:52:28Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: ReplicaSet "gateway-786c545fbd" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"indexer","namespace":"search"},"spec":{"replicas":1,"selector":{"matchLabels":{"app":"indexer"}},"template":{"metadata":{"labels":{"app":"indexer"}},"spec":{"containers":[{"env":[{"name":"LOG_LEVEL","value":"info"}],"image":"registry.example/indexer:1.0","name":"indexer","ports":[{"containerPort":8080,"name":"http"}],"readinessProbe":{"httpGet":{"path":"/healthz","port":"http"}},"resources":{"limits":{"memory":"512Mi"},"requests":{"cpu":"250m","memory":"256Mi"}},"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}}}],"securityContext":{"runAsNonRoot":true,"runAsUser":10001,"seccompProfile":{"type":"RuntimeDefault"}}}}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    name: indexer
    namespace: search
    resourceVersion: "413"
    uid: 55021e0d-479a-4b4f-95f1-3bdb0350c7f8
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: indexer
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: indexer
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/indexer:1.0
          imagePullPolicy: IfNotPresent
          name: indexer
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2027-01-02T09:52:29Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-02T09:52:28Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: ReplicaSet "indexer-58f66f6fdc" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"cart","namespace":"shop"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"cart"}},"template":{"metadata":{"labels":{"app":"cart"}},"spec":{"containers":[{"env":[{"name":"LOG_LEVEL","value":"info"}],"image":"registry.example/cart:1.0","name":"cart","ports":[{"containerPort":8080,"name":"http"}],"readinessProbe":{"httpGet":{"path":"/healthz","port":"http"}},"resources":{"limits":{"memory":"512Mi"},"requests":{"cpu":"250m","memory":"256Mi"}},"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}}}],"securityContext":{"runAsNonRoot":true,"runAsUser":10001,"seccompProfile":{"type":"RuntimeDefault"}}}}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    name: cart
    namespace: shop
    resourceVersion: "415"
    uid: 03582ef8-8221-4424-9312-f95c772e5e1b
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: cart
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: cart
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/cart:1.0
          imagePullPolicy: IfNotPresent
          name: cart
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2027-01-02T09:52:29Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-02T09:52:28Z"
      lastUpdateTime: "2027-01-02T09:52:29Z"
      message: ReplicaSet "cart-77bfd7576b" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"web","namespace":"shop"},"spec":{"replicas":3,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"env":[{"name":"LOG_LEVEL","value":"info"}],"image":"registry.example/web:2.4","name":"web","ports":[{"containerPort":8080,"name":"http"}],"readinessProbe":{"httpGet":{"path":"/healthz","port":"http"}},"resources":{"limits":{"memory":"512Mi"},"requests":{"cpu":"250m","memory":"256Mi"}}}],"securityContext":{"runAsNonRoot":true,"runAsUser":10001,"seccompProfile":{"type":"RuntimeDefault"}}}}}}
    creationTimestamp: "2027-01-02T09:52:30Z"
    generation: 2
    name: web
    namespace: shop
    resourceVersion: "654"
    uid: 52670edd-88b5-406f-a770-27aa92022c70
  spec:
    progressDeadlineSeconds: 600
    replicas: 3
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/web:2.4
          imagePullPolicy: IfNotPresent
          name: web
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 3
    conditions:
    - lastTransitionTime: "2027-01-02T09:52:31Z"
      lastUpdateTime: "2027-01-02T09:52:31Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-02T09:52:30Z"
      lastUpdateTime: "2027-01-02T09:52:36Z"
      message: ReplicaSet "web-857d5fd54f" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 3
    replicas: 3
    updatedReplicas: 3
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    labels:
      app: profiles
      pod-template-hash: 8bfbd6c94
    name: profiles-8bfbd6c94
    namespace: accounts
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: profiles
      uid: 6cb0cb51-044e-4d91-a3ed-cc6486aa666f
    resourceVersion: "408"
    uid: 3257a074-b309-41b5-a525-cef6b9507963
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: profiles
        pod-template-hash: 8bfbd6c94
    template:
      metadata:
        labels:
          app: profiles
          pod-template-hash: 8bfbd6c94
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/profiles:1.0
          imagePullPolicy: IfNotPresent
          name: profiles
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "4"
      deployment.kubernetes.io/max-replicas: "5"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 5
    labels:
      app: query
      pod-template-hash: 754f6f7d58
    name: query-754f6f7d58
    namespace: analytics
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: query
      uid: f1f8a563-071b-422f-9f50-cde86e3ae6b1
    resourceVersion: "692"
    uid: 459620cf-e99e-45a1-bec9-35030217d874
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: query
        pod-template-hash: 754f6f7d58
    template:
      metadata:
        labels:
          app: query
          pod-template-hash: 754f6f7d58
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/query:1.0
          imagePullPolicy: IfNotPresent
          name: query
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
        terminationGracePeriodSeconds: 30
  status:
    observedGeneration: 5
    replicas: 0
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "4"
      deployment.kubernetes.io/max-replicas: "5"
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2027-01-02T09:52:30Z"
    generation: 4
    labels:
      app: query
      pod-template-hash: 84cbfdfc4f
    name: query-84cbfdfc4f
    namespace: analytics
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: query
      uid: f1f8a563-071b-422f-9f50-cde86e3ae6b1
    resourceVersion: "779"
    uid: 0b93a47c-7993-449b-b39f-11c04ac68667
  spec:
    replicas: 4
    selector:
      matchLabels:
        app: query
        pod-template-hash: 84cbfdfc4f
    template:
      metadata:
        labels:
          app: query
          pod-template-hash: 84cbfdfc4f
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/query:1.1
          imagePullPolicy: IfNotPresent
          name: query
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 4
    fullyLabeledReplicas: 4
    observedGeneration: 4
    readyReplicas: 4
    replicas: 4
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    labels:
      app: reservations
      pod-template-hash: dfb9fff5f
    name: reservations-dfb9fff5f
    namespace: booking
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: reservations
      uid: 24b97023-7716-435e-a73c-e39919962831
    resourceVersion: "423"
    uid: 4a867be0-60f7-4c79-bf86-d85208dc0a84
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: reservations
        pod-template-hash: dfb9fff5f
    template:
      metadata:
        labels:
          app: reservations
          pod-template-hash: dfb9fff5f
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/reservations:1.0
          imagePullPolicy: IfNotPresent
          name: reservations
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    labels:
      app: login
      pod-template-hash: c5d7796f7
    name: login-c5d7796f7
    namespace: identity
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: login
      uid: 40997536-33be-45fe-bf71-1c7b2d5d525e
    resourceVersion: "425"
    uid: cc1fc676-8fef-4acd-be35-8c9152bfb18a
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: login
        pod-template-hash: c5d7796f7
    template:
      metadata:
        labels:
          app: login
          pod-template-hash: c5d7796f7
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/login:1.0
          imagePullPolicy: IfNotPresent
          name: login
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2027-01-02T09:52:30Z"
    generation: 2
    labels:
      app: orders-api
      pod-template-hash: 74fbcc9784
    name: orders-api-74fbcc9784
    namespace: orders
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: orders-api
      uid: 8f0221e9-33da-4d74-8db4-27411a88e347
    resourceVersion: "553"
    uid: d5b65d07-f052-4c17-b3c3-3782b0b1b4e9
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: orders-api
        pod-template-hash: 74fbcc9784
    template:
      metadata:
        labels:
          app: orders-api
          pod-template-hash: 74fbcc9784
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/orders-api:1.0
          imagePullPolicy: IfNotPresent
          name: orders-api
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 2
    readyReplicas: 2
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 3
    labels:
      app: orders-api
      pod-template-hash: 7b59557f58
    name: orders-api-7b59557f58
    namespace: orders
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: orders-api
      uid: 8f0221e9-33da-4d74-8db4-27411a88e347
    resourceVersion: "590"
    uid: b4e12109-9428-4608-9527-ea397746933e
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: orders-api
        pod-template-hash: 7b59557f58
    template:
      metadata:
        labels:
          app: orders-api
          pod-template-hash: 7b59557f58
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/orders-api:1.0
          imagePullPolicy: IfNotPresent
          name: orders-api
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    observedGeneration: 3
    replicas: 0
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    labels:
      app: gateway
      pod-template-hash: 786c545fbd
    name: gateway-786c545fbd
    namespace: payments
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: gateway
      uid: f0c0e85a-02d9-4e1b-99eb-a77284bc7905
    resourceVersion: "418"
    uid: 6fa7ca96-38ed-4710-84e5-a7451bb3448b
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: gateway
        pod-template-hash: 786c545fbd
    template:
      metadata:
        labels:
          app: gateway
          pod-template-hash: 786c545fbd
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/gateway:1.0
          imagePullPolicy: IfNotPresent
          name: gateway
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    labels:
      app: indexer
      pod-template-hash: 58f66f6fdc
    name: indexer-58f66f6fdc
    namespace: search
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: indexer
      uid: 55021e0d-479a-4b4f-95f1-3bdb0350c7f8
    resourceVersion: "410"
    uid: c7bd2ff5-df84-4f16-bcf7-3cc366a6093d
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: indexer
        pod-template-hash: 58f66f6fdc
    template:
      metadata:
        labels:
          app: indexer
          pod-template-hash: 58f66f6fdc
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/indexer:1.0
          imagePullPolicy: IfNotPresent
          name: indexer
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 1
    labels:
      app: cart
      pod-template-hash: 77bfd7576b
    name: cart-77bfd7576b
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: cart
      uid: 03582ef8-8221-4424-9312-f95c772e5e1b
    resourceVersion: "412"
    uid: e66e1057-7802-4f8f-86f6-6da044576316
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: cart
        pod-template-hash: 77bfd7576b
    template:
      metadata:
        labels:
          app: cart
          pod-template-hash: 77bfd7576b
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/cart:1.0
          imagePullPolicy: IfNotPresent
          name: cart
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "3"
      deployment.kubernetes.io/max-replicas: "4"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2027-01-02T09:52:30Z"
    generation: 4
    labels:
      app: web
      pod-template-hash: 7c79b75656
    name: web-7c79b75656
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: 52670edd-88b5-406f-a770-27aa92022c70
    resourceVersion: "653"
    uid: f5211277-a6ba-483c-8b0e-3e8b3f781ef9
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: web
        pod-template-hash: 7c79b75656
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 7c79b75656
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/web:2.3
          imagePullPolicy: IfNotPresent
          name: web
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    observedGeneration: 4
    replicas: 0
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "3"
      deployment.kubernetes.io/max-replicas: "4"
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2027-01-02T09:52:31Z"
    generation: 3
    labels:
      app: web
      pod-template-hash: 857d5fd54f
    name: web-857d5fd54f
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: 52670edd-88b5-406f-a770-27aa92022c70
    resourceVersion: "640"
    uid: cc12f701-d62c-4b99-9c47-8e47add38df0
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: web
        pod-template-hash: 857d5fd54f
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 857d5fd54f
      spec:
        containers:
        - env:
          - name: LOG_LEVEL
            value: info
          image: registry.example/web:2.4
          imagePullPolicy: IfNotPresent
          name: web
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          runAsUser: 10001
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 3
    fullyLabeledReplicas: 3
    observedGeneration: 3
    readyReplicas: 3
    replicas: 3
- apiVersion: batch/v1
  kind: CronJob
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"CronJob","metadata":{"annotations":{},"name":"export","namespace":"reports"},"spec":{"jobTemplate":{"spec":{"template":{"metadata":{"labels":{"app":"export"}},"spec":{"containers":[{"image":"registry.example/export:1.0","name":"export","resources":{"limits":{"memory":"512Mi"},"requests":{"cpu":"250m","memory":"256Mi"}},"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}},"volumeMounts":[{"mountPath":"/archive","name":"archive"}]}],"restartPolicy":"Never","securityContext":{"runAsNonRoot":true,"runAsUser":10001,"seccompProfile":{"type":"RuntimeDefault"}},"volumes":[{"hostPath":{"path":"/mnt/archive"},"name":"archive"}]}}}},"schedule":"* * * * *","successfulJobsHistoryLimit":0}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    generation: 2
    name: export
    namespace: reports
    resourceVersion: "744"
    uid: 3920ac8c-8fbf-4b9f-87e3-f0a0d143bf87
  spec:
    concurrencyPolicy: Allow
    failedJobsHistoryLimit: 1
    jobTemplate:
      metadata: {}
      spec:
        template:
          metadata:
            labels:
              app: export
          spec:
            containers:
            - image: registry.example/export:1.0
              imagePullPolicy: IfNotPresent
              name: export
              resources:
                limits:
                  memory: 512Mi
                requests:
                  cpu: 250m
                  memory: 256Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
              terminationMessagePath: /dev/termination-log
              terminationMessagePolicy: File
              volumeMounts:
              - mountPath: /archive
                name: archive
            dnsPolicy: ClusterFirst
            restartPolicy: Never
            schedulerName: default-scheduler
            securityContext:
              runAsNonRoot: true
              runAsUser: 10001
              seccompProfile:
                type: RuntimeDefault
            terminationGracePeriodSeconds: 30
            volumes:
            - hostPath:
                path: /mnt/archive
                type: ""
              name: archive
    schedule: 0 2 * * *
    successfulJobsHistoryLimit: 0
    suspend: false
  status:
    lastScheduleTime: "2027-01-02T09:53:00Z"
    lastSuccessfulTime: "2027-01-02T09:53:01Z"
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{},"name":"profiles","namespace":"accounts"},"spec":{"ports":[{"port":80,"targetPort":"http"}],"selector":{"app":"profiles"}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: profiles
    namespace: accounts
    resourceVersion: "291"
    uid: 72cc9083-b81b-4cfb-9530-d78a07c098e9
  spec:
    clusterIP: 10.96.98.246
    clusterIPs:
    - 10.96.98.246
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: http
    selector:
      app: profiles
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{},"name":"query","namespace":"analytics"},"spec":{"ports":[{"port":80,"targetPort":"http"}],"selector":{"app":"query"}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: query
    namespace: analytics
    resourceVersion: "321"
    uid: 3595b32d-f627-4dcf-992a-cc56b049d2e6
  spec:
    clusterIP: 10.96.68.220
    clusterIPs:
    - 10.96.68.220
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: http
    selector:
      app: query
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{},"name":"reservations","namespace":"booking"},"spec":{"ports":[{"port":80,"targetPort":"http"}],"selector":{"app":"reservations"}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: reservations
    namespace: booking
    resourceVersion: "252"
    uid: 7cd8f479-f99e-4b9d-ac5d-fd221eae3dcd
  spec:
    clusterIP: 10.96.181.232
    clusterIPs:
    - 10.96.181.232
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: http
    selector:
      app: reservations
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    labels:
      component: apiserver
      provider: kubernetes
    name: kubernetes
    namespace: default
    resourceVersion: "192"
    uid: def94122-8d00-4b5b-a1a3-aec575c7e624
  spec:
    clusterIP: 10.96.0.1
    clusterIPs:
    - 10.96.0.1
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: https
      port: 443
      protocol: TCP
      targetPort: 40971
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{},"name":"login","namespace":"identity"},"spec":{"ports":[{"port":80,"targetPort":"http"}],"selector":{"app":"login"}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: login
    namespace: identity
    resourceVersion: "256"
    uid: 7327f7ef-ed61-421e-9c04-9860d1227536
  spec:
    clusterIP: 10.96.253.142
    clusterIPs:
    - 10.96.253.142
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: http
    selector:
      app: login
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{},"name":"orders-api","namespace":"orders"},"spec":{"ports":[{"port":80,"targetPort":"http"}],"selector":{"app":"orders-api"}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: orders-api
    namespace: orders
    resourceVersion: "328"
    uid: 44f6626b-552e-450f-b168-4c46636eb14f
  spec:
    clusterIP: 10.96.43.191
    clusterIPs:
    - 10.96.43.191
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: http
    selector:
      app: orders-api
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{},"name":"gateway","namespace":"payments"},"spec":{"ports":[{"port":80,"targetPort":"http"}],"selector":{"app":"gateway"}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: gateway
    namespace: payments
    resourceVersion: "347"
    uid: 89483188-e693-42dc-8f2a-0f5beedb5fee
  spec:
    clusterIP: 10.96.113.196
    clusterIPs:
    - 10.96.113.196
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: http
    selector:
      app: gateway
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{},"name":"indexer","namespace":"search"},"spec":{"ports":[{"port":80,"targetPort":"http"}],"selector":{"app":"indexer"}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: indexer
    namespace: search
    resourceVersion: "355"
    uid: 18a9e851-a457-462c-bb5f-8848f8696392
  spec:
    clusterIP: 10.96.192.54
    clusterIPs:
    - 10.96.192.54
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: http
    selector:
      app: indexer
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{},"name":"cart","namespace":"shop"},"spec":{"ports":[{"port":80,"targetPort":"http"}],"selector":{"app":"cart"}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: cart
    namespace: shop
    resourceVersion: "243"
    uid: 66fd8b37-68f1-4e2a-8287-51929415e34a
  spec:
    clusterIP: 10.96.158.170
    clusterIPs:
    - 10.96.158.170
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: http
    selector:
      app: cart
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{},"name":"web","namespace":"shop"},"spec":{"ports":[{"port":80,"targetPort":"http"}],"selector":{"app":"web"}}}
    creationTimestamp: "2027-01-02T09:52:30Z"
    name: web
    namespace: shop
    resourceVersion: "429"
    uid: 2af9a339-583e-452e-bec4-b8d88f92610d
  spec:
    clusterIP: 10.96.131.115
    clusterIPs:
    - 10.96.131.115
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: http
    selector:
      app: web
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: default
    namespace: accounts
    resourceVersion: "226"
    uid: 2806ec6d-a3b3-42e3-b42b-e33f81dfc4cd
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: default
    namespace: analytics
    resourceVersion: "234"
    uid: 17f968b4-6a15-4cc3-b2f0-b2d043d4792e
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:27Z"
    name: default
    namespace: booking
    resourceVersion: "224"
    uid: 4ede1a94-256c-4952-b368-44e4f246fb1d
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: default
    namespace: default
    resourceVersion: "213"
    uid: d8b2cbf9-7acc-4b26-ad9d-1489832410f1
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:27Z"
    name: default
    namespace: identity
    resourceVersion: "223"
    uid: a814bafc-a071-47bd-ad32-3b2947620a34
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: default
    namespace: kube-node-lease
    resourceVersion: "214"
    uid: bf0a0960-d6dc-47f7-8705-56bb24ac6ae4
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: default
    namespace: kube-public
    resourceVersion: "215"
    uid: 2b61a0f7-5ff1-42de-ba4f-e654856f7928
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: cronjob-controller
    namespace: kube-system
    resourceVersion: "198"
    uid: d97b9def-c977-4708-a530-d2cb30d80d3e
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: default
    namespace: kube-system
    resourceVersion: "216"
    uid: a874dfe1-5f57-45e9-8705-c79d61cf1d97
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: deployment-controller
    namespace: kube-system
    resourceVersion: "197"
    uid: a6643e06-bf6c-4e45-b156-6ec7fc22cf63
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: endpointslice-controller
    namespace: kube-system
    resourceVersion: "207"
    uid: 50de9e3a-926e-456e-b5d4-f2f06b317f54
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: generic-garbage-collector
    namespace: kube-system
    resourceVersion: "200"
    uid: 92b78eef-274d-4af7-a389-c36a4f71a3b4
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: job-controller
    namespace: kube-system
    resourceVersion: "208"
    uid: fe8c09fb-6ec0-4c07-a576-c611199b03dc
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: node-controller
    namespace: kube-system
    resourceVersion: "201"
    uid: e52e069f-917e-4e00-a953-5d91af2654a5
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: replicaset-controller
    namespace: kube-system
    resourceVersion: "203"
    uid: b50c47ed-d2dd-4a74-873a-768d0ea26375
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: resourcequota-controller
    namespace: kube-system
    resourceVersion: "199"
    uid: 36fb8bde-ddaa-406d-ac8b-4313a96d4953
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    name: service-account-controller
    namespace: kube-system
    resourceVersion: "202"
    uid: afe6401f-33c4-463e-8e72-45aa3aa5ec15
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: default
    namespace: orders
    resourceVersion: "231"
    uid: 948816cb-494d-449f-a69a-5da63b8b1d0d
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: default
    namespace: payments
    resourceVersion: "232"
    uid: 31c5c8c6-0e01-471e-bf5a-8d6fb8f4788d
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:27Z"
    name: default
    namespace: reports
    resourceVersion: "222"
    uid: fa867b0f-36ef-4eb2-89d9-9ca29a175da6
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: default
    namespace: search
    resourceVersion: "228"
    uid: 24289210-74f0-4b31-bd16-6f1cddcc43d5
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2027-01-02T09:52:27Z"
    name: default
    namespace: shop
    resourceVersion: "221"
    uid: f09791af-a55d-4514-b968-51066b0fe869
- apiVersion: v1
  kind: ResourceQuota
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"ResourceQuota","metadata":{"annotations":{},"name":"compute","namespace":"analytics"},"spec":{"hard":{"pods":"10","requests.cpu":"1"}}}
    creationTimestamp: "2027-01-02T09:52:28Z"
    name: compute
    namespace: analytics
    resourceVersion: "769"
    uid: 1e88c6ac-07a8-460b-8590-717b454703f2
  spec:
    hard:
      pods: "10"
      requests.cpu: "1"
  status:
    hard:
      pods: "10"
      requests.cpu: "1"
    used:
      pods: "4"
      requests.cpu: "1"
- apiVersion: scheduling.k8s.io/v1
  description: Used for system critical pods that must run in the cluster, but can
    be moved to another node if necessary.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2027-01-02T09:52:25Z"
    generation: 1
    name: system-cluster-critical
    resourceVersion: "52"
    uid: db0c8276-b1e3-4146-8dc3-cc30845b737e
  preemptionPolicy: PreemptLowerPriority
  value: 2000000000
- apiVersion: scheduling.k8s.io/v1
  description: Used for system critical pods that must not be moved from their current
    node.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2027-01-02T09:52:25Z"
    generation: 1
    name: system-node-critical
    resourceVersion: "51"
    uid: bd48eb96-b87c-43a2-a6db-98af97e9ec70
  preemptionPolicy: PreemptLowerPriority
  value: 2000001000
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata:
    creationTimestamp: "2027-01-02T09:52:26Z"
    generation: 1
    name: mesh-injector
    resourceVersion: "189"
    uid: d8ac884f-4225-4406-abd1-a94ad5ff8be2
  webhooks:
  - admissionReviewVersions:
    - v1
    clientConfig:
      caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSURjRENDQWxpZ0F3SUJBZ0lJT1pjZWU2WXY5Sk13RFFZSktvWklodmNOQVFFTEJRQXdJakVnTUI0R0ExVUUKQXd3WE1USTNMakF1TUM0eExXTmhRREUzT1RnNE9ETTFORFF3SGhjTk1qY3dNVEF5TURnMU1qSTBXaGNOTWpndwpNVEF5TURnMU1qSTBXakFmTVIwd0d3WURWUVFEREJReE1qY3VNQzR3TGpGQU1UYzVPRGc0TXpVME5EQ0NBU0l3CkRRWUpLb1pJaHZjTkFRRUJCUUFEZ2dFUEFEQ0NBUW9DZ2dFQkFNcWVUZ2dxMW5Ja3BHWmlROUY3amxrSWUvQ2YKSythSmNDYi9relV4TmcvUG5nNlBhOWlhUUJseDdLSjh0ZlltVC9HMjcwVGRJWFNIQTFXMkhzMURQMExyZHA5UwovMDNKWDl5Tk1wS2E0NXFFVU1ZbW1YM2lFR25QQXJLUnBYTGdmSzhzK3NQOEdKYVFzeTh4bVBSRjJTekRkSE51CldSVjQ0bWhjTDBEcFArVkMzd05QS2NBL2pxVC9ONWh0eEFwbDFic2U2ZTFrazFldWxMU2o3dW1Bbkt1bk5JbDMKRnJEOENpbXV2YVlwRFpTS0l6d3RCd3JuOHBKYStuTzloQkFYUC9ENy96K2dNZHZSUm1HV0N4N2JrNE9veDk4OApDZ0VhaGJyZWc0QldqSUlxSUliNU12anJRUnpXM05FcUE4WUVEdWU0L3VZbHhNTTh3U2RUMDZsTTRNVUNBd0VBCkFhT0JyRENCcVRBT0JnTlZIUThCQWY4RUJBTUNCYUF3RXdZRFZSMGxCQXd3Q2dZSUt3WUJCUVVIQXdFd0RBWUQKVlIwVEFRSC9CQUl3QURBZkJnTlZIU01FR0RBV2dCUk5KUllrUE9KV0VOV2RjMWhpbWt0WmYrTWRtekJUQmdOVgpIUkVFVERCS2doWnJkV0psY201bGRHVnpMbVJsWm1GMWJIUXVjM1pqZ2hKcmRXSmxjbTVsZEdWekxtUmxabUYxCmJIU0NDbXQxWW1WeWJtVjBaWE9IQkg4QUFBR0hCQXBnQUFHSEJIOEFBQUV3RFFZSktvWklodmNOQVFFTEJRQUQKZ2dFQkFIMitTb0wwNmQxSTU1ZWVZQlF2Z3g1N3JhTnFtaEZPRjdwRlBWVmtuY25qUTc4Z3NlYnNEbUMzUkQ5bwp3WThFVmxUU1R4THZTV2NNQmRtRER1YnhYVC9QTlQrWjVQWVY4L1V6TEtLWStRTUNiSUxZMm5WM0JCbzNrSVROCi9FcWtva3lGM0xxTG1jL0tBSyt0MXRmdE5Ycy9RR2hpOWpzTWFLZDJIMGVDMkFTMVdYUFY0eUlHVmgzdVRIQ3gKYW8waDVDWi9zampBMm1YeHovQWNkU2ZsaEc5K2t0UThtVFp3bXVNR1RrSGNPczlxNTcyTUQrQk9XK296U1A0bgpLSXhMSnpCcTNOWUNia3hYQWIxSzFnY0pZY05yWWV1VjREbGlSZ2lQajhOQ2V2TlRPOGZ4OVVJWktZZ05RRFlNClZmNW5KV3psbGdzRzZlb0YzYjAzKzFHSWd6dz0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQotLS0tLUJFR0lOIENFUlRJRklDQVRFLS0tLS0KTUlJRENEQ0NBZkNnQXdJQkFnSUlldFdidkg4WFVBNHdEUVlKS29aSWh2Y05BUUVMQlFBd0lqRWdNQjRHQTFVRQpBd3dYTVRJM0xqQXVNQzR4TFdOaFFERTNPVGc0T0RNMU5EUXdIaGNOTWpjd01UQXlNRGcxTWpJMFdoY05Namd3Ck1UQXlNRGcxTWpJMFdqQWlNU0F3SGdZRFZRUUREQmN4TWpjdU1DNHdMakV0WTJGQU1UYzVPRGc0TXpVME5EQ0MKQVNJd0RRWUpLb1pJaHZjTkFRRUJCUUFEZ2dFUEFEQ0NBUW9DZ2dFQkFMN3pTNmd2SkU1ak1iVUR2UVFqSXhscwptUStLckZZbW5YWUNsWWIrSENpWk01VlIwZ1F4dXVNYktGUXMyQ0s3VFV3R1NRYUFjYWdnK0NXZnNKbExveUtzCnJoOXkrTnN4WjZLd1ZnR25sbmpOZlA0VG0yRmYvejQ0NTBYcWc3VlVxZ0puTnU0YzlYa2NESThuNVljd0ZaM08KRDVkOW1sdDQyRlBUdERsNDc0dmtCWlkxZkkySmlXY3N1SzJMd3IrblNHc1Jqc1lmRXc1cnN6S0Y3ODcwUEMyagpDV0NEVlFUa3F1Sms5MHMxek4yYmZoc3BjRXBPTzVhNDBPRllBeU9qRzRtczA3ZjNuK2FzRmtDMlRBaGlsK25GCkk4akxFUFNreFB3RUlwcVVkSEl4NklVSy9ZM2RZMmJyUkxaYWpOTGxleXEzMkJYV2hwUms2SG5GS3JFSXY4Y0MKQXdFQUFhTkNNRUF3RGdZRFZSMFBBUUgvQkFRREFnS2tNQThHQTFVZEV3RUIvd1FGTUFNQkFmOHdIUVlEVlIwTwpCQllFRkUwbEZpUTg0bFlRMVoxeldHS2FTMWwvNHgyYk1BMEdDU3FHU0liM0RRRUJDd1VBQTRJQkFRQUVDcU50CmFlc3UrU3lvVFZ5am9vQXlEaTR6ZGl5NFRRVzBucTBybHdZaWlXdXppZnJkRGRQVlRXeDVZaWNpUVh5ekw4SDQKVFYwZWJBZEU3R1cyWitFRytOZXdscGxNNndNNGthbVpiZ3F5U2N6VXhRc0RlSVprem5lQW9MME5VZVFyb2dHLwo4T2Iydk9pREpaS0VrS0NGWWd4RzJrRGpSWk9HdTU1SlBGcWRGdmkxbUcrcDNEZXEyanpGNkdZbW5iMU5adXpKCjNLWXpuRUw2Q3RuVkR5WWxwZjdWV2hZOGJYbFA1aUpTZEk3V2paWnh5dVkxdFA4elU5VUZzUDczQXFZWG02Uk4KQzgvcVVVbGRjU3I3OTNkeG1xdkFyOGtYM2dLNFFuYVh0Q0NEUmk2TW1mRU5hU3VyVkdtVkFWRVRqdG55MGozZwpSeUNPdk13Z01wcXlWZTd1Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
      url: https://127.0.0.1:42445
    failurePolicy: Fail
    matchPolicy: Equivalent
    name: inject.mesh.example
    namespaceSelector:
      matchLabels:
        mesh.example/inject: enabled
    objectSelector: {}
    reinvocationPolicy: Never
    rules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - pods
      scope: '*'
    sideEffects: None
    timeoutSeconds: 10
kind: List
metadata:
  resourceVersion: ""
