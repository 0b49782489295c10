image:
  tag: cpu

gpu:
  enabled: false

# evoke starts a worker for each core of its limit. Without one, it would count all the node's.
resources:
  requests: {cpu: 4, memory: 3Gi}
  limits: {cpu: 4, memory: 3Gi}

server:
  rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
