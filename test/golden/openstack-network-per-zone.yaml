apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: vault
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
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
    name: vault-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: OpenStackCluster
    name: vault
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: vault
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  identityRef:
    type: Secret
    name: ams-cloud
    cloudName: secure
  disableExternalNetwork: true
  network:
    filter:
      name: net-az1
  subnets:
  - filter:
      name: nodes-az1
  controlPlaneAvailabilityZones:
  - az1
  - az2
  - az3
  controlPlaneEndpoint:
    host: vault-api.example.com
    port: 6443
  disableAPIServerFloatingIP: true
  managedSecurityGroups:
    allowAllInClusterTraffic: false
    allNodesSecurityGroupRules:
    - name: cilium-vxlan
      direction: ingress
      etherType: IPv4
      protocol: udp
      portRangeMin: 8472
      portRangeMax: 8472
      remoteManagedGroups:
      - controlplane
      - worker
    - name: cilium-health
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 4240
      portRangeMax: 4240
      remoteManagedGroups:
      - controlplane
      - worker
    - name: cilium-ping
      direction: ingress
      etherType: IPv4
      protocol: icmp
      remoteManagedGroups:
      - controlplane
      - worker
    workerNodesSecurityGroupRules:
    - name: nodeports-tcp-az2
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 30000
      portRangeMax: 32767
      remoteIPPrefix: "10.2.0.0/24"
    - name: nodeports-udp-az2
      direction: ingress
      etherType: IPv4
      protocol: udp
      portRangeMin: 30000
      portRangeMax: 32767
      remoteIPPrefix: "10.2.0.0/24"
    - name: nodeports-tcp-az3
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 30000
      portRangeMax: 32767
      remoteIPPrefix: "10.3.0.0/24"
    - name: nodeports-udp-az3
      direction: ingress
      etherType: IPv4
      protocol: udp
      portRangeMin: 30000
      portRangeMax: 32767
      remoteIPPrefix: "10.3.0.0/24"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: vault-control-plane-2d2d0782
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
    capifold.dev/pool: control-plane
spec:
  template:
    spec:
      flavor: m1.large
      image:
        id: "7d3c1a52-5b1e-4f0a-9c44-2e8f6b0d9a17"
      rootVolume:
        sizeGiB: 50
      ports:
      - description: only-in-zone=
        network:
          filter:
            name: zone-policy-did-not-run
      - description: only-in-zone=az1
        network:
          filter:
            name: net-az1
        fixedIPs:
        - subnet:
            filter:
              name: nodes-az1
      - description: only-in-zone=az2
        network:
          filter:
            name: net-az2
        fixedIPs:
        - subnet:
            filter:
              name: nodes-az2
      - description: only-in-zone=az3
        network:
          filter:
            name: net-az3
        fixedIPs:
        - subnet:
            filter:
              name: nodes-az3
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: vault-general-az1-202f3a0a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
    capifold.dev/pool: general
    capifold.dev/zone: az1
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        id: "7d3c1a52-5b1e-4f0a-9c44-2e8f6b0d9a17"
      ports:
      - network:
          filter:
            name: net-az1
        fixedIPs:
        - subnet:
            filter:
              name: nodes-az1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: vault-general-az2-8565c43e
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
    capifold.dev/pool: general
    capifold.dev/zone: az2
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        id: "7d3c1a52-5b1e-4f0a-9c44-2e8f6b0d9a17"
      ports:
      - network:
          filter:
            name: net-az2
        fixedIPs:
        - subnet:
            filter:
              name: nodes-az2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: vault-general-az3-0bbdd411
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
    capifold.dev/pool: general
    capifold.dev/zone: az3
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        id: "7d3c1a52-5b1e-4f0a-9c44-2e8f6b0d9a17"
      ports:
      - network:
          filter:
            name: net-az3
        fixedIPs:
        - subnet:
            filter:
              name: nodes-az3
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: vault-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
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
        kind: OpenStackMachineTemplate
        name: vault-control-plane-2d2d0782
  kubeadmConfigSpec:
    clusterConfiguration:
      controllerManager:
        extraArgs:
        - name: cloud-provider
          value: external
    initConfiguration:
      nodeRegistration:
        name: "{{ local_hostname }}"
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
        - name: provider-id
          value: "openstack:///'{{ instance_id }}'"
    joinConfiguration:
      nodeRegistration:
        name: "{{ local_hostname }}"
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
        - name: provider-id
          value: "openstack:///'{{ instance_id }}'"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: vault-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
    capifold.dev/pool: control-plane
spec:
  clusterName: vault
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
  name: vault-general-3ec2aedc
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
    capifold.dev/pool: general
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          name: "{{ local_hostname }}"
          kubeletExtraArgs:
          - name: cloud-provider
            value: external
          - name: provider-id
            value: "openstack:///'{{ instance_id }}'"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: vault-general-az1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
    capifold.dev/pool: general
    capifold.dev/zone: az1
spec:
  clusterName: vault
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: vault
      cluster.x-k8s.io/deployment-name: vault-general-az1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: vault
        cluster.x-k8s.io/deployment-name: vault-general-az1
        capifold.dev/pool: general
    spec:
      clusterName: vault
      version: v1.34.3
      failureDomain: az1
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: vault-general-3ec2aedc
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: vault-general-az1-202f3a0a
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: vault-general-az2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
    capifold.dev/pool: general
    capifold.dev/zone: az2
spec:
  clusterName: vault
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: vault
      cluster.x-k8s.io/deployment-name: vault-general-az2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: vault
        cluster.x-k8s.io/deployment-name: vault-general-az2
        capifold.dev/pool: general
    spec:
      clusterName: vault
      version: v1.34.3
      failureDomain: az2
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: vault-general-3ec2aedc
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: vault-general-az2-8565c43e
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: vault-general-az3
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
    capifold.dev/pool: general
    capifold.dev/zone: az3
spec:
  clusterName: vault
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: vault
      cluster.x-k8s.io/deployment-name: vault-general-az3
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: vault
        cluster.x-k8s.io/deployment-name: vault-general-az3
        capifold.dev/pool: general
    spec:
      clusterName: vault
      version: v1.34.3
      failureDomain: az3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: vault-general-3ec2aedc
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: vault-general-az3-0bbdd411
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: vault-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: vault
  annotations:
    capifold.dev/cluster: vault
    capifold.dev/pool: general
spec:
  clusterName: vault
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
