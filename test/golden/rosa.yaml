apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: ledger
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  annotations:
    capifold.dev/cluster: ledger
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: ROSAControlPlane
    name: ledger-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: ROSACluster
    name: ledger
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSANetwork
metadata:
  name: ledger
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  annotations:
    capifold.dev/cluster: ledger
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  stackName: fleet-ledger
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
  name: ledger
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  annotations:
    capifold.dev/cluster: ledger
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  accountRoleConfig:
    prefix: ldgr
    version: "4.20.2"
  operatorRoleConfig:
    prefix: ldgr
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
  name: ledger
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  annotations:
    capifold.dev/cluster: ledger
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec: {}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: ROSAControlPlane
metadata:
  name: ledger-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  annotations:
    capifold.dev/cluster: ledger
    capifold.dev/default-pool: ledger-workers-0,ledger-workers-1,ledger-workers-2
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  rosaClusterName: ledger
  region: us-west-2
  version: "4.20.2"
  channelGroup: stable
  versionGate: WaitForAcknowledge
  endpointAccess: Public
  rosaNetworkRef:
    name: ledger
  rosaRoleConfigRef:
    name: ledger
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
  name: ledger-workers-0
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  annotations:
    capifold.dev/cluster: ledger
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
  name: ledger-workers-0
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  annotations:
    capifold.dev/cluster: ledger
    capifold.dev/pool: workers
    cluster.x-k8s.io/replicas-managed-by: rosa
spec:
  clusterName: ledger
  template:
    spec:
      clusterName: ledger
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ROSAMachinePool
        name: ledger-workers-0
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata:
  name: ledger-workers-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  annotations:
    capifold.dev/cluster: ledger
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
  name: ledger-workers-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  annotations:
    capifold.dev/cluster: ledger
    capifold.dev/pool: workers
    cluster.x-k8s.io/replicas-managed-by: rosa
spec:
  clusterName: ledger
  template:
    spec:
      clusterName: ledger
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ROSAMachinePool
        name: ledger-workers-1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata:
  name: ledger-workers-2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  annotations:
    capifold.dev/cluster: ledger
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
  name: ledger-workers-2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  annotations:
    capifold.dev/cluster: ledger
    capifold.dev/pool: workers
    cluster.x-k8s.io/replicas-managed-by: rosa
spec:
  clusterName: ledger
  template:
    spec:
      clusterName: ledger
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ROSAMachinePool
        name: ledger-workers-2
