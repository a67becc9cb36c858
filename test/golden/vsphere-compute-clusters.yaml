apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: paint
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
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
    name: paint-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    name: paint
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.paint.east-1-8862942f
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  region:
    name: east
    type: Datacenter
    tagCategory: k8s-region
  zone:
    name: east-1
    type: ComputeCluster
    tagCategory: k8s-zone
  topology:
    datacenter: east
    computeCluster: /east/host/cc1
    networkConfigurations:
    - networkName: nodes-1
      dhcp4: false
      addressesFromPools:
      - apiGroup: ipam.cluster.x-k8s.io
        kind: InClusterIPPool
        name: nodes-1
      nameservers:
      - "10.40.0.53"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.paint.east-1-84a1efc9
  labels:
    cluster.x-k8s.io/cluster-name: paint
    capifold.dev/zone-id: fleet.paint.east-1-84a1efc9
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.paint.east-1-8862942f
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/cc1/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.paint.east-2-3965a18f
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-2
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  region:
    name: east
    type: Datacenter
    tagCategory: k8s-region
  zone:
    name: east-2
    type: ComputeCluster
    tagCategory: k8s-zone
  topology:
    datacenter: east
    computeCluster: /east/host/cc2
    networkConfigurations:
    - networkName: nodes-2
      dhcp4: false
      addressesFromPools:
      - apiGroup: ipam.cluster.x-k8s.io
        kind: InClusterIPPool
        name: nodes-2
      nameservers:
      - "10.40.0.53"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.paint.east-2-e90616c7
  labels:
    cluster.x-k8s.io/cluster-name: paint
    capifold.dev/zone-id: fleet.paint.east-2-e90616c7
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-2
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.paint.east-2-3965a18f
  controlPlane: false
  placementConstraint:
    resourcePool: /east/host/cc2/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.paint.east-3-3c719117
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-3
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  region:
    name: east
    type: Datacenter
    tagCategory: k8s-region
  zone:
    name: east-3
    type: ComputeCluster
    tagCategory: k8s-zone
  topology:
    datacenter: east
    computeCluster: /east/host/cc3
    networkConfigurations:
    - networkName: nodes-3
      dhcp4: false
      addressesFromPools:
      - apiGroup: ipam.cluster.x-k8s.io
        kind: InClusterIPPool
        name: nodes-3
      nameservers:
      - "10.40.0.53"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.paint.east-3-ed9809d9
  labels:
    cluster.x-k8s.io/cluster-name: paint
    capifold.dev/zone-id: fleet.paint.east-3-ed9809d9
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-3
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.paint.east-3-3c719117
  controlPlane: false
  placementConstraint:
    resourcePool: /east/host/cc3/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereCluster
metadata:
  name: paint
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  server: vcenter.example.com
  thumbprint: "5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44"
  identityRef:
    kind: VSphereClusterIdentity
    name: fra
  controlPlaneEndpoint:
    host: paint-api.example.com
    port: 6443
  failureDomainSelector:
    matchExpressions:
    - key: capifold.dev/zone-id
      operator: In
      values:
      - fleet.paint.east-1-84a1efc9
      - fleet.paint.east-2-e90616c7
      - fleet.paint.east-3-ed9809d9
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: paint-control-plane-3514be5e
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/pool: control-plane
spec:
  template:
    metadata:
      annotations:
        zone.capifold.dev/east-1: fleet.paint.east-1-84a1efc9
    spec:
      server: vcenter.example.com
      datacenter: east
      resourcePool: /east/host/cc1/Resources
      template: ubuntu-2404-kube-v1.34.3
      numCPUs: 4
      memoryMiB: 16384
      os: Linux
      powerOffMode: trySoft
      network:
        devices:
        - networkName: nodes-1
          dhcp4: false
          addressesFromPools:
          - apiGroup: ipam.cluster.x-k8s.io
            kind: InClusterIPPool
            name: nodes-1
          nameservers:
          - "10.40.0.53"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: paint-general-east-1-455aa7fb
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/pool: general
    capifold.dev/zone: east-1
