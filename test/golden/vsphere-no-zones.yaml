apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: bench
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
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
    name: bench-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    name: bench
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereCluster
metadata:
  name: bench
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  server: vcenter.example.com
  thumbprint: "5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44"
  identityRef:
    kind: VSphereClusterIdentity
    name: fra
  controlPlaneEndpoint:
    host: "10.40.0.13"
    port: 6443
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: bench-control-plane-9cb0aab7
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
    capifold.dev/pool: control-plane
spec:
  template:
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
  name: bench-build-fdfdeeaa
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
    capifold.dev/pool: build
spec:
  template:
    spec:
      datacenter: east
      resourcePool: /east/host/cc1/Resources
      template: ubuntu-2404-kube-v1.34.3
      numCPUs: 16
      memoryMiB: 65536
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
  name: bench-general-510a5ae6
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
    capifold.dev/pool: general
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
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: bench-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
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
        name: bench-control-plane-9cb0aab7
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
            - {name: address, value: "10.40.0.13"}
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
    users:
    - name: capi
      sudo: "ALL=(ALL) NOPASSWD:ALL"
      sshAuthorizedKeys:
      - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIExampleExampleExampleExampleExampleExampleE ops@example.com
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: bench-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
    capifold.dev/pool: control-plane
spec:
  clusterName: bench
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
  name: bench-build-d7c2e692
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
    capifold.dev/pool: build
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
      users:
      - name: capi
        sudo: "ALL=(ALL) NOPASSWD:ALL"
        sshAuthorizedKeys:
        - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIExampleExampleExampleExampleExampleExampleE ops@example.com
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: bench-build
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
    capifold.dev/pool: build
spec:
  clusterName: bench
  replicas: 6
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: bench
      cluster.x-k8s.io/deployment-name: bench-build
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: bench
        cluster.x-k8s.io/deployment-name: bench-build
        capifold.dev/pool: build
    spec:
      clusterName: bench
      version: v1.34.3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: bench-build-d7c2e692
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: bench-build-fdfdeeaa
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: bench-build
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
    capifold.dev/pool: build
spec:
  clusterName: bench
  selector:
    matchLabels:
      capifold.dev/pool: build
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
  name: bench-general-d7c2e692
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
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
      users:
      - name: capi
        sudo: "ALL=(ALL) NOPASSWD:ALL"
        sshAuthorizedKeys:
        - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIExampleExampleExampleExampleExampleExampleE ops@example.com
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: bench-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
    capifold.dev/pool: general
spec:
  clusterName: bench
  replicas: 3
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: bench
      cluster.x-k8s.io/deployment-name: bench-general
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: bench
        cluster.x-k8s.io/deployment-name: bench-general
        capifold.dev/pool: general
    spec:
      clusterName: bench
      version: v1.34.3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: bench-general-d7c2e692
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: bench-general-510a5ae6
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: bench-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: bench
  annotations:
    capifold.dev/cluster: bench
    capifold.dev/pool: general
spec:
  clusterName: bench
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
