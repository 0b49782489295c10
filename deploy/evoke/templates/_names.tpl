{{/* Short enough for a Job's suffixes to fit in a host name. */}}
{{- define "evoke.name" -}}
{{- $name := ternary .Release.Name (print .Release.Name "-evoke") (contains "evoke" .Release.Name) -}}
{{- if gt (len $name) 40 -}}
{{- $name = print (trunc 33 $name) "-" (sha256sum $name | trunc 6) -}}
{{- end -}}
{{- $name -}}
{{- end }}

{{/* These two take a list: the root, and the component's name. */}}
{{- define "evoke.selector" -}}
app.kubernetes.io/name: evoke
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "evoke.labels" -}}
{{ include "evoke.selector" . }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
helm.sh/chart: evoke-{{ (first .).Chart.Version }}
{{- end }}
