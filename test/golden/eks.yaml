apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: shop
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/cni: vpc-cni
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  clusterNetwork:
    services:
      cidrBlocks:
      - "172.20.0.0/16"
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: AWSManagedControlPlane
    name: shop-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSManagedCluster
    name: shop
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSManagedCluster
metadata:
  name: shop
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec: {}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata:
  name: shop-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  eksClusterName: shop
  version: v1.34.0
  region: us-east-1
  sshKeyName: ""
  identityRef:
    kind: AWSClusterControllerIdentity
    name: default
  network:
    vpc:
      cidrBlock: "10.22.0.0/16"
    subnets:
    - id: shop-subnet-private-us-east-1a
      availabilityZone: us-east-1a
      cidrBlock: "10.22.0.0/20"
      isPublic: false
    - id: shop-subnet-public-us-east-1a
      availabilityZone: us-east-1a
      cidrBlock: "10.22.128.0/23"
      isPublic: true
    - id: shop-subnet-private-us-east-1b
      availabilityZone: us-east-1b
      cidrBlock: "10.22.16.0/20"
      isPublic: false
    - id: shop-subnet-public-us-east-1b
      availabilityZone: us-east-1b
      cidrBlock: "10.22.130.0/23"
      isPublic: true
    - id: shop-subnet-private-us-east-1-nyc-2a
      availabilityZone: us-east-1-nyc-2a
      cidrBlock: "10.22.192.0/23"
      isPublic: false
    - id: shop-subnet-private-us-east-1-wl1-nyc-wlz-1
      availabilityZone: us-east-1-wl1-nyc-wlz-1
      cidrBlock: "10.22.196.0/23"
      isPublic: false
  restrictPrivateSubnets: true
  endpointAccess:
    public: true
    private: true
    publicCIDRs:
    - "0.0.0.0/0"
  accessConfig:
    authenticationMode: api_and_config_map
  accessEntries:
  - principalARN: "arn:aws:iam::123456789012:role/operators"
    type: standard
    username: "operators:{{SessionName}}"
    accessPolicies:
    - policyARN: "arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy"
      accessScope:
        type: cluster
  logging:
    apiServer: true
    audit: true
    authenticator: false
    controllerManager: false
    scheduler: false
  addons:
  - name: coredns
    version: v1.12.3-eksbuild.1
    conflictResolution: overwrite
  - name: vpc-cni
    version: v1.20.4-eksbuild.1
    conflictResolution: overwrite
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: shop-edge-us-east-1-nyc-2a-ffab8d52
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: edge
    capifold.dev/zone: us-east-1-nyc-2a
spec:
  template:
    spec:
      instanceType: t3.xlarge
      iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
      sshKeyName: ""
      ami:
        eksLookupType: AmazonLinux2023
      rootVolume:
        size: 80
        type: gp2
        encrypted: true
      instanceMetadataOptions:
        httpTokens: required
        httpPutResponseHopLimit: 2
      subnet:
        filters:
        - name: availability-zone
          values:
          - us-east-1-nyc-2a
        - name: tag:sigs.k8s.io/cluster-api-provider-aws/role
          values:
          - private
        - name: tag:sigs.k8s.io/cluster-api-provider-aws/cluster/shop
          values:
          - owned
      cloudInit:
        insecureSkipSecretsManager: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: shop-edge-us-east-1-wl1-nyc-wlz-1-8130e152
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: edge
    capifold.dev/zone: us-east-1-wl1-nyc-wlz-1
spec:
  template:
    spec:
      instanceType: t3.xlarge
      iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
      sshKeyName: ""
      ami:
        eksLookupType: AmazonLinux2023
      rootVolume:
        size: 80
        type: gp2
        encrypted: true
      instanceMetadataOptions:
        httpTokens: required
        httpPutResponseHopLimit: 2
      subnet:
        filters:
        - name: availability-zone
          values:
          - us-east-1-wl1-nyc-wlz-1
        - name: tag:sigs.k8s.io/cluster-api-provider-aws/role
          values:
          - private
        - name: tag:sigs.k8s.io/cluster-api-provider-aws/cluster/shop
          values:
          - owned
      cloudInit:
        insecureSkipSecretsManager: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSManagedMachinePool
