apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: weld
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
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
    name: weld-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    name: weld
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.weld.east-1-3e9c237a
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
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
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.weld.east-1-5122b5d2
  labels:
    cluster.x-k8s.io/cluster-name: weld
    capifold.dev/zone-id: fleet.weld.east-1-5122b5d2
  annotations:
    capifold.dev/cluster: weld
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.weld.east-1-3e9c237a
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/cc1/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.weld.plant-7e0b95b7
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
    capifold.dev/namespace: fleet
    capifold.dev/zone: plant
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  region:
    name: plant
    type: Datacenter
    tagCategory: k8s-region
  zone:
    name: plant
    type: ComputeCluster
    tagCategory: k8s-zone
  topology:
    datacenter: plant
    computeCluster: /plant/host/floor
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.weld.plant-7fa1c276
  labels:
    cluster.x-k8s.io/cluster-name: weld
    capifold.dev/zone-id: fleet.weld.plant-7fa1c276
  annotations:
    capifold.dev/cluster: weld
    capifold.dev/namespace: fleet
    capifold.dev/zone: plant
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.plant.example.com
  failureDomain: fleet.weld.plant-7e0b95b7
  controlPlane: false
  placementConstraint:
    resourcePool: /plant/host/floor/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereCluster
metadata:
  name: weld
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  server: vcenter.example.com
  thumbprint: "5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44"
  identityRef:
    kind: VSphereClusterIdentity
    name: fra
  controlPlaneEndpoint:
    host: weld-api.example.com
    port: 6443
  failureDomainSelector:
    matchExpressions:
    - key: capifold.dev/zone-id
      operator: In
      values:
      - fleet.weld.east-1-5122b5d2
      - fleet.weld.plant-7fa1c276
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: weld-control-plane-60e417fe
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
    capifold.dev/pool: control-plane
spec:
  template:
    metadata:
      annotations:
        zone.capifold.dev/east-1: fleet.weld.east-1-5122b5d2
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
        - networkName: k8s-nodes
          dhcp4: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: weld-general-east-1-510a5ae6
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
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
      os: Linux
      powerOffMode: trySoft
      network:
        devices:
        - networkName: k8s-nodes
          dhcp4: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: weld-general-plant-1f0d4eb4
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
    capifold.dev/pool: general
    capifold.dev/zone: plant
spec:
  template:
    spec:
      server: vcenter.plant.example.com
      datacenter: plant
      resourcePool: /plant/host/floor/Resources
      thumbprint: "0A:1B:2C:3D:4E:5F:60:71:82:93:A4:B5:C6:D7:E8:F9:0A:1B:2C:3D"
      template: ubuntu-2404-kube-v1.34.3
      numCPUs: 8
      memoryMiB: 32768
      os: Linux
      powerOffMode: trySoft
      network:
        devices:
        - networkName: k8s-nodes
          dhcp4: true
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: weld-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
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
        name: weld-control-plane-60e417fe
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
  name: weld-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
    capifold.dev/pool: control-plane
spec:
  clusterName: weld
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
  name: weld-general-750d0137
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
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
  name: weld-general-east-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
    capifold.dev/pool: general
    capifold.dev/zone: east-1
spec:
  clusterName: weld
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: weld
      cluster.x-k8s.io/deployment-name: weld-general-east-1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: weld
        cluster.x-k8s.io/deployment-name: weld-general-east-1
        capifold.dev/pool: general
    spec:
      clusterName: weld
      version: v1.34.3
      failureDomain: fleet.weld.east-1-5122b5d2
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: weld-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: weld-general-east-1-510a5ae6
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: weld-general-plant
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
    capifold.dev/pool: general
    capifold.dev/zone: plant
spec:
  clusterName: weld
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: weld
      cluster.x-k8s.io/deployment-name: weld-general-plant
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: weld
        cluster.x-k8s.io/deployment-name: weld-general-plant
        capifold.dev/pool: general
    spec:
      clusterName: weld
      version: v1.34.3
      failureDomain: fleet.weld.plant-7fa1c276
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: weld-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: weld-general-plant-1f0d4eb4
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: weld-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: weld
  annotations:
    capifold.dev/cluster: weld
    capifold.dev/pool: general
spec:
  clusterName: weld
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
