apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: factory
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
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
    name: factory-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    name: factory
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.factory.east-1-e529a561
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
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
    datastore: ds1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.factory.east-1-73f6e05a
  labels:
    cluster.x-k8s.io/cluster-name: factory
    capifold.dev/zone-id: fleet.factory.east-1-73f6e05a
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.factory.east-1-e529a561
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/cc1/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.factory.east-2-8c4b62cb
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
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
    datastore: ds2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.factory.east-2-11cf97fa
  labels:
    cluster.x-k8s.io/cluster-name: factory
    capifold.dev/zone-id: fleet.factory.east-2-11cf97fa
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-2
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.factory.east-2-8c4b62cb
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/cc2/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.factory.west-1-2f6a70b1
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/namespace: fleet
    capifold.dev/zone: west-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  region:
    name: west
    type: Datacenter
    tagCategory: k8s-region
  zone:
    name: west-1
    type: ComputeCluster
    tagCategory: k8s-zone
  topology:
    datacenter: west
    computeCluster: /west/host/cc3
    datastore: ds3
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.factory.west-1-ab37ee87
  labels:
    cluster.x-k8s.io/cluster-name: factory
    capifold.dev/zone-id: fleet.factory.west-1-ab37ee87
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/namespace: fleet
    capifold.dev/zone: west-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.factory.west-1-2f6a70b1
  controlPlane: true
  placementConstraint:
    resourcePool: /west/host/cc3/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereCluster
metadata:
  name: factory
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  server: vcenter.example.com
  thumbprint: "5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44"
  identityRef:
    kind: VSphereClusterIdentity
    name: fra
  controlPlaneEndpoint:
    host: "10.40.0.10"
    port: 6443
  failureDomainSelector:
    matchExpressions:
    - key: capifold.dev/zone-id
      operator: In
      values:
      - fleet.factory.east-1-73f6e05a
      - fleet.factory.east-2-11cf97fa
      - fleet.factory.west-1-ab37ee87
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: factory-control-plane-452f2cdd
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/pool: control-plane
spec:
  template:
    metadata:
      annotations:
        zone.capifold.dev/east-1: fleet.factory.east-1-73f6e05a
        zone.capifold.dev/east-2: fleet.factory.east-2-11cf97fa
        zone.capifold.dev/west-1: fleet.factory.west-1-ab37ee87
    spec:
      datacenter: east
      resourcePool: /east/host/cc1/Resources
      datastore: ds1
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
  name: factory-general-east-1-a547e330
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/pool: general
    capifold.dev/zone: east-1
spec:
  template:
    spec:
      server: vcenter.example.com
      datacenter: east
      resourcePool: /east/host/cc1/Resources
      datastore: ds1
      template: ubuntu-2404-kube-v1.34.3
      cloneMode: fullClone
      numCPUs: 8
      memoryMiB: 32768
      diskGiB: 100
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
  name: factory-general-east-2-57137414
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/pool: general
    capifold.dev/zone: east-2
spec:
  template:
    spec:
      server: vcenter.example.com
      datacenter: east
      resourcePool: /east/host/cc2/Resources
      datastore: ds2
      template: ubuntu-2404-kube-v1.34.3
      cloneMode: fullClone
      numCPUs: 8
      memoryMiB: 32768
      diskGiB: 100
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
  name: factory-general-west-1-76f69b5b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/pool: general
    capifold.dev/zone: west-1
spec:
  template:
    spec:
      server: vcenter.example.com
      datacenter: west
      resourcePool: /west/host/cc3/Resources
      datastore: ds3
      template: ubuntu-2404-kube-v1.34.3
      cloneMode: fullClone
      numCPUs: 8
      memoryMiB: 32768
      diskGiB: 100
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
  name: factory-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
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
        name: factory-control-plane-452f2cdd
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
    files:
    - path: /etc/kube-vip.hosts
      content: |
        127.0.0.1 localhost kubernetes
    - path: /etc/kubernetes/manifests/kube-vip.yaml
      permissions: "0600"
      content: |
        apiVersion: v1
        kind: Pod
        metadata:
          name: kube-vip
          namespace: kube-system
        spec:
          hostNetwork: true
          priorityClassName: system-node-critical
          containers:
          - name: kube-vip
            image: "ghcr.io/kube-vip/kube-vip:v1.0.1"
            args: [manager]
            env:
            - {name: address, value: "10.40.0.10"}
            - {name: port, value: "6443"}
            - {name: vip_arp, value: "true"}
            - {name: vip_subnet, value: "32"}
            - {name: cp_enable, value: "true"}
            - {name: cp_namespace, value: kube-system}
            - {name: vip_leaderelection, value: "true"}
            - {name: vip_leaseduration, value: "15"}
            - {name: vip_renewdeadline, value: "10"}
            - {name: vip_retryperiod, value: "2"}
            securityContext:
              capabilities:
                add: [NET_ADMIN, NET_RAW]
            volumeMounts:
            - {name: kubeconfig, mountPath: /etc/kubernetes/admin.conf, readOnly: true}
            - {name: hosts, mountPath: /etc/hosts, readOnly: true}
          volumes:
          - name: kubeconfig
            hostPath:
              path: /etc/kubernetes/admin.conf
              type: File
          - name: hosts
            hostPath:
              path: /etc/kube-vip.hosts
              type: File
    preKubeadmCommands:
    - "hostnamectl set-hostname '{{ local_hostname }}'"
    - "printf '127.0.0.1 %s\\n' '{{ local_hostname }}' >> /etc/hosts"
    - "if [ -f /run/kubeadm/kubeadm.yaml ]; then sed -i '/ path: /s,/admin[.]conf$,/super-admin.conf,' /etc/kubernetes/manifests/kube-vip.yaml; fi"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: factory-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/pool: control-plane
spec:
  clusterName: factory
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
  name: factory-general-750d0137
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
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
  name: factory-general-east-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/pool: general
    capifold.dev/zone: east-1
spec:
  clusterName: factory
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: factory
      cluster.x-k8s.io/deployment-name: factory-general-east-1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: factory
        cluster.x-k8s.io/deployment-name: factory-general-east-1
        capifold.dev/pool: general
    spec:
      clusterName: factory
      version: v1.34.3
      failureDomain: fleet.factory.east-1-73f6e05a
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: factory-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: factory-general-east-1-a547e330
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: factory-general-east-2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/pool: general
    capifold.dev/zone: east-2
spec:
  clusterName: factory
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: factory
      cluster.x-k8s.io/deployment-name: factory-general-east-2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: factory
        cluster.x-k8s.io/deployment-name: factory-general-east-2
        capifold.dev/pool: general
    spec:
      clusterName: factory
      version: v1.34.3
      failureDomain: fleet.factory.east-2-11cf97fa
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: factory-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: factory-general-east-2-57137414
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: factory-general-west-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/pool: general
    capifold.dev/zone: west-1
spec:
  clusterName: factory
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: factory
      cluster.x-k8s.io/deployment-name: factory-general-west-1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: factory
        cluster.x-k8s.io/deployment-name: factory-general-west-1
        capifold.dev/pool: general
    spec:
      clusterName: factory
      version: v1.34.3
      failureDomain: fleet.factory.west-1-ab37ee87
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: factory-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: factory-general-west-1-76f69b5b
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: factory-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: factory
  annotations:
    capifold.dev/cluster: factory
    capifold.dev/pool: general
spec:
  clusterName: factory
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
