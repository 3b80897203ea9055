image:
  # Required. Build deploy/Dockerfile and push it to your registry.
  repository: ""
  # The chart's appVersion if empty.
  tag: ""
  pullSecrets: []

# postgresql, for any number of replicas, or sqlite, for one replica with a volume.
store: postgresql
replicas: 2
# Only for sqlite.
volume:
  size: 10Gi
  storageClass: ""

# Required. A Secret of yours with the keys TRIGGERD_TOKEN, TRIGGERD_SECRET_KEY and, for
# PostgreSQL, TRIGGERD_DATABASE. Its other keys become variables too.
existingSecret: ""

connections:
  # A Secret of yours with one key for each connection, named by its id and holding JSON or a URI.
  # A change to it reaches running pods.
  secretName: ""
  # google or aws, to read other connections from that secrets manager with the pod's identity.
  backend: ""
  # As in Airflow's backend_kwargs. They show in the pod's spec, so keep keys out of them.
  backendKwargs: {}

# One of these two is required.
tls:
  # A Secret of the type kubernetes.io/tls.
  secretName: ""
  # For a mesh or an ingress that ends TLS. Without one, tokens cross the cluster in the clear.
  allowPlainHttp: false

# The settings file. Write each key with its dots, and not nested. It becomes a ConfigMap, so keep
# secrets out of it.
settings:
  log.format: json

serviceAccount:
  create: true
  # If empty, the same name as the Deployment and the Service.
  name: ""
  # Workload identity: iam.gke.io/gcp-service-account or eks.amazonaws.com/role-arn.
  annotations: {}

# For the Prometheus operator.
serviceMonitor:
  enabled: false
  # A Secret whose key "token" holds a token that was created with --metrics.
  tokenSecret: ""
  labels: {}
  # With TLS: the authority, and a serverName that the certificate has.
  tlsConfig: {}

# The heap takes up to 70% of the memory limit, and the room for triggers follows the heap.
resources:
  requests: {cpu: 250m, memory: 1Gi}
  limits: {memory: 1Gi}

extraEnv: []
extraVolumes: []
extraVolumeMounts: []
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
