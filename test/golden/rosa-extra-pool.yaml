apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: journal
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: ROSAControlPlane
    name: journal-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: ROSACluster
    name: journal
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSANetwork
metadata:
  name: journal
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  stackName: fleet-journal
  region: us-west-2
  cidrBlock: "10.30.0.0/16"
  availabilityZones:
  - us-west-2a
  - us-west-2b
  - us-west-2c
  identityRef:
    kind: AWSClusterControllerIdentity
    name: default
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSARoleConfig
metadata:
  name: journal
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  accountRoleConfig:
    prefix: jrnl
    version: "4.20.2"
  operatorRoleConfig:
    prefix: jrnl
  oidcProviderType: Managed
  credentialsSecretRef:
    name: ocm-credentials
  identityRef:
    kind: AWSClusterControllerIdentity
    name: default
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSACluster
metadata:
  name: journal
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec: {}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: ROSAControlPlane
metadata:
  name: journal-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    capifold.dev/default-pool: journal-workers-0,journal-workers-1,journal-workers-2
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  rosaClusterName: journal
  region: us-west-2
  version: "4.20.2"
  channelGroup: stable
  versionGate: WaitForAcknowledge
  endpointAccess: Public
  rosaNetworkRef:
    name: journal
  rosaRoleConfigRef:
    name: journal
  credentialsSecretRef:
    name: ocm-credentials
  identityRef:
    kind: AWSClusterControllerIdentity
    name: default
  network:
    machineCIDR: "10.30.0.0/16"
    podCIDR: "10.128.0.0/14"
    serviceCIDR: "172.30.0.0/16"
    hostPrefix: 23
  defaultMachinePoolSpec:
    instanceType: m6i.xlarge
    autoscaling:
      minReplicas: 3
      maxReplicas: 9
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata:
  name: journal-batch-us-west-2a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    capifold.dev/pool: batch
    capifold.dev/zone: us-west-2a
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  nodePoolName: batch-a
  instanceType: m6i.2xlarge
  version: "4.20.2"
  subnet: subnet-0aaaaaaaaaaaaaaa1
  autoRepair: true
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: journal-batch-us-west-2a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    capifold.dev/pool: batch
    capifold.dev/zone: us-west-2a
spec:
  clusterName: journal
  replicas: 2
  template:
    spec:
      clusterName: journal
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ROSAMachinePool
        name: journal-batch-us-west-2a
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata:
  name: journal-workers-0
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    capifold.dev/pool: workers
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  nodePoolName: workers-0
  instanceType: m6i.xlarge
  version: "4.20.2"
  autoRepair: true
  autoscaling:
    minReplicas: 1
    maxReplicas: 3
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: journal-workers-0
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    capifold.dev/pool: workers
    cluster.x-k8s.io/replicas-managed-by: rosa
spec:
  clusterName: journal
  template:
    spec:
      clusterName: journal
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ROSAMachinePool
        name: journal-workers-0
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata:
  name: journal-workers-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    capifold.dev/pool: workers
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  nodePoolName: workers-1
  instanceType: m6i.xlarge
  version: "4.20.2"
  autoRepair: true
  autoscaling:
    minReplicas: 1
    maxReplicas: 3
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: journal-workers-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    capifold.dev/pool: workers
    cluster.x-k8s.io/replicas-managed-by: rosa
spec:
  clusterName: journal
  template:
    spec:
      clusterName: journal
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ROSAMachinePool
        name: journal-workers-1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata:
  name: journal-workers-2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    capifold.dev/pool: workers
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  nodePoolName: workers-2
  instanceType: m6i.xlarge
  version: "4.20.2"
  autoRepair: true
  autoscaling:
    minReplicas: 1
    maxReplicas: 3
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: journal-workers-2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: journal
  annotations:
    capifold.dev/cluster: journal
    capifold.dev/pool: workers
    cluster.x-k8s.io/replicas-managed-by: rosa
spec:
  clusterName: journal
  template:
    spec:
      clusterName: journal
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ROSAMachinePool
        name: journal-workers-2
