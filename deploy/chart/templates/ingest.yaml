{{- if .Values.ingest.replicas }}
{{- $_ := required "ingest.replicas needs kafka.brokers" .Values.kafka.brokers -}}
{{- $args := list "--role=ingest" (printf "--group=%s-ingest" .Release.Name) (printf "--route=%s" .Values.ingest.requestTopic) -}}
{{- range .Values.kafka.topics }}{{ $args = append $args (printf "--topic=%s" .) }}{{ end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-ingest
spec:
  replicas: {{ .Values.ingest.replicas }}
  {{- include "kube-whatif.pods" (dict "root" . "component" "ingest" "args" $args) | nindent 2 }}
{{- end }}
