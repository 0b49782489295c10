# Every option of the chart, turned on.
image: {repository: registry.example/evoke, tag: "1.0", pullPolicy: Always, pullSecrets: [registry]}
modelCache:
  persistentVolumeClaim: {claimName: models}
env:
  - {name: EVOKE_WORKERS, value: "1"}
podLabels: {team: language}
podAnnotations: {example.com/owner: language}
serviceAccountName: default
gpu: {runtimeClassName: nvidia}
nodeSelector: {pool: inference}
tolerations:
  - {key: spot, operator: Exists}
affinity:
  nodeAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 1
        preference:
          matchExpressions: [{key: spot, operator: Exists}]
server:
  apiKey: {secret: evoke}
  inventories:
    persistentVolumeClaim: {claimName: inventories, readOnly: true}
  drainDelaySeconds: 10
service:
  type: LoadBalancer
  port: 80
  annotations: {example.com/internal: "true"}
disruptionBudget: {maxUnavailable: 25%}
monitoring:
  enabled: true
  labels: {release: prometheus}
autoscaling: {enabled: true}
corpus:
  enabled: true
  name: stories
  input:
    persistentVolumeClaim: {claimName: text, readOnly: true}
  paths: [two words]
  output:
    persistentVolumeClaim: {claimName: inventories}
  shards: 2
  embedArgs: [--method, analyser]
  induceArgs: [--granularity, "2"]
  deadlineSeconds: 2000000
  induce:
    nodeSelector: {pool: memory}
    tolerations:
      - {key: memory, operator: Exists}
