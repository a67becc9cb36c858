apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: claims
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: claims
  annotations:
    capifold.dev/cluster: claims
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: ROSAControlPlane
    name: claims-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: ROSACluster
    name: claims
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSACluster
metadata:
  name: claims
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: claims
  annotations:
    capifold.dev/cluster: claims
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec: {}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: ROSAControlPlane
metadata:
  name: claims-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: claims
  annotations:
    capifold.dev/cluster: claims
    capifold.dev/default-pool: claims-workers-0,claims-workers-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  rosaClusterName: claims
  region: us-west-2
  version: "4.20.2"
  channelGroup: stable
  versionGate: WaitForAcknowledge
  endpointAccess: Private
  subnets:
  - subnet-0aaaaaaaaaaaaaaa1
  - subnet-0bbbbbbbbbbbbbbb1
  availabilityZones:
  - us-west-2a
  - us-west-2b
  oidcID: "2a3b4c5d6e7f8g9h0i1j2k3l4m5n6o7p"
  installerRoleARN: "arn:aws:iam::123456789012:role/claims-installer"
  supportRoleARN: "arn:aws:iam::123456789012:role/claims-support"
  workerRoleARN: "arn:aws:iam::123456789012:role/claims-worker"
  rolesRef:
    controlPlaneOperatorARN: "arn:aws:iam::123456789012:role/claims-control-plane-operator"
    imageRegistryARN: "arn:aws:iam::123456789012:role/claims-image-registry"
    ingressARN: "arn:aws:iam::123456789012:role/claims-ingress"
    kmsProviderARN: "arn:aws:iam::123456789012:role/claims-kms-provider"
    kubeCloudControllerARN: "arn:aws:iam::123456789012:role/claims-cloud-controller"
    networkARN: "arn:aws:iam::123456789012:role/claims-network"
    nodePoolManagementARN: "arn:aws:iam::123456789012:role/claims-node-pools"
    storageARN: "arn:aws:iam::123456789012:role/claims-storage"
  credentialsSecretRef:
    name: ocm-credentials
  identityRef:
    kind: AWSClusterControllerIdentity
    name: default
  network:
    machineCIDR: "10.31.0.0/16"
    podCIDR: "10.128.0.0/14"
    serviceCIDR: "172.30.0.0/16"
    hostPrefix: 23
  defaultMachinePoolSpec:
    instanceType: m6i.xlarge
    autoscaling:
      minReplicas: 2
      maxReplicas: 2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata:
  name: claims-document-scanning-us-west-2a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: claims
  annotations:
    capifold.dev/cluster: claims
    capifold.dev/pool: document-scanning
    capifold.dev/zone: us-west-2a
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  nodePoolName: docume-08578d67
  instanceType: g5.xlarge
  version: "4.20.2"
  subnet: subnet-0aaaaaaaaaaaaaaa1
  autoRepair: true
  autoscaling:
    minReplicas: 1
    maxReplicas: 5
  labels:
    example.com/work: scanning
  taints:
  - key: nvidia.com/gpu
    value: present
    effect: NoSchedule
  nodeDrainGracePeriod: "10m0s"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: claims-document-scanning-us-west-2a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: claims
  annotations:
    capifold.dev/cluster: claims
    capifold.dev/pool: document-scanning
    capifold.dev/zone: us-west-2a
    cluster.x-k8s.io/replicas-managed-by: rosa
spec:
  clusterName: claims
  template:
    spec:
      clusterName: claims
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ROSAMachinePool
        name: claims-document-scanning-us-west-2a
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata:
  name: claims-document-scanning-us-west-2b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: claims
  annotations:
    capifold.dev/cluster: claims
    capifold.dev/pool: document-scanning
    capifold.dev/zone: us-west-2b
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  nodePoolName: docume-722de9d9
  instanceType: g5.xlarge
  version: "4.20.2"
  subnet: subnet-0bbbbbbbbbbbbbbb1
  autoRepair: true
  autoscaling:
    minReplicas: 1
    maxReplicas: 5
  labels:
    example.com/work: scanning
  taints:
  - key: nvidia.com/gpu
    value: present
    effect: NoSchedule
  nodeDrainGracePeriod: "10m0s"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: claims-document-scanning-us-west-2b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: claims
  annotations:
    capifold.dev/cluster: claims
    capifold.dev/pool: document-scanning
    capifold.dev/zone: us-west-2b
    cluster.x-k8s.io/replicas-managed-by: rosa
spec:
  clusterName: claims
  template:
    spec:
      clusterName: claims
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ROSAMachinePool
        name: claims-document-scanning-us-west-2b
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata:
  name: claims-workers-0
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: claims
  annotations:
    capifold.dev/cluster: claims
    capifold.dev/pool: workers
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  nodePoolName: workers-0
  instanceType: m6i.xlarge
  version: "4.20.2"
  autoRepair: true
  autoscaling:
    minReplicas: 1
    maxReplicas: 1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: claims-workers-0
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: claims
  annotations:
    capifold.dev/cluster: claims
    capifold.dev/pool: workers
    cluster.x-k8s.io/replicas-managed-by: rosa
spec:
  clusterName: claims
  template:
    spec:
      clusterName: claims
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ROSAMachinePool
        name: claims-workers-0
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata:
  name: claims-workers-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: claims
  annotations:
    capifold.dev/cluster: claims
    capifold.dev/pool: workers
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  nodePoolName: workers-1
  instanceType: m6i.xlarge
  version: "4.20.2"
  autoRepair: true
  autoscaling:
    minReplicas: 1
    maxReplicas: 1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: claims-workers-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: claims
  annotations:
    capifold.dev/cluster: claims
    capifold.dev/pool: workers
    cluster.x-k8s.io/replicas-managed-by: rosa
spec:
  clusterName: claims
  template:
    spec:
      clusterName: claims
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ROSAMachinePool
        name: claims-workers-1
