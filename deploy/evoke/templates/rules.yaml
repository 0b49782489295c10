{{- if and .Values.server.enabled .Values.monitoring.enabled }}
{{- $name := include "evoke.name" . }}
{{- $ours := printf `namespace="%s", job="%s-metrics"` .Release.Namespace $name }}
{{- $limits := .Values.monitoring.alerts }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  labels:
    {{- merge (include "evoke.labels" (list . "metrics") | fromYaml) .Values.monitoring.labels | toYaml | nindent 4 }}
spec:
  groups:
    - name: evoke
      rules:
        # The autoscaler reads these two. An idle pod must give 0, and not NaN.
        - record: pod:evoke_busy_share:mean1m
          expr: rate(evoke_busy_seconds_total{ {{- $ours -}} }[1m]) / clamp_min(evoke_workers{ {{- $ours -}} }, 1)
        - record: pod:evoke_queue_wait_seconds:mean1m
          expr: |
            rate(evoke_queue_wait_seconds_sum{ {{- $ours -}} }[1m])
            / clamp_min(rate(evoke_queue_wait_seconds_count{ {{- $ours -}} }[1m]), 0.001)

        - alert: EvokeDown
          expr: absent(evoke_workers{ {{- $ours -}} } > 0)
          for: 5m
          labels: {severity: critical, namespace: {{ quote .Release.Namespace }}, job: {{ $name }}-metrics}
          annotations:
            summary: No pod has a model loaded.
        - alert: EvokeFailing
          expr: |
            sum by (namespace, job) (rate(evoke_requests_total{ {{- $ours }}, route=~"/v1/.*", status=~"5.."}[5m]))
            / sum by (namespace, job) (rate(evoke_requests_total{ {{- $ours }}, route=~"/v1/.*"}[5m])) > {{ $limits.failedShare }}
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: {{ "{{ $value | humanizePercentage }} of requests fail or time out." | quote }}
        - alert: EvokeRefusing
          expr: |
            sum by (namespace, job) (rate(evoke_requests_total{ {{- $ours }}, route=~"/v1/.*", status="429"}[5m]))
            / sum by (namespace, job) (rate(evoke_requests_total{ {{- $ours }}, route=~"/v1/.*"}[5m])) > {{ $limits.refusedShare }}
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: {{ "{{ $value | humanizePercentage }} of requests are refused for overload." | quote }}
        - alert: EvokeSlow
          expr: |
            histogram_quantile(0.99, sum by (namespace, job, route, le) (
              rate(evoke_request_duration_seconds_bucket{ {{- $ours }}, route=~"/v1/(analyze|assign|embeddings|match|senses|vectors)"}[5m])
            )) > {{ $limits.p99Seconds }}
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: {{ "The p99 of {{ $labels.route }} is {{ $value | humanizeDuration }}." | quote }}
        - alert: EvokeSaturated
          expr: avg by (namespace, job) (pod:evoke_busy_share:mean1m{ {{- $ours -}} }) > {{ $limits.busyShare }}
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: {{ "The workers are busy {{ $value | humanizePercentage }} of the time." | quote }}
        - alert: EvokeRestarting
          expr: changes(process_start_time_seconds{ {{- $ours -}} }[30m]) >= 2
          labels: {severity: warning}
          annotations:
            summary: {{ "{{ $labels.pod }} has restarted {{ $value }} times in 30 minutes." | quote }}
{{- end }}
