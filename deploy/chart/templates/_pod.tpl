{{- define "kube-whatif.labels" -}}
app.kubernetes.io/name: kube-whatif
app.kubernetes.io/instance: {{ .root.Release.Name }}
app.kubernetes.io/component: {{ .component }}
{{- end }}

{{/* The selector and pod template of a component: "database" or "ingest". */}}
{{- define "kube-whatif.pods" -}}
{{- $values := .root.Values -}}
{{- $kafka := $values.kafka -}}
{{- $secrets := dict "tokens" ($values.tokensSecret | default (printf "%s-tokens" .root.Release.Name)) -}}
{{- range $name, $secret := dict "tls" $values.tlsSecret "kafka-ca" $kafka.caSecret "kafka-password" $kafka.passwordSecret }}
  {{- if $secret }}{{ $_ := set $secrets $name $secret }}{{ end }}
{{- end -}}
selector:
  matchLabels: {{- include "kube-whatif.labels" . | nindent 4 }}
template:
  metadata:
    labels: {{- include "kube-whatif.labels" . | nindent 6 }}
  spec:
    # It never calls the API server.
    automountServiceAccountToken: false
    enableServiceLinks: false
    terminationGracePeriodSeconds: 60
    imagePullSecrets: {{ toJson $values.imagePullSecrets }}
    securityContext:
      runAsNonRoot: true
      runAsUser: 1000
      fsGroup: 1000
      fsGroupChangePolicy: OnRootMismatch
      seccompProfile: { type: RuntimeDefault }
    containers:
      - name: kube-whatif
        image: {{ required "set image to where you pushed the image built from the Dockerfile" $values.image | quote }}
        args:
          - serve
          - --host=0.0.0.0
          - --port=8080
          - --tokens=/secrets/tokens
          {{- if $values.tlsSecret }}
          - --tls-cert=/secrets/tls/tls.crt
          - --tls-key=/secrets/tls/tls.key
          {{- end }}
          {{- if $kafka.brokers }}
          - --brokers={{ $kafka.brokers }}
          {{- end }}
          {{- if $kafka.tls }}
          - --kafka-tls
          {{- end }}
          {{- if $kafka.caSecret }}
          - --kafka-ca=/secrets/kafka-ca/ca.crt
          {{- end }}
          {{- if $kafka.sasl }}
          {{- $_ := required "kafka.sasl needs kafka.passwordSecret" $kafka.passwordSecret }}
          - --kafka-sasl={{ $kafka.sasl }}
          - {{ printf "--kafka-username=%s" $kafka.username | quote }}
          - --kafka-password-file=/secrets/kafka-password/password
          {{- end }}
          {{- range .args }}
          - {{ quote . }}
          {{- end }}
        ports:
          - { name: http, containerPort: 8080 }
        {{- $scheme := ternary "HTTP" "HTTPS" (empty $values.tlsSecret) }}
        livenessProbe:
          httpGet: { path: /livez, port: http, scheme: {{ $scheme }} }
          timeoutSeconds: 10
          failureThreshold: 6
        readinessProbe:
          httpGet: { path: /readyz, port: http, scheme: {{ $scheme }} }
          timeoutSeconds: 10
        resources: {{ toJson $values.resources }}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: { drop: [ALL] }
        volumeMounts:
          - { name: tmp, mountPath: /tmp }
          {{- if eq .component "database" }}
          - { name: data, mountPath: /data }
          {{- end }}
          {{- range $name, $_ := $secrets }}
          - { name: {{ $name }}, mountPath: /secrets/{{ $name }}, readOnly: true }
          {{- end }}
    volumes:
      - { name: tmp, emptyDir: {} }
      {{- range $name, $secret := $secrets }}
      - { name: {{ $name }}, secret: { secretName: {{ $secret }} } }
      {{- end }}
{{- end }}
