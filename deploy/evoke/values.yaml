# No image is published: build one from Dockerfile.cuda, and push it to your registry.
image:
  repository: evoke
  tag: cuda
  pullPolicy: IfNotPresent
  pullSecrets: []

# Where pods download the model, such as `emptyDir: {}` or `persistentVolumeClaim: {claimName: models}`.
# Without it they use the model in the image, and never the network.
modelCache: {}

# For every container. Each flag of evoke has a variable: --batch-tokens is EVOKE_BATCH_TOKENS.
env: []

podLabels: {}
podAnnotations: {}
serviceAccountName: ""
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}

# These five are for the pods that run the model: the servers, and those that embed a corpus.
gpu:
  enabled: true
  resource: nvidia.com/gpu # a pod takes one
  runtimeClassName: ""
  tolerations:
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
resources:
  requests: {cpu: 4, memory: 6Gi}
  limits: {memory: 6Gi}
nodeSelector: {}
tolerations: []
affinity: {}

server:
  enabled: true
  replicas: 2 # unless autoscaling is enabled
  port: 8080
  metricsPort: 9090 # needs no key, and is left out of the main Service
  apiKey:
    secret: "" # the name of an existing Secret
    key: api-key
  # A volume of NAME.evoke files, mounted read-only, such as `persistentVolumeClaim: {claimName: inventories}`.
  inventories: {}
  startupSeconds: 600 # allowed for downloading and loading the model
  drainDelaySeconds: 5 # after SIGTERM, unready but still taking requests
  drainTimeoutSeconds: 25 # and then to finish them
  # An update that waited for a spare GPU would never end on a full cluster.
  rollingUpdate: {maxSurge: 1, maxUnavailable: 1}

service:
  type: ClusterIP
  port: 8080
  annotations: {}

disruptionBudget:
  enabled: true
  maxUnavailable: 1

# Needs the Prometheus Operator.
monitoring:
  enabled: false
  labels: {} # those by which your Prometheus selects monitors and rules
  interval: 15s # at most 30s, for the rates over one minute
  alerts:
    failedShare: 0.01
    refusedShare: 0.05
    p99Seconds: 1
    busyShare: 0.9

# Needs monitoring, and the Prometheus Adapter with deploy/prometheus-adapter.yaml.
autoscaling:
  enabled: false
  minReplicas: 2
  maxReplicas: 8
  busyShare: 0.7 # of a pod's workers' time
  queueWaitSeconds: 0.05

# Embeds a corpus in shards, and induces its frames.
corpus:
  enabled: false
  name: corpus # of the inventory. What exists under this name is kept, so new text needs a new name
  input: {} # a volume with the text, mounted read-only
  paths: [] # the files and folders in it to read
  output: {} # a volume that all pods can write at once, for NAME.evoke and the shards
  shards: 8
  parallelism: 4
  embedArgs: []
  induceArgs: []
  deadlineSeconds: 172800
  # Induction takes no GPU.
  induce:
    resources:
      requests: {cpu: 4, memory: 8Gi}
      limits: {memory: 8Gi}
    nodeSelector: {}
    tolerations: []
    affinity: {}
