{{/*
Two Jobs, joined only by their volume: a shard appears when it is whole, and induction waits for all.
Neither makes again what exists, so both can be retried, and neither overwrites a corrected inventory.
*/}}
{{- define "evoke.shards" -}}
/output/shards/{{ .name }}-{{ .shards }}
{{- end }}

{{- define "evoke.once" -}}
if [ -e "$EVOKE_OUTPUT" ]; then echo "keeping $EVOKE_OUTPUT"; exit; fi; mkdir -p "${EVOKE_OUTPUT%/*}"; exec "$@"
{{- end }}

{{- define "evoke.embed" -}}
container:
  command: [sh, -ec, {{ include "evoke.once" . | toJson }}, sh, evoke, embed]
  args: {{ concat .embedArgs (list "--") .paths | toJson }}
  workingDir: /input
env:
  - name: INDEX
    valueFrom:
      fieldRef: {fieldPath: "metadata.annotations['batch.kubernetes.io/job-completion-index']"}
  - {name: EVOKE_SHARD, value: "$(INDEX)/{{ .shards }}"}
  - {name: EVOKE_OUTPUT, value: "{{ include "evoke.shards" . }}/$(INDEX).shard"}
mounts:
  input: {path: /input, readOnly: true, source: {{ toJson .input }}}
  output: {path: /output, source: {{ toJson .output }}}
{{- end }}

{{- define "evoke.induce" -}}
waitFor: |
  trap 'exit 143' TERM
  for i in $(seq 0 {{ sub .shards 1 }}); do
    echo "waiting for shard $i"
    until [ -e "{{ include "evoke.shards" . }}/$i.shard" ] || [ -e "$EVOKE_OUTPUT" ]; do sleep 5; done
  done
container:
  command: [sh, -ec, {{ include "evoke.once" . | toJson }}, sh, evoke, induce]
  args: {{ append .induceArgs (include "evoke.shards" .) | toJson }}
env:
  - {name: EVOKE_OUTPUT, value: /output/{{ .name }}.evoke}
mounts:
  output: {path: /output, source: {{ toJson .output }}}
{{- end }}

{{- if .Values.corpus.enabled }}
{{- $corpus := .Values.corpus }}
{{- if not (and $corpus.input $corpus.paths $corpus.output) }}
{{- fail "a corpus needs paths, and a volume for each of input and output, such as persistentVolumeClaim: {claimName: NAME}" }}
{{- end }}
{{- range $step, $placement := dict "embed" .Values "induce" $corpus.induce }}
{{- $embeds := eq $step "embed" }}
{{- $pod := dict "root" $ "component" $step "placement" $placement "gpu" (and $embeds $.Values.gpu.enabled) "spec" (dict "restartPolicy" "Never") }}
{{- $template := include "evoke.pod" (merge $pod (include (print "evoke." $step) $corpus | fromYaml)) }}
---
apiVersion: batch/v1
kind: Job
metadata:
  # A Job cannot be changed, so an upgrade that would change it replaces it.
  name: {{ include "evoke.name" $ }}-{{ $step }}-{{ print $template (toJson $corpus) | sha256sum | trunc 6 }}
  labels:
    {{- include "evoke.labels" (list $ $step) | nindent 4 }}
spec:
  {{- if $embeds }}
  completionMode: Indexed
  completions: {{ $corpus.shards }}
  parallelism: {{ $corpus.parallelism }}
  backoffLimitPerIndex: 3
  {{- else }}
  backoffLimit: 3
  {{- end }}
  activeDeadlineSeconds: {{ int $corpus.deadlineSeconds }}
  podFailurePolicy:
    rules:
      # An evicted pod goes on from its draft, and uses up no retry.
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget, status: "True"}]
  template:
    {{- $template | nindent 4 }}
{{- end }}
{{- end }}
