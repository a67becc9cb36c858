apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: games
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/cni: cilium
    capifold.dev/mtu: "1300"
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
    name: games-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: games
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: games
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/subnets: subnet-0aaaaaaaaaaaaaaa1=us-west-2a/private,subnet-0aaaaaaaaaaaaaaa2=us-west-2a/public,subnet-0bbbbbbbbbbbbbbb1=us-west-2b/private,subnet-0bbbbbbbbbbbbbbb2=us-west-2b/public,subnet-0ccccccccccccccc1=us-west-2-lax-1a/private
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  region: us-west-2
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
      id: vpc-0a1b2c3d4e5f60718
    subnets:
    - id: subnet-0aaaaaaaaaaaaaaa1
    - id: subnet-0aaaaaaaaaaaaaaa2
    - id: subnet-0bbbbbbbbbbbbbbb1
    - id: subnet-0bbbbbbbbbbbbbbb2
    - id: subnet-0ccccccccccccccc1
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
  name: games-control-plane-bb5de802
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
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
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: games-general-us-west-2a-f08661f2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/pool: general
    capifold.dev/zone: us-west-2a
spec:
  template:
    spec:
      instanceType: m6i.xlarge
      iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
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
      subnet:
        id: subnet-0aaaaaaaaaaaaaaa1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: games-general-us-west-2b-a558258f
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/pool: general
    capifold.dev/zone: us-west-2b
spec:
  template:
    spec:
      instanceType: m6i.xlarge
      iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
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
      subnet:
        id: subnet-0bbbbbbbbbbbbbbb1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: games-lax-us-west-2-lax-1a-6f8796a1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/pool: lax
    capifold.dev/zone: us-west-2-lax-1a
spec:
  template:
    spec:
      instanceType: c5.2xlarge
      iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
      sshKeyName: ""
      ami:
        id: ami-0123456789abcdef0
      rootVolume:
        size: 80
        type: gp2
        encrypted: true
      instanceMetadataOptions:
        httpTokens: required
        httpPutResponseHopLimit: 2
      subnet:
        id: subnet-0ccccccccccccccc1
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: games-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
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
        name: games-control-plane-bb5de802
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
  name: games-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/pool: control-plane
spec:
  clusterName: games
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
kind: KubeadmConfigTemplate
metadata:
  name: games-general-8789cb69
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/pool: general
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          name: "{{ ds.meta_data.local_hostname }}"
          kubeletExtraArgs:
          - name: cloud-provider
            value: external
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: games-general-us-west-2a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/pool: general
    capifold.dev/zone: us-west-2a
spec:
  clusterName: games
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: games
      cluster.x-k8s.io/deployment-name: games-general-us-west-2a
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: games
        cluster.x-k8s.io/deployment-name: games-general-us-west-2a
        capifold.dev/pool: general
    spec:
      clusterName: games
      version: v1.34.3
      failureDomain: us-west-2a
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: games-general-8789cb69
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: games-general-us-west-2a-f08661f2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: games-general-us-west-2b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/pool: general
    capifold.dev/zone: us-west-2b
spec:
  clusterName: games
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: games
      cluster.x-k8s.io/deployment-name: games-general-us-west-2b
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: games
        cluster.x-k8s.io/deployment-name: games-general-us-west-2b
        capifold.dev/pool: general
    spec:
      clusterName: games
      version: v1.34.3
      failureDomain: us-west-2b
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: games-general-8789cb69
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: games-general-us-west-2b-a558258f
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: games-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/pool: general
spec:
  clusterName: games
  selector:
    matchLabels:
      capifold.dev/pool: general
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
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: games-lax-8789cb69
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/pool: lax
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          name: "{{ ds.meta_data.local_hostname }}"
          kubeletExtraArgs:
          - name: cloud-provider
            value: external
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: games-lax-us-west-2-lax-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/pool: lax
    capifold.dev/zone: us-west-2-lax-1a
spec:
  clusterName: games
  replicas: 3
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: games
      cluster.x-k8s.io/deployment-name: games-lax-us-west-2-lax-1a
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: games
        cluster.x-k8s.io/deployment-name: games-lax-us-west-2-lax-1a
        capifold.dev/pool: lax
    spec:
      clusterName: games
      version: v1.34.3
      failureDomain: us-west-2-lax-1a
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: games-lax-8789cb69
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: games-lax-us-west-2-lax-1a-6f8796a1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: games-lax
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: games
  annotations:
    capifold.dev/cluster: games
    capifold.dev/pool: lax
spec:
  clusterName: games
  selector:
    matchLabels:
      capifold.dev/pool: lax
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
