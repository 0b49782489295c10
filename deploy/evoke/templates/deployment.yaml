{{- define "evoke.server" -}}
{{- $server := .Values.server -}}
spec:
  # Five seconds more, for the last batch and the last traces.
  terminationGracePeriodSeconds: {{ add $server.drainDelaySeconds $server.drainTimeoutSeconds 5 }}
  topologySpreadConstraints:
    - topologyKey: kubernetes.io/hostname
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels:
          {{- include "evoke.selector" (list . "server") | nindent 10 }}
container:
  command: [evoke, serve]
  ports:
    - {name: http, containerPort: {{ $server.port }}}
    - {name: metrics, containerPort: {{ $server.metricsPort }}}
  startupProbe:
    httpGet: {path: /readyz, port: http}
    periodSeconds: 2
    failureThreshold: {{ div $server.startupSeconds 2 }}
  readinessProbe:
    httpGet: {path: /readyz, port: http}
    periodSeconds: 2
    timeoutSeconds: 2
    failureThreshold: 2
  livenessProbe:
    httpGet: {path: /healthz, port: http}
    periodSeconds: 10
    timeoutSeconds: 5
    failureThreshold: 3
env:
  - {name: EVOKE_LISTEN, value: ":{{ $server.port }}"}
  - {name: EVOKE_METRICS_LISTEN, value: ":{{ $server.metricsPort }}"}
  - {name: EVOKE_DRAIN_DELAY, value: {{ $server.drainDelaySeconds }}s}
  - {name: EVOKE_DRAIN_TIMEOUT, value: {{ $server.drainTimeoutSeconds }}s}
  {{- if $server.inventories }}
  - {name: EVOKE_INVENTORIES, value: /inventories}
  {{- end }}
  {{- with $server.apiKey.secret }}
  - name: EVOKE_API_KEY
    valueFrom:
      secretKeyRef: {name: {{ quote . }}, key: {{ quote $server.apiKey.key }}}
  {{- end }}
mounts:
  inventories: {path: /inventories, readOnly: true, source: {{ toJson $server.inventories }}}
{{- end }}

{{- if .Values.server.enabled }}
{{- if eq (int .Values.server.port) (int .Values.server.metricsPort) }}
{{- fail "server.port and server.metricsPort must differ" }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "evoke.name" . }}
  labels:
    {{- include "evoke.labels" (list . "server") | nindent 4 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.server.replicas }}
  {{- end }}
  progressDeadlineSeconds: {{ add .Values.server.startupSeconds 600 }} # a node and the image may have to come first
  strategy:
    type: RollingUpdate
    rollingUpdate: {{ toJson .Values.server.rollingUpdate }}
  selector:
    matchLabels:
      {{- include "evoke.selector" (list . "server") | nindent 6 }}
  template:
    {{- $pod := dict "root" . "component" "server" "placement" .Values "gpu" .Values.gpu.enabled }}
    {{- include "evoke.pod" (merge $pod (include "evoke.server" . | fromYaml)) | nindent 4 }}
{{- end }}
