{{/*
The template of every pod. It takes a dict:
  root, component
  placement  the values that hold resources, nodeSelector, tolerations and affinity
  gpu        whether the pod takes one
and what is the pod's own:
  spec       fields of the pod
  container  fields of its container
  env        variables
  mounts     for each volume's name: source, path and readOnly. One with no source is left out
  waitFor    a script that must end before the container starts, if any
*/}}
{{- define "evoke.pod" -}}
{{- $values := .root.Values -}}
{{- $_ := set .mounts "tmp" (dict "path" "/tmp" "source" (dict "emptyDir" dict)) -}}
{{- $_ = set .mounts "models" (dict "path" "/var/cache/evoke" "source" $values.modelCache) -}}
metadata:
  labels:
    {{- merge (include "evoke.labels" (list .root .component) | fromYaml) $values.podLabels | toYaml | nindent 4 }}
  annotations: {{ toJson $values.podAnnotations }}
spec:
  {{- toYaml .spec | nindent 2 }}
  serviceAccountName: {{ quote $values.serviceAccountName }}
  automountServiceAccountToken: false
  enableServiceLinks: false # a Service called evoke would set EVOKE_ variables
  securityContext: {{ toJson $values.podSecurityContext }}
  {{- with $values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- if and .gpu $values.gpu.runtimeClassName }}
  runtimeClassName: {{ quote $values.gpu.runtimeClassName }}
  {{- end }}
  nodeSelector: {{ toJson .placement.nodeSelector }}
  affinity: {{ toJson .placement.affinity }}
  tolerations: {{ concat (.placement.tolerations | default list) (and .gpu $values.gpu.tolerations | default list) | toJson }}
  {{- if .waitFor }}
  initContainers:
    - name: wait
      command: [sh, -ec, {{ toJson .waitFor }}]
      {{- include "evoke.container" . | nindent 6 }}
  {{- end }}
  containers:
    - name: evoke
      {{- toYaml .container | nindent 6 }}
      {{- include "evoke.container" . | nindent 6 }}
  volumes:
    {{- range $name, $mount := .mounts }}
    {{- with $mount.source }}
    - name: {{ $name }}
      {{- toYaml . | nindent 6 }}
    {{- end }}
    {{- end }}
{{- end }}

{{- define "evoke.container" -}}
{{- $values := .root.Values -}}
{{- $resources := deepCopy (.placement.resources | default dict) -}}
{{- if .gpu -}}
{{- $resources = merge $resources (dict "limits" (dict $values.gpu.resource 1)) -}}
{{- end -}}
image: {{ print $values.image.repository ":" $values.image.tag | quote }}
imagePullPolicy: {{ $values.image.pullPolicy }}
resources: {{ toJson $resources }}
securityContext:
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: {drop: [ALL]}
terminationMessagePolicy: FallbackToLogsOnError
env:
  - {name: EVOKE_DEVICE, value: {{ ternary "cuda" "cpu" .gpu }}}
  {{- if not $values.modelCache }}
  - {name: HF_HUB_OFFLINE, value: "1"}
  {{- end }}
  {{- range concat .env ($values.env | default list) }}
  - {{ toJson . }}
  {{- end }}
volumeMounts:
  {{- range $name, $mount := .mounts }}
  {{- if $mount.source }}
  - {name: {{ $name }}, mountPath: {{ $mount.path }}, readOnly: {{ $mount.readOnly | default false }}}
  {{- end }}
  {{- end }}
{{- end }}
