{{- if and .Values.server.enabled .Values.autoscaling.enabled }}
{{- if not .Values.monitoring.enabled }}
{{- fail "autoscaling needs monitoring.enabled, whose rules record its metrics" }}
{{- end }}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ include "evoke.name" . }}
  labels:
    {{- include "evoke.labels" (list . "server") | nindent 4 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "evoke.name" . }}}
  minReplicas: {{ .Values.autoscaling.minReplicas }}
  maxReplicas: {{ .Values.autoscaling.maxReplicas }}
  metrics:
    - type: Pods
      pods:
        metric: {name: evoke_busy_share}
        target: {type: AverageValue, averageValue: {{ quote .Values.autoscaling.busyShare }}}
    - type: Pods
      pods:
        metric: {name: evoke_queue_wait_seconds}
        target: {type: AverageValue, averageValue: {{ quote .Values.autoscaling.queueWaitSeconds }}}
  behavior:
    # Waiting grows far faster than load, so a wait of twenty times the target does not call for twenty times the pods.
    scaleUp:
      policies:
        - {type: Percent, value: 100, periodSeconds: 120}
{{- end }}
