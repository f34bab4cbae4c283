{{- $args := list "--db=/data/history.db" -}}
{{- range .Values.scenarios }}{{ $args = append $args (printf "--scenario=%s" .) }}{{ end -}}
{{- with .Values.retention }}{{ $args = append $args (printf "--retention=%s" .) }}{{ end -}}
{{- with .Values.kafka.verdictTopic }}{{ $args = append $args (printf "--verdict-topic=%s" .) }}{{ end -}}
{{- if .Values.ingest.replicas -}}
  {{- $args = concat $args (list "--role=replay" (printf "--topic=%s" .Values.ingest.requestTopic)) -}}
{{- else if .Values.kafka.brokers -}}
  {{- range .Values.kafka.topics }}{{ $args = append $args (printf "--topic=%s" .) }}{{ end -}}
{{- end -}}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ .Release.Name }}
spec:
  # A database has one writer.
  replicas: 1
  serviceName: {{ .Release.Name }}
  {{- include "kube-whatif.pods" (dict "root" . "component" "database" "args" (concat $args .Values.extraArgs)) | nindent 2 }}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.storage.className }}
        storageClassName: {{ . }}
        {{- end }}
        resources:
          requests: { storage: {{ .Values.storage.size }} }
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  type: {{ .Values.service.type }}
  # The history can still be asked while Kafka is down or the disk is full, and there is no other pod to ask.
  publishNotReadyAddresses: true
  selector: {{- include "kube-whatif.labels" (dict "root" . "component" "database") | nindent 4 }}
  ports:
    - { name: http, port: 8080, targetPort: http }