spec:
  template:
    spec:
      server: vcenter.example.com
      datacenter: east
      resourcePool: /east/host/cc1/Resources
      template: ubuntu-2404-kube-v1.34.3
      numCPUs: 8
      memoryMiB: 32768
      dataDisks:
      - name: cache
        sizeGiB: 200
        provisioningMode: Thin
      os: Linux
      powerOffMode: trySoft
      network:
        devices:
        - networkName: nodes-1
          dhcp4: false
          addressesFromPools:
          - apiGroup: ipam.cluster.x-k8s.io
            kind: InClusterIPPool
            name: nodes-1
          nameservers:
          - "10.40.0.53"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: paint-general-east-2-ca10c942
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/pool: general
    capifold.dev/zone: east-2
spec:
  template:
    spec:
      server: vcenter.example.com
      datacenter: east
      resourcePool: /east/host/cc2/Resources
      template: ubuntu-2404-kube-v1.34.3
      numCPUs: 8
      memoryMiB: 32768
      dataDisks:
      - name: cache
        sizeGiB: 200
        provisioningMode: Thin
      os: Linux
      powerOffMode: trySoft
      network:
        devices:
        - networkName: nodes-2
          dhcp4: false
          addressesFromPools:
          - apiGroup: ipam.cluster.x-k8s.io
            kind: InClusterIPPool
            name: nodes-2
          nameservers:
          - "10.40.0.53"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: paint-general-east-3-9e8283f8
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/pool: general
    capifold.dev/zone: east-3
spec:
  template:
    spec:
      server: vcenter.example.com
      datacenter: east
      resourcePool: /east/host/cc3/Resources
      template: ubuntu-2404-kube-v1.34.3
      numCPUs: 8
      memoryMiB: 32768
      dataDisks:
      - name: cache
        sizeGiB: 200
        provisioningMode: Thin
      os: Linux
      powerOffMode: trySoft
      network:
        devices:
        - networkName: nodes-3
          dhcp4: false
          addressesFromPools:
          - apiGroup: ipam.cluster.x-k8s.io
            kind: InClusterIPPool
            name: nodes-3
          nameservers:
          - "10.40.0.53"
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: paint-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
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
        kind: VSphereMachineTemplate
        name: paint-control-plane-3514be5e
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
    joinConfiguration:
      nodeRegistration:
        name: "{{ local_hostname }}"
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
    preKubeadmCommands:
    - "hostnamectl set-hostname '{{ local_hostname }}'"
    - "printf '127.0.0.1 %s\\n' '{{ local_hostname }}' >> /etc/hosts"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: paint-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/pool: control-plane
spec:
  clusterName: paint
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
  name: paint-general-750d0137
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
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
      preKubeadmCommands:
      - "hostnamectl set-hostname '{{ local_hostname }}'"
      - "printf '127.0.0.1 %s\\n' '{{ local_hostname }}' >> /etc/hosts"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: paint-general-east-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/pool: general
    capifold.dev/zone: east-1
spec:
  clusterName: paint
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: paint
      cluster.x-k8s.io/deployment-name: paint-general-east-1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: paint
        cluster.x-k8s.io/deployment-name: paint-general-east-1
        capifold.dev/pool: general
    spec:
      clusterName: paint
      version: v1.34.3
      failureDomain: fleet.paint.east-1-84a1efc9
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: paint-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: paint-general-east-1-455aa7fb
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: paint-general-east-2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/pool: general
    capifold.dev/zone: east-2
spec:
  clusterName: paint
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: paint
      cluster.x-k8s.io/deployment-name: paint-general-east-2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: paint
        cluster.x-k8s.io/deployment-name: paint-general-east-2
        capifold.dev/pool: general
    spec:
      clusterName: paint
      version: v1.34.3
      failureDomain: fleet.paint.east-2-e90616c7
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: paint-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: paint-general-east-2-ca10c942
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: paint-general-east-3
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/pool: general
    capifold.dev/zone: east-3
spec:
  clusterName: paint
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: paint
      cluster.x-k8s.io/deployment-name: paint-general-east-3
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: paint
        cluster.x-k8s.io/deployment-name: paint-general-east-3
        capifold.dev/pool: general
    spec:
      clusterName: paint
      version: v1.34.3
      failureDomain: fleet.paint.east-3-ed9809d9
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: paint-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: paint-general-east-3-9e8283f8
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: paint-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: paint
  annotations:
    capifold.dev/cluster: paint
    capifold.dev/pool: general
spec:
  clusterName: paint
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
