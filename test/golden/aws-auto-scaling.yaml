apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: builds
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/cni: cilium
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  clusterNetwork:
    pods:
      cidrBlocks:
      - "100.96.0.0/12"
    services:
      cidrBlocks:
      - "100.112.0.0/16"
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: builds-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: builds
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: builds
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  region: us-east-1
  sshKeyName: ""
  identityRef:
    kind: AWSClusterControllerIdentity
    name: default
  controlPlaneLoadBalancer:
    loadBalancerType: nlb
    scheme: internet-facing
    healthCheckProtocol: HTTPS
    crossZoneLoadBalancing: true
  network:
    vpc:
      cidrBlock: "10.23.0.0/16"
    subnets:
    - id: builds-subnet-private-us-east-1a
      availabilityZone: us-east-1a
      cidrBlock: "10.23.0.0/20"
      isPublic: false
    - id: builds-subnet-public-us-east-1a
      availabilityZone: us-east-1a
      cidrBlock: "10.23.128.0/23"
      isPublic: true
    - id: builds-subnet-private-us-east-1b
      availabilityZone: us-east-1b
      cidrBlock: "10.23.16.0/20"
      isPublic: false
    - id: builds-subnet-public-us-east-1b
      availabilityZone: us-east-1b
      cidrBlock: "10.23.130.0/23"
      isPublic: true
    cni:
      cniIngressRules:
      - description: cilium-vxlan
        protocol: udp
        fromPort: 8472
        toPort: 8472
      - description: cilium-health
        protocol: tcp
        fromPort: 4240
        toPort: 4240
      - description: cilium-ping
        protocol: icmp
        fromPort: -1
        toPort: -1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: builds-control-plane-bb5de802
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: control-plane
spec:
  template:
    spec:
      instanceType: m6i.large
      iamInstanceProfile: control-plane.cluster-api-provider-aws.sigs.k8s.io
      sshKeyName: ""
      ami:
        id: ami-0123456789abcdef0
      rootVolume:
        size: 80
        type: gp3
        encrypted: true
      instanceMetadataOptions:
        httpTokens: required
        httpPutResponseHopLimit: 3
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: builds-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: control-plane
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  replicas: 3
  version: v1.34.3
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: builds-control-plane-bb5de802
  kubeadmConfigSpec:
    clusterConfiguration:
      controllerManager:
        extraArgs:
        - name: cloud-provider
          value: external
    initConfiguration:
      nodeRegistration:
        name: "{{ ds.meta_data.local_hostname }}"
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
    joinConfiguration:
      nodeRegistration:
        name: "{{ ds.meta_data.local_hostname }}"
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: builds-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: control-plane
spec:
  clusterName: builds
  selector:
    matchLabels:
      cluster.x-k8s.io/control-plane: ""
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
      unhealthyLessThanOrEqualTo: 1
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: builds-general-us-east-1a-f87d018a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1a
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  joinConfiguration:
    nodeRegistration:
      name: "{{ ds.meta_data.local_hostname }}"
      kubeletExtraArgs:
      - name: cloud-provider
        value: external
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachinePool
metadata:
  name: builds-general-us-east-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1a
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  minSize: 2
  maxSize: 2
  availabilityZones:
  - us-east-1a
  availabilityZoneSubnetType: private
  awsLaunchTemplate:
    instanceType: m6i.xlarge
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
  refreshPreferences:
    minHealthyPercentage: 100
    maxHealthyPercentage: 110
    instanceWarmup: 900
  lifecycleHooks:
  - name: drain
    lifecycleTransition: autoscaling:EC2_INSTANCE_TERMINATING
    heartbeatTimeout: "10m0s"
    defaultResult: CONTINUE
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: builds-general-us-east-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1a
spec:
  clusterName: builds
  replicas: 2
  template:
    spec:
      clusterName: builds
      version: v1.34.3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfig
          name: builds-general-us-east-1a-f87d018a
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachinePool
        name: builds-general-us-east-1a
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: builds-runners-us-east-1a-384e6ef0
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: runners
    capifold.dev/zone: us-east-1a
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  joinConfiguration:
    nodeRegistration:
      name: "{{ ds.meta_data.local_hostname }}"
      kubeletExtraArgs:
      - name: cloud-provider
        value: external
      - name: node-labels
        value: example.com/work=builds
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachinePool
metadata:
  name: builds-runners-us-east-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: runners
    capifold.dev/zone: us-east-1a
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  minSize: 0
  maxSize: 10
  availabilityZones:
  - us-east-1a
  availabilityZoneSubnetType: private
  additionalTags:
    k8s.io/cluster-autoscaler/node-template/label/example.com/work: builds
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
    spotMarketOptions: {}
    marketType: Spot
  refreshPreferences:
    minHealthyPercentage: 100
    maxHealthyPercentage: 110
    instanceWarmup: 900
  lifecycleHooks:
  - name: drain
    lifecycleTransition: autoscaling:EC2_INSTANCE_TERMINATING
    heartbeatTimeout: "10m0s"
    defaultResult: CONTINUE
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: builds-runners-us-east-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: runners
    capifold.dev/zone: us-east-1a
    cluster.x-k8s.io/replicas-managed-by: external-autoscaler
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "10"
spec:
  clusterName: builds
  template:
    spec:
      clusterName: builds
      version: v1.34.3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfig
          name: builds-runners-us-east-1a-384e6ef0
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachinePool
        name: builds-runners-us-east-1a
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: builds-runners-us-east-1b-384e6ef0
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: runners
    capifold.dev/zone: us-east-1b
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  joinConfiguration:
    nodeRegistration:
      name: "{{ ds.meta_data.local_hostname }}"
      kubeletExtraArgs:
      - name: cloud-provider
        value: external
      - name: node-labels
        value: example.com/work=builds
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachinePool
metadata:
  name: builds-runners-us-east-1b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: runners
    capifold.dev/zone: us-east-1b
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  minSize: 0
  maxSize: 10
  availabilityZones:
  - us-east-1b
  availabilityZoneSubnetType: private
  additionalTags:
    k8s.io/cluster-autoscaler/node-template/label/example.com/work: builds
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
    spotMarketOptions: {}
    marketType: Spot
  refreshPreferences:
    minHealthyPercentage: 100
    maxHealthyPercentage: 110
    instanceWarmup: 900
  lifecycleHooks:
  - name: drain
    lifecycleTransition: autoscaling:EC2_INSTANCE_TERMINATING
    heartbeatTimeout: "10m0s"
    defaultResult: CONTINUE
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: builds-runners-us-east-1b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: builds
  annotations:
    capifold.dev/cluster: builds
    capifold.dev/pool: runners
    capifold.dev/zone: us-east-1b
    cluster.x-k8s.io/replicas-managed-by: external-autoscaler
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "10"
spec:
  clusterName: builds
  template:
    spec:
      clusterName: builds
      version: v1.34.3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfig
          name: builds-runners-us-east-1b-384e6ef0
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachinePool
        name: builds-runners-us-east-1b
