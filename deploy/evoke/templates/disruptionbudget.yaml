{{- if and .Values.server.enabled .Values.disruptionBudget.enabled }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "evoke.name" . }}
  labels:
    {{- include "evoke.labels" (list . "server") | nindent 4 }}
spec:
  maxUnavailable: {{ .Values.disruptionBudget.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow # a pod on a broken GPU must not hold up its node's repair
  selector:
    matchLabels:
      {{- include "evoke.selector" (list . "server") | nindent 6 }}
{{- end }}
