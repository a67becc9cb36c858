apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: depot
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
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
    name: depot-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    name: depot
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.depot.host-1-691c8833
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/namespace: fleet
    capifold.dev/zone: host-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  region:
    name: east
    type: Datacenter
    tagCategory: k8s-region
  zone:
    name: host-1
    type: Datacenter
    tagCategory: k8s-zone
  topology:
    datacenter: east
    datastore: local-1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.depot.host-1-4eb5f586
  labels:
    cluster.x-k8s.io/cluster-name: depot
    capifold.dev/zone-id: fleet.depot.host-1-4eb5f586
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/namespace: fleet
    capifold.dev/zone: host-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.depot.host-1-691c8833
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/esx1.example.com/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.depot.host-2-efdcf805
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/namespace: fleet
    capifold.dev/zone: host-2
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  region:
    name: east
    type: Datacenter
    tagCategory: k8s-region
  zone:
    name: host-2
    type: Datacenter
    tagCategory: k8s-zone
  topology:
    datacenter: east
    datastore: local-2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.depot.host-2-18808242
  labels:
    cluster.x-k8s.io/cluster-name: depot
    capifold.dev/zone-id: fleet.depot.host-2-18808242
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/namespace: fleet
    capifold.dev/zone: host-2
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.depot.host-2-efdcf805
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/esx2.example.com/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.depot.host-3-78e5f843
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/namespace: fleet
    capifold.dev/zone: host-3
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  region:
    name: east
    type: Datacenter
    tagCategory: k8s-region
  zone:
    name: host-3
    type: Datacenter
    tagCategory: k8s-zone
  topology:
    datacenter: east
    datastore: local-3
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.depot.host-3-3c5b0c23
  labels:
    cluster.x-k8s.io/cluster-name: depot
    capifold.dev/zone-id: fleet.depot.host-3-3c5b0c23
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/namespace: fleet
    capifold.dev/zone: host-3
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.depot.host-3-78e5f843
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/esx3.example.com/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereCluster
metadata:
  name: depot
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  server: vcenter.example.com
  thumbprint: "5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44"
  identityRef:
    kind: VSphereClusterIdentity
    name: fra
  controlPlaneEndpoint:
    host: "10.40.0.12"
    port: 6443
  failureDomainSelector:
    matchExpressions:
    - key: capifold.dev/zone-id
      operator: In
      values:
      - fleet.depot.host-1-4eb5f586
      - fleet.depot.host-2-18808242
      - fleet.depot.host-3-3c5b0c23
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: depot-control-plane-2f00be93
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/pool: control-plane
spec:
  template:
    metadata:
      annotations:
        zone.capifold.dev/host-1: fleet.depot.host-1-4eb5f586
        zone.capifold.dev/host-2: fleet.depot.host-2-18808242
        zone.capifold.dev/host-3: fleet.depot.host-3-3c5b0c23
    spec:
      datacenter: east
      resourcePool: /east/host/esx1.example.com/Resources
      datastore: local-1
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
  name: depot-general-host-1-379ebccc
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/pool: general
    capifold.dev/zone: host-1
spec:
  template:
    spec:
      datacenter: east
      resourcePool: /east/host/esx1.example.com/Resources
      datastore: local-1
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
  name: depot-general-host-2-8faf246b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/pool: general
    capifold.dev/zone: host-2
spec:
  template:
    spec:
      datacenter: east
      resourcePool: /east/host/esx2.example.com/Resources
      datastore: local-2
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
  name: depot-general-host-3-65aa0f48
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/pool: general
    capifold.dev/zone: host-3
spec:
  template:
    spec:
      datacenter: east
      resourcePool: /east/host/esx3.example.com/Resources
      datastore: local-3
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
  name: depot-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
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
        name: depot-control-plane-2f00be93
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
            - {name: address, value: "10.40.0.12"}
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
  name: depot-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/pool: control-plane
spec:
  clusterName: depot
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
  name: depot-general-750d0137
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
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
  name: depot-general-host-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/pool: general
    capifold.dev/zone: host-1
spec:
  clusterName: depot
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: depot
      cluster.x-k8s.io/deployment-name: depot-general-host-1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: depot
        cluster.x-k8s.io/deployment-name: depot-general-host-1
        capifold.dev/pool: general
    spec:
      clusterName: depot
      version: v1.34.3
      failureDomain: fleet.depot.host-1-4eb5f586
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: depot-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: depot-general-host-1-379ebccc
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: depot-general-host-2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/pool: general
    capifold.dev/zone: host-2
spec:
  clusterName: depot
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: depot
      cluster.x-k8s.io/deployment-name: depot-general-host-2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: depot
        cluster.x-k8s.io/deployment-name: depot-general-host-2
        capifold.dev/pool: general
    spec:
      clusterName: depot
      version: v1.34.3
      failureDomain: fleet.depot.host-2-18808242
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: depot-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: depot-general-host-2-8faf246b
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: depot-general-host-3
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/pool: general
    capifold.dev/zone: host-3
spec:
  clusterName: depot
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: depot
      cluster.x-k8s.io/deployment-name: depot-general-host-3
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: depot
        cluster.x-k8s.io/deployment-name: depot-general-host-3
        capifold.dev/pool: general
    spec:
      clusterName: depot
      version: v1.34.3
      failureDomain: fleet.depot.host-3-3c5b0c23
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: depot-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: depot-general-host-3-65aa0f48
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: depot-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: depot
  annotations:
    capifold.dev/cluster: depot
    capifold.dev/pool: general
spec:
  clusterName: depot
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
