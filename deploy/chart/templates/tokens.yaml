{{- if not .Values.tokensSecret }}
{{- $name := printf "%s-tokens" .Release.Name }}
{{- $existing := (lookup "v1" "Secret" .Release.Namespace $name).data | default dict }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
data:
  {{- range list "ingest" "read" "admin" }}
  {{ . }}: {{ get $existing . | default (randAlphaNum 40 | b64enc) }}
  {{- end }}
{{- end }}
