apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: press
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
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
    name: press-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    name: press
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.press.rack-1-9ddb7c62
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
    capifold.dev/namespace: fleet
    capifold.dev/zone: rack-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  region:
    name: east
    type: Datacenter
    tagCategory: k8s-region
  zone:
    name: rack-1
    type: HostGroup
    tagCategory: k8s-zone
  topology:
    datacenter: east
    computeCluster: /east/host/cc1
    hosts:
      hostGroupName: rack-1-hosts
      vmGroupName: rack-1-vms
    datastore: vsan
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.press.rack-1-5c575455
  labels:
    cluster.x-k8s.io/cluster-name: press
    capifold.dev/zone-id: fleet.press.rack-1-5c575455
  annotations:
    capifold.dev/cluster: press
    capifold.dev/namespace: fleet
    capifold.dev/zone: rack-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.press.rack-1-9ddb7c62
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/cc1/Resources/kubernetes
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.press.rack-2-cb9e90aa
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
    capifold.dev/namespace: fleet
    capifold.dev/zone: rack-2
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  region:
    name: east
    type: Datacenter
    tagCategory: k8s-region
  zone:
    name: rack-2
    type: HostGroup
    tagCategory: k8s-zone
  topology:
    datacenter: east
    computeCluster: /east/host/cc1
    hosts:
      hostGroupName: rack-2-hosts
      vmGroupName: rack-2-vms
    datastore: vsan
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.press.rack-2-8f8746bf
  labels:
    cluster.x-k8s.io/cluster-name: press
    capifold.dev/zone-id: fleet.press.rack-2-8f8746bf
  annotations:
    capifold.dev/cluster: press
    capifold.dev/namespace: fleet
    capifold.dev/zone: rack-2
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.press.rack-2-cb9e90aa
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/cc1/Resources/kubernetes
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereCluster
metadata:
  name: press
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  server: vcenter.example.com
  thumbprint: "5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44"
  identityRef:
    kind: VSphereClusterIdentity
    name: fra
  controlPlaneEndpoint:
    host: "10.40.0.11"
    port: 6443
  failureDomainSelector:
    matchExpressions:
    - key: capifold.dev/zone-id
      operator: In
      values:
      - fleet.press.rack-1-5c575455
      - fleet.press.rack-2-8f8746bf
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: press-control-plane-7afda0f6
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
    capifold.dev/pool: control-plane
spec:
  template:
    metadata:
      annotations:
        zone.capifold.dev/rack-1: fleet.press.rack-1-5c575455
        zone.capifold.dev/rack-2: fleet.press.rack-2-8f8746bf
    spec:
      server: vcenter.example.com
      datacenter: east
      resourcePool: /east/host/cc1/Resources/kubernetes
      datastore: vsan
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
  name: press-general-rack-1-59067d63
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
    capifold.dev/pool: general
    capifold.dev/zone: rack-1
spec:
  template:
    spec:
      server: vcenter.example.com
      datacenter: east
      resourcePool: /east/host/cc1/Resources/kubernetes
      datastore: vsan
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
  name: press-general-rack-2-59067d63
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
    capifold.dev/pool: general
    capifold.dev/zone: rack-2
spec:
  template:
    spec:
      server: vcenter.example.com
      datacenter: east
      resourcePool: /east/host/cc1/Resources/kubernetes
      datastore: vsan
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
  name: press-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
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
        name: press-control-plane-7afda0f6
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
            - {name: address, value: "10.40.0.11"}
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
  name: press-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
    capifold.dev/pool: control-plane
spec:
  clusterName: press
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
  name: press-general-750d0137
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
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
  name: press-general-rack-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
    capifold.dev/pool: general
    capifold.dev/zone: rack-1
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "6"
    capacity.cluster-autoscaler.kubernetes.io/cpu: "8"
    capacity.cluster-autoscaler.kubernetes.io/memory: "32Gi"
    capacity.cluster-autoscaler.kubernetes.io/labels: topology.csi.vmware.com/k8s-region=east,topology.csi.vmware.com/k8s-zone=rack-1,topology.kubernetes.io/zone=rack-1
spec:
  clusterName: press
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: press
      cluster.x-k8s.io/deployment-name: press-general-rack-1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: press
        cluster.x-k8s.io/deployment-name: press-general-rack-1
        capifold.dev/pool: general
    spec:
      clusterName: press
      version: v1.34.3
      failureDomain: fleet.press.rack-1-5c575455
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: press-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: press-general-rack-1-59067d63
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: press-general-rack-2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
    capifold.dev/pool: general
    capifold.dev/zone: rack-2
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "6"
    capacity.cluster-autoscaler.kubernetes.io/cpu: "8"
    capacity.cluster-autoscaler.kubernetes.io/memory: "32Gi"
    capacity.cluster-autoscaler.kubernetes.io/labels: topology.csi.vmware.com/k8s-region=east,topology.csi.vmware.com/k8s-zone=rack-2,topology.kubernetes.io/zone=rack-2
spec:
  clusterName: press
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: press
      cluster.x-k8s.io/deployment-name: press-general-rack-2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: press
        cluster.x-k8s.io/deployment-name: press-general-rack-2
        capifold.dev/pool: general
    spec:
      clusterName: press
      version: v1.34.3
      failureDomain: fleet.press.rack-2-8f8746bf
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: press-general-750d0137
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: press-general-rack-2-59067d63
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: press-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: press
  annotations:
    capifold.dev/cluster: press
    capifold.dev/pool: general
spec:
  clusterName: press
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
      unhealthyLessThanOrEqualTo: "100%"