metadata:
  name: shop-general-us-east-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1a
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  eksNodegroupName: shop-general-us-east-1a
  availabilityZones:
  - us-east-1a
  availabilityZoneSubnetType: private
  scaling:
    minSize: 2
    maxSize: 4
  capacityType: onDemand
  amiType: AL2023_x86_64_STANDARD
  instanceType: m6i.xlarge
  diskSize: 80
  updateConfig:
    maxUnavailable: 1
  nodeRepairConfig:
    enabled: true
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: shop-general-us-east-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1a
    cluster.x-k8s.io/replicas-managed-by: external-autoscaler
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "2"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: shop
  template:
    spec:
      clusterName: shop
      version: v1.34.0
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSManagedMachinePool
        name: shop-general-us-east-1a
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSManagedMachinePool
metadata:
  name: shop-general-us-east-1b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1b
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  eksNodegroupName: shop-general-us-east-1b
  availabilityZones:
  - us-east-1b
  availabilityZoneSubnetType: private
  scaling:
    minSize: 2
    maxSize: 4
  capacityType: onDemand
  amiType: AL2023_x86_64_STANDARD
  instanceType: m6i.xlarge
  diskSize: 80
  updateConfig:
    maxUnavailable: 1
  nodeRepairConfig:
    enabled: true
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: shop-general-us-east-1b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1b
    cluster.x-k8s.io/replicas-managed-by: external-autoscaler
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "2"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: shop
  template:
    spec:
      clusterName: shop
      version: v1.34.0
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSManagedMachinePool
        name: shop-general-us-east-1b
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: NodeadmConfig
metadata:
  name: shop-batch-us-east-1a-83ba975f
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: batch
    capifold.dev/zone: us-east-1a
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  kubelet:
    flags:
    - "--register-with-taints=example.com/batch=true:NoSchedule"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachinePool
metadata:
  name: shop-batch-us-east-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: batch
    capifold.dev/zone: us-east-1a
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  minSize: 0
  maxSize: 10
  availabilityZones:
  - us-east-1a
  availabilityZoneSubnetType: private
  additionalTags:
    k8s.io/cluster-autoscaler/node-template/taint/example.com/batch: true:NoSchedule
  awsLaunchTemplate:
    instanceType: c6i.2xlarge
    sshKeyName: ""
    ami:
      id: ami-0123456789abcdef0
    rootVolume:
      size: 80
      type: gp3
      encrypted: true
    instanceMetadataOptions:
      httpTokens: required
      httpPutResponseHopLimit: 2
    iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
    marketType: OnDemand
  mixedInstancesPolicy:
    instancesDistribution:
      onDemandAllocationStrategy: prioritized
      spotAllocationStrategy: price-capacity-optimized
      onDemandBaseCapacity: 0
      onDemandPercentageAboveBaseCapacity: 0
    overrides:
    - instanceType: c6i.2xlarge
    - instanceType: c6a.2xlarge
    - instanceType: c5.2xlarge
  refreshPreferences:
    minHealthyPercentage: 100
    maxHealthyPercentage: 110
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: shop-batch-us-east-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: batch
    capifold.dev/zone: us-east-1a
    cluster.x-k8s.io/replicas-managed-by: external-autoscaler
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "10"
spec:
  clusterName: shop
  template:
    spec:
      clusterName: shop
      version: v1.34.0
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: NodeadmConfig
          name: shop-batch-us-east-1a-83ba975f
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachinePool
        name: shop-batch-us-east-1a
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: NodeadmConfigTemplate
metadata:
  name: shop-edge-a569d5fb
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: edge
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  template:
    spec:
      kubelet:
        flags:
        - "--max-pods=30"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: shop-edge-us-east-1-nyc-2a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: edge
    capifold.dev/zone: us-east-1-nyc-2a
spec:
  clusterName: shop
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: shop
      cluster.x-k8s.io/deployment-name: shop-edge-us-east-1-nyc-2a
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: shop
        cluster.x-k8s.io/deployment-name: shop-edge-us-east-1-nyc-2a
        capifold.dev/pool: edge
    spec:
      clusterName: shop
      version: v1.34.0
      failureDomain: us-east-1-nyc-2a
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: NodeadmConfigTemplate
          name: shop-edge-a569d5fb
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: shop-edge-us-east-1-nyc-2a-ffab8d52
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: shop-edge-us-east-1-wl1-nyc-wlz-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: edge
    capifold.dev/zone: us-east-1-wl1-nyc-wlz-1
spec:
  clusterName: shop
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: shop
      cluster.x-k8s.io/deployment-name: shop-edge-us-east-1-wl1-nyc-wlz-1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: shop
        cluster.x-k8s.io/deployment-name: shop-edge-us-east-1-wl1-nyc-wlz-1
        capifold.dev/pool: edge
    spec:
      clusterName: shop
      version: v1.34.0
      failureDomain: us-east-1-wl1-nyc-wlz-1
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: NodeadmConfigTemplate
          name: shop-edge-a569d5fb
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: shop-edge-us-east-1-wl1-nyc-wlz-1-8130e152
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: shop-edge
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: shop
  annotations:
    capifold.dev/cluster: shop
    capifold.dev/pool: edge
spec:
  clusterName: shop
  selector:
    matchLabels:
      capifold.dev/pool: edge
  checks:
    nodeStartupTimeoutSeconds: 900
    unhealthyNodeConditions:
    - type: Ready
      status: "False"
      timeoutSeconds: 300
    - type: Ready
      status: Unknown
      timeoutSeconds: 300
  remediation:
    triggerIf:
      unhealthyLessThanOrEqualTo: "50%"
