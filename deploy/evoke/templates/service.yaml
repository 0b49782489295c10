{{- if .Values.server.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "evoke.name" . }}
  labels:
    {{- include "evoke.labels" (list . "server") | nindent 4 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "evoke.selector" (list . "server") | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.service.port }}, targetPort: http, appProtocol: http}
---
# Metrics need no key, so they stay off the Service that a load balancer may publish.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "evoke.name" . }}-metrics
  labels:
    {{- include "evoke.labels" (list . "metrics") | nindent 4 }}
spec:
  clusterIP: None
  selector:
    {{- include "evoke.selector" (list . "server") | nindent 4 }}
  ports:
    - {name: metrics, port: {{ .Values.server.metricsPort }}, targetPort: metrics}
{{- end }}
