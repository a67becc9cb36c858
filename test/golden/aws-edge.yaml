apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: video
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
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
    name: video-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: video
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: video
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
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
      cidrBlock: "10.20.0.0/16"
    subnets:
    - id: video-subnet-private-us-east-1a
      availabilityZone: us-east-1a
      cidrBlock: "10.20.0.0/20"
      isPublic: false
    - id: video-subnet-public-us-east-1a
      availabilityZone: us-east-1a
      cidrBlock: "10.20.128.0/23"
      isPublic: true
    - id: video-subnet-private-us-east-1b
      availabilityZone: us-east-1b
      cidrBlock: "10.20.16.0/20"
      isPublic: false
    - id: video-subnet-public-us-east-1b
      availabilityZone: us-east-1b
      cidrBlock: "10.20.130.0/23"
      isPublic: true
    - id: video-subnet-private-us-east-1c
      availabilityZone: us-east-1c
      cidrBlock: "10.20.32.0/20"
      isPublic: false
    - id: video-subnet-public-us-east-1c
      availabilityZone: us-east-1c
      cidrBlock: "10.20.132.0/23"
      isPublic: true
    - id: video-subnet-private-us-east-1-nyc-2a
      availabilityZone: us-east-1-nyc-2a
      cidrBlock: "10.20.192.0/23"
      isPublic: false
    - id: video-subnet-public-us-east-1-nyc-2a
      availabilityZone: us-east-1-nyc-2a
      cidrBlock: "10.20.194.0/23"
      isPublic: true
    - id: video-subnet-private-us-east-1-wl1-nyc-wlz-1
      availabilityZone: us-east-1-wl1-nyc-wlz-1
      cidrBlock: "10.20.196.0/23"
      isPublic: false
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
  name: video-control-plane-bb5de802
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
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
  name: video-carrier-us-east-1-wl1-nyc-wlz-1-5d377445
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: carrier
    capifold.dev/zone: us-east-1-wl1-nyc-wlz-1
spec:
  template:
    spec:
      instanceType: t3.xlarge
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
        filters:
        - name: availability-zone
          values:
          - us-east-1-wl1-nyc-wlz-1
        - name: tag:sigs.k8s.io/cluster-api-provider-aws/role
          values:
          - private
        - name: tag:sigs.k8s.io/cluster-api-provider-aws/cluster/video
          values:
          - owned
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: video-general-us-east-1a-465a62d9
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1a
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
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: video-general-us-east-1b-465a62d9
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1b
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
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: video-general-us-east-1c-465a62d9
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1c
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
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: video-local-us-east-1-nyc-2a-178b5780
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: local
    capifold.dev/zone: us-east-1-nyc-2a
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
          - public
        - name: tag:sigs.k8s.io/cluster-api-provider-aws/cluster/video
          values:
          - owned
      publicIP: true
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: video-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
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
        name: video-control-plane-bb5de802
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
  name: video-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: control-plane
spec:
  clusterName: video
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
  name: video-carrier-728f806d
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: carrier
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
          taints:
          - key: example.com/edge
            value: "true"
            effect: NoSchedule
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: video-carrier-us-east-1-wl1-nyc-wlz-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: carrier
    capifold.dev/zone: us-east-1-wl1-nyc-wlz-1
spec:
  clusterName: video
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: video
      cluster.x-k8s.io/deployment-name: video-carrier-us-east-1-wl1-nyc-wlz-1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: video
        cluster.x-k8s.io/deployment-name: video-carrier-us-east-1-wl1-nyc-wlz-1
        capifold.dev/pool: carrier
    spec:
      clusterName: video
      version: v1.34.3
      failureDomain: us-east-1-wl1-nyc-wlz-1
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: video-carrier-728f806d
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: video-carrier-us-east-1-wl1-nyc-wlz-1-5d377445
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: video-carrier
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: carrier
spec:
  clusterName: video
  selector:
    matchLabels:
      capifold.dev/pool: carrier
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
  name: video-general-8789cb69
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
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
  name: video-general-us-east-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1a
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: video
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: video
      cluster.x-k8s.io/deployment-name: video-general-us-east-1a
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: video
        cluster.x-k8s.io/deployment-name: video-general-us-east-1a
        capifold.dev/pool: general
    spec:
      clusterName: video
      version: v1.34.3
      failureDomain: us-east-1a
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: video-general-8789cb69
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: video-general-us-east-1a-465a62d9
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: video-general-us-east-1b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1b
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: video
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: video
      cluster.x-k8s.io/deployment-name: video-general-us-east-1b
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: video
        cluster.x-k8s.io/deployment-name: video-general-us-east-1b
        capifold.dev/pool: general
    spec:
      clusterName: video
      version: v1.34.3
      failureDomain: us-east-1b
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: video-general-8789cb69
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: video-general-us-east-1b-465a62d9
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: video-general-us-east-1c
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1c
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: video
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: video
      cluster.x-k8s.io/deployment-name: video-general-us-east-1c
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: video
        cluster.x-k8s.io/deployment-name: video-general-us-east-1c
        capifold.dev/pool: general
    spec:
      clusterName: video
      version: v1.34.3
      failureDomain: us-east-1c
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: video-general-8789cb69
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: video-general-us-east-1c-465a62d9
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: video-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: general
spec:
  clusterName: video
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
  name: video-local-8789cb69
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: local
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
  name: video-local-us-east-1-nyc-2a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: local
    capifold.dev/zone: us-east-1-nyc-2a
spec:
  clusterName: video
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: video
      cluster.x-k8s.io/deployment-name: video-local-us-east-1-nyc-2a
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: video
        cluster.x-k8s.io/deployment-name: video-local-us-east-1-nyc-2a
        capifold.dev/pool: local
    spec:
      clusterName: video
      version: v1.34.3
      failureDomain: us-east-1-nyc-2a
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: video-local-8789cb69
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: video-local-us-east-1-nyc-2a-178b5780
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: video-local
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: video
  annotations:
    capifold.dev/cluster: video
    capifold.dev/pool: local
spec:
  clusterName: video
  selector:
    matchLabels:
      capifold.dev/pool: local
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
