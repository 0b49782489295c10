{{- if and .Values.server.enabled .Values.monitoring.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "evoke.name" . }}
  labels:
    {{- merge (include "evoke.labels" (list . "metrics") | fromYaml) .Values.monitoring.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "evoke.selector" (list . "metrics") | nindent 6 }}
  endpoints:
    - {port: metrics, path: /metrics, interval: {{ .Values.monitoring.interval }}}
{{- end }}
