apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: assembly
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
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
    name: assembly-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    name: assembly
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.assembly.east-1-3e9c237a
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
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
  name: fleet.assembly.east-1-826f5841
  labels:
    cluster.x-k8s.io/cluster-name: assembly
    capifold.dev/zone-id: fleet.assembly.east-1-826f5841
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-1
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.assembly.east-1-3e9c237a
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/cc1/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.assembly.east-2-7cbd29b6
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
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
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.assembly.east-2-f85aa529
  labels:
    cluster.x-k8s.io/cluster-name: assembly
    capifold.dev/zone-id: fleet.assembly.east-2-f85aa529
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-2
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.assembly.east-2-7cbd29b6
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/cc2/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereFailureDomain
metadata:
  name: fleet.assembly.east-3-55fb80b9
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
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
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereDeploymentZone
metadata:
  name: fleet.assembly.east-3-a30c4de6
  labels:
    cluster.x-k8s.io/cluster-name: assembly
    capifold.dev/zone-id: fleet.assembly.east-3-a30c4de6
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/namespace: fleet
    capifold.dev/zone: east-3
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  server: vcenter.example.com
  failureDomain: fleet.assembly.east-3-55fb80b9
  controlPlane: true
  placementConstraint:
    resourcePool: /east/host/cc3/Resources
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereCluster
metadata:
  name: assembly
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  server: vcenter.example.com
  thumbprint: "5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44"
  identityRef:
    kind: VSphereClusterIdentity
    name: fra
  controlPlaneEndpoint:
    host: "10.40.0.20"
    port: 6443
  failureDomainSelector:
    matchExpressions:
    - key: capifold.dev/zone-id
      operator: In
      values:
      - fleet.assembly.east-1-826f5841
      - fleet.assembly.east-2-f85aa529
      - fleet.assembly.east-3-a30c4de6
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: assembly-control-plane-482d9eec
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/pool: control-plane
spec:
  template:
    metadata:
      annotations:
        zone.capifold.dev/east-1: fleet.assembly.east-1-826f5841
        zone.capifold.dev/east-2: fleet.assembly.east-2-f85aa529
        zone.capifold.dev/east-3: fleet.assembly.east-3-a30c4de6
    spec:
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
  name: assembly-general-east-1-510a5ae6
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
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
  name: assembly-general-east-2-8fdd8612
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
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
  name: assembly-general-east-3-7a2f0007
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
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
  name: assembly-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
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
        name: assembly-control-plane-482d9eec
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - name: oidc-client-id
          value: kubernetes
        - name: oidc-groups-claim
          value: groups
        - name: oidc-issuer-url
          value: https://login.example.com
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
    - path: /etc/containerd/certs.d/docker.io/hosts.toml
      content: |
        [host."https://mirror.example.com"]
          capabilities = ["pull", "resolve"]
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
            - {name: address, value: "10.40.0.20"}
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
    - path: /etc/motd
      encoding: base64
      content: TWFuYWdlZCBmcm9tIEdpdC4gJHtIT01FfSBhbmQge3sgYnJhY2VzIH19IHJlYWNoIHRoZSBtYWNoaW5lIGFzIHR5cGVkLgo=
    - path: /etc/systemd/system/containerd.service.d/http-proxy.conf
      content: |
        [Service]
        Environment="HTTP_PROXY=http://proxy.example.com:3128"
        Environment="HTTPS_PROXY=http://proxy.example.com:3128"
        Environment="NO_PROXY=.cluster.local,.example.com,.svc,10.40.0.20,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
    preKubeadmCommands:
    - "hostnamectl set-hostname '{{ local_hostname }}'"
    - "printf '127.0.0.1 %s\\n' '{{ local_hostname }}' >> /etc/hosts"
    - "systemctl daemon-reload && systemctl restart containerd"
    - "if [ -f /run/kubeadm/kubeadm.yaml ]; then sed -i '/ path: /s,/admin[.]conf$,/super-admin.conf,' /etc/kubernetes/manifests/kube-vip.yaml; fi"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: assembly-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/pool: control-plane
spec:
  clusterName: assembly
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
  name: assembly-general-5413c6cc
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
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
      files:
      - path: /etc/containerd/certs.d/docker.io/hosts.toml
        content: |
          [host."https://mirror.example.com"]
            capabilities = ["pull", "resolve"]
      - path: /etc/motd
        encoding: base64
        content: TWFuYWdlZCBmcm9tIEdpdC4gJHtIT01FfSBhbmQge3sgYnJhY2VzIH19IHJlYWNoIHRoZSBtYWNoaW5lIGFzIHR5cGVkLgo=
      - path: /etc/systemd/system/containerd.service.d/http-proxy.conf
        content: |
          [Service]
          Environment="HTTP_PROXY=http://proxy.example.com:3128"
          Environment="HTTPS_PROXY=http://proxy.example.com:3128"
          Environment="NO_PROXY=.cluster.local,.example.com,.svc,10.40.0.20,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
      preKubeadmCommands:
      - "hostnamectl set-hostname '{{ local_hostname }}'"
      - "printf '127.0.0.1 %s\\n' '{{ local_hostname }}' >> /etc/hosts"
      - "systemctl daemon-reload && systemctl restart containerd"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: assembly-general-east-1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/pool: general
    capifold.dev/zone: east-1
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: assembly
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: assembly
      cluster.x-k8s.io/deployment-name: assembly-general-east-1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: assembly
        cluster.x-k8s.io/deployment-name: assembly-general-east-1
        capifold.dev/pool: general
    spec:
      clusterName: assembly
      version: v1.34.3
      failureDomain: fleet.assembly.east-1-826f5841
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: assembly-general-5413c6cc
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: assembly-general-east-1-510a5ae6
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: assembly-general-east-2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/pool: general
    capifold.dev/zone: east-2
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: assembly
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: assembly
      cluster.x-k8s.io/deployment-name: assembly-general-east-2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: assembly
        cluster.x-k8s.io/deployment-name: assembly-general-east-2
        capifold.dev/pool: general
    spec:
      clusterName: assembly
      version: v1.34.3
      failureDomain: fleet.assembly.east-2-f85aa529
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: assembly-general-5413c6cc
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: assembly-general-east-2-8fdd8612
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: assembly-general-east-3
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/pool: general
    capifold.dev/zone: east-3
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: assembly
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: assembly
      cluster.x-k8s.io/deployment-name: assembly-general-east-3
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: assembly
        cluster.x-k8s.io/deployment-name: assembly-general-east-3
        capifold.dev/pool: general
    spec:
      clusterName: assembly
      version: v1.34.3
      failureDomain: fleet.assembly.east-3-a30c4de6
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: assembly-general-5413c6cc
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: VSphereMachineTemplate
        name: assembly-general-east-3-7a2f0007
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: assembly-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/pool: general
spec:
  clusterName: assembly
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
apiVersion: v1
kind: ServiceAccount
metadata:
  name: assembly-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/addon: autoscaler
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: assembly-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/addon: autoscaler
rules:
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - machinedeployments
  - machinepools
  - machines
  - machinesets
  verbs:
  - get
  - list
  - watch
  - update
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - machinedeployments/scale
  - machinepools/scale
  verbs:
  - get
  - patch
  - update
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - vspheremachinetemplates
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: assembly-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/addon: autoscaler
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: assembly-autoscaler
subjects:
- kind: ServiceAccount
  name: assembly-autoscaler
  namespace: fleet
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: assembly-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/addon: autoscaler
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: cluster-autoscaler
      cluster.x-k8s.io/cluster-name: assembly
  template:
    metadata:
      labels:
        app.kubernetes.io/name: cluster-autoscaler
        cluster.x-k8s.io/cluster-name: assembly
    spec:
      serviceAccountName: assembly-autoscaler
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: cluster-autoscaler
        image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.2
        command:
        - /cluster-autoscaler
        args:
        - "--cloud-provider=clusterapi"
        - "--kubeconfig=/etc/workload/value"
        - "--clusterapi-cloud-config-authoritative"
        - "--node-group-auto-discovery=clusterapi:clusterName=assembly,namespace=fleet"
        resources:
          requests:
            cpu: "100m"
            memory: "300Mi"
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop:
            - ALL
        volumeMounts:
        - name: kubeconfig
          mountPath: /etc/workload
          readOnly: true
      volumes:
      - name: kubeconfig
        secret:
          secretName: assembly-kubeconfig
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: assembly-cilium
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/addon: cilium
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: assembly
  repoURL: https://helm.cilium.io
  chartName: cilium
  version: "1.19.6"
  releaseName: cilium
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    ipam:
      mode: kubernetes
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: assembly-cloud-controller
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/addon: cloudController
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: assembly
  repoURL: https://kubernetes.github.io/cloud-provider-vsphere
  chartName: vsphere-cpi
  version: "1.34.0"
  releaseName: vsphere-cpi
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    config:
      enabled: true
      vcenter: vcenter.example.com
      datacenter: east
      thumbprint: "5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44"
      region: k8s-region
      zone: k8s-zone
      secret:
        create: false
        name: vsphere-cloud-secret
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: assembly-cloud-controller
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: assembly
  annotations:
    capifold.dev/cluster: assembly
    capifold.dev/addon: cloudController
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  strategy: Reconcile
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: assembly
  resources:
  - kind: Secret
    name: assembly-cloud-credentials
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: billing
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: billing
  annotations:
    capifold.dev/cluster: billing
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: ROSAControlPlane
    name: billing-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: ROSACluster
    name: billing
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSARoleConfig
metadata:
  name: billing
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: billing
  annotations:
    capifold.dev/cluster: billing
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  accountRoleConfig:
    prefix: bill
    version: "4.20.2"
  operatorRoleConfig:
    prefix: bill
  oidcProviderType: Managed
  credentialsSecretRef:
    name: ocm-credentials
  identityRef:
    kind: AWSClusterControllerIdentity
    name: default
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSACluster
metadata:
  name: billing
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: billing
  annotations:
    capifold.dev/cluster: billing
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec: {}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: ROSAControlPlane
metadata:
  name: billing-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: billing
  annotations:
    capifold.dev/cluster: billing
    capifold.dev/zones: us-west-2a,us-west-2b,us-west-2c
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  rosaClusterName: billing
  region: us-west-2
  version: "4.20.2"
  channelGroup: stable
  versionGate: WaitForAcknowledge
  endpointAccess: Public
  rosaNetworkRef:
    name: oregon
  rosaRoleConfigRef:
    name: billing
  credentialsSecretRef:
    name: ocm-credentials
  identityRef:
    kind: AWSClusterControllerIdentity
    name: default
  network:
    machineCIDR: "10.32.0.0/16"
    podCIDR: "10.128.0.0/14"
    serviceCIDR: "172.30.0.0/16"
    hostPrefix: 23
  defaultMachinePoolSpec:
    instanceType: m6i.xlarge
    autoscaling:
      minReplicas: 3
      maxReplicas: 9
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: checkout
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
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
    name: checkout-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: checkout
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: checkout
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  region: us-east-1
  sshKeyName: ""
  identityRef:
    kind: AWSClusterRoleIdentity
    name: production
  additionalTags:
    cost-centre: platform
  controlPlaneLoadBalancer:
    loadBalancerType: nlb
    scheme: internet-facing
    healthCheckProtocol: HTTPS
    crossZoneLoadBalancing: true
    ingressRules:
    - description: Kubernetes API
      protocol: tcp
      fromPort: 6443
      toPort: 6443
      cidrBlocks:
      - "198.51.100.0/24"
  network:
    vpc:
      cidrBlock: "10.21.0.0/16"
    subnets:
    - id: checkout-subnet-private-us-east-1a
      availabilityZone: us-east-1a
      cidrBlock: "10.21.0.0/20"
      isPublic: false
    - id: checkout-subnet-public-us-east-1a
      availabilityZone: us-east-1a
      cidrBlock: "10.21.128.0/23"
      isPublic: true
    - id: checkout-subnet-private-us-east-1b
      availabilityZone: us-east-1b
      cidrBlock: "10.21.16.0/20"
      isPublic: false
    - id: checkout-subnet-public-us-east-1b
      availabilityZone: us-east-1b
      cidrBlock: "10.21.130.0/23"
      isPublic: true
    - id: checkout-subnet-private-us-east-1c
      availabilityZone: us-east-1c
      cidrBlock: "10.21.32.0/20"
      isPublic: false
    - id: checkout-subnet-public-us-east-1c
      availabilityZone: us-east-1c
      cidrBlock: "10.21.132.0/23"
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
  name: checkout-control-plane-bb5de802
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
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
  name: checkout-batch-us-east-1a-36299c6e
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: batch
    capifold.dev/zone: us-east-1a
spec:
  template:
    spec:
      instanceType: c6i.4xlarge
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
      spotMarketOptions: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: checkout-batch-us-east-1b-36299c6e
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: batch
    capifold.dev/zone: us-east-1b
spec:
  template:
    spec:
      instanceType: c6i.4xlarge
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
      spotMarketOptions: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: checkout-batch-us-east-1c-36299c6e
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: batch
    capifold.dev/zone: us-east-1c
spec:
  template:
    spec:
      instanceType: c6i.4xlarge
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
      spotMarketOptions: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: checkout-general-us-east-1a-465a62d9
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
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
  name: checkout-general-us-east-1b-465a62d9
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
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
  name: checkout-general-us-east-1c-465a62d9
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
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
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: checkout-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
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
        name: checkout-control-plane-bb5de802
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - name: oidc-client-id
          value: kubernetes
        - name: oidc-groups-claim
          value: groups
        - name: oidc-issuer-url
          value: https://login.example.com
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
    files:
    - path: /etc/containerd/certs.d/docker.io/hosts.toml
      content: |
        [host."https://mirror.example.com"]
          capabilities = ["pull", "resolve"]
    - path: /etc/motd
      encoding: base64
      content: TWFuYWdlZCBmcm9tIEdpdC4gJHtIT01FfSBhbmQge3sgYnJhY2VzIH19IHJlYWNoIHRoZSBtYWNoaW5lIGFzIHR5cGVkLgo=
    - path: /etc/systemd/system/containerd.service.d/http-proxy.conf
      content: |
        [Service]
        Environment="HTTP_PROXY=http://proxy.example.com:3128"
        Environment="HTTPS_PROXY=http://proxy.example.com:3128"
        Environment="NO_PROXY=.cluster.local,.example.com,.svc,10.21.0.0/16,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
    preKubeadmCommands:
    - "systemctl daemon-reload && systemctl restart containerd"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: checkout-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: control-plane
spec:
  clusterName: checkout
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
  name: checkout-batch-66148d2b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: batch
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
      files:
      - path: /etc/containerd/certs.d/docker.io/hosts.toml
        content: |
          [host."https://mirror.example.com"]
            capabilities = ["pull", "resolve"]
      - path: /etc/motd
        encoding: base64
        content: TWFuYWdlZCBmcm9tIEdpdC4gJHtIT01FfSBhbmQge3sgYnJhY2VzIH19IHJlYWNoIHRoZSBtYWNoaW5lIGFzIHR5cGVkLgo=
      - path: /etc/systemd/system/containerd.service.d/http-proxy.conf
        content: |
          [Service]
          Environment="HTTP_PROXY=http://proxy.example.com:3128"
          Environment="HTTPS_PROXY=http://proxy.example.com:3128"
          Environment="NO_PROXY=.cluster.local,.example.com,.svc,10.21.0.0/16,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
      preKubeadmCommands:
      - "systemctl daemon-reload && systemctl restart containerd"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: checkout-batch-us-east-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: batch
    capifold.dev/zone: us-east-1a
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "10"
    capacity.cluster-autoscaler.kubernetes.io/labels: topology.ebs.csi.aws.com/zone=us-east-1a,topology.kubernetes.io/zone=us-east-1a
spec:
  clusterName: checkout
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: checkout
      cluster.x-k8s.io/deployment-name: checkout-batch-us-east-1a
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: checkout
        cluster.x-k8s.io/deployment-name: checkout-batch-us-east-1a
        capifold.dev/pool: batch
    spec:
      clusterName: checkout
      version: v1.34.3
      failureDomain: us-east-1a
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: checkout-batch-66148d2b
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: checkout-batch-us-east-1a-36299c6e
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: checkout-batch-us-east-1b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: batch
    capifold.dev/zone: us-east-1b
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "10"
    capacity.cluster-autoscaler.kubernetes.io/labels: topology.ebs.csi.aws.com/zone=us-east-1b,topology.kubernetes.io/zone=us-east-1b
spec:
  clusterName: checkout
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: checkout
      cluster.x-k8s.io/deployment-name: checkout-batch-us-east-1b
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: checkout
        cluster.x-k8s.io/deployment-name: checkout-batch-us-east-1b
        capifold.dev/pool: batch
    spec:
      clusterName: checkout
      version: v1.34.3
      failureDomain: us-east-1b
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: checkout-batch-66148d2b
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: checkout-batch-us-east-1b-36299c6e
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: checkout-batch-us-east-1c
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: batch
    capifold.dev/zone: us-east-1c
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "10"
    capacity.cluster-autoscaler.kubernetes.io/labels: topology.ebs.csi.aws.com/zone=us-east-1c,topology.kubernetes.io/zone=us-east-1c
spec:
  clusterName: checkout
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: checkout
      cluster.x-k8s.io/deployment-name: checkout-batch-us-east-1c
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: checkout
        cluster.x-k8s.io/deployment-name: checkout-batch-us-east-1c
        capifold.dev/pool: batch
    spec:
      clusterName: checkout
      version: v1.34.3
      failureDomain: us-east-1c
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: checkout-batch-66148d2b
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: checkout-batch-us-east-1c-36299c6e
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: checkout-batch
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: batch
spec:
  clusterName: checkout
  selector:
    matchLabels:
      capifold.dev/pool: batch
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
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: checkout-general-66148d2b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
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
      files:
      - path: /etc/containerd/certs.d/docker.io/hosts.toml
        content: |
          [host."https://mirror.example.com"]
            capabilities = ["pull", "resolve"]
      - path: /etc/motd
        encoding: base64
        content: TWFuYWdlZCBmcm9tIEdpdC4gJHtIT01FfSBhbmQge3sgYnJhY2VzIH19IHJlYWNoIHRoZSBtYWNoaW5lIGFzIHR5cGVkLgo=
      - path: /etc/systemd/system/containerd.service.d/http-proxy.conf
        content: |
          [Service]
          Environment="HTTP_PROXY=http://proxy.example.com:3128"
          Environment="HTTPS_PROXY=http://proxy.example.com:3128"
          Environment="NO_PROXY=.cluster.local,.example.com,.svc,10.21.0.0/16,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
      preKubeadmCommands:
      - "systemctl daemon-reload && systemctl restart containerd"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: checkout-general-us-east-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1a
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: checkout
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: checkout
      cluster.x-k8s.io/deployment-name: checkout-general-us-east-1a
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: checkout
        cluster.x-k8s.io/deployment-name: checkout-general-us-east-1a
        capifold.dev/pool: general
    spec:
      clusterName: checkout
      version: v1.34.3
      failureDomain: us-east-1a
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: checkout-general-66148d2b
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: checkout-general-us-east-1a-465a62d9
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: checkout-general-us-east-1b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1b
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: checkout
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: checkout
      cluster.x-k8s.io/deployment-name: checkout-general-us-east-1b
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: checkout
        cluster.x-k8s.io/deployment-name: checkout-general-us-east-1b
        capifold.dev/pool: general
    spec:
      clusterName: checkout
      version: v1.34.3
      failureDomain: us-east-1b
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: checkout-general-66148d2b
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: checkout-general-us-east-1b-465a62d9
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: checkout-general-us-east-1c
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: general
    capifold.dev/zone: us-east-1c
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: checkout
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: checkout
      cluster.x-k8s.io/deployment-name: checkout-general-us-east-1c
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: checkout
        cluster.x-k8s.io/deployment-name: checkout-general-us-east-1c
        capifold.dev/pool: general
    spec:
      clusterName: checkout
      version: v1.34.3
      failureDomain: us-east-1c
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: checkout-general-66148d2b
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: checkout-general-us-east-1c-465a62d9
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: checkout-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/pool: general
spec:
  clusterName: checkout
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
apiVersion: v1
kind: ServiceAccount
metadata:
  name: checkout-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/addon: autoscaler
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: checkout-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/addon: autoscaler
rules:
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - machinedeployments
  - machinepools
  - machines
  - machinesets
  verbs:
  - get
  - list
  - watch
  - update
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - machinedeployments/scale
  - machinepools/scale
  verbs:
  - get
  - patch
  - update
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - awsmachinetemplates
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: checkout-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/addon: autoscaler
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: checkout-autoscaler
subjects:
- kind: ServiceAccount
  name: checkout-autoscaler
  namespace: fleet
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/addon: autoscaler
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: cluster-autoscaler
      cluster.x-k8s.io/cluster-name: checkout
  template:
    metadata:
      labels:
        app.kubernetes.io/name: cluster-autoscaler
        cluster.x-k8s.io/cluster-name: checkout
    spec:
      serviceAccountName: checkout-autoscaler
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: cluster-autoscaler
        image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.2
        command:
        - /cluster-autoscaler
        args:
        - "--cloud-provider=clusterapi"
        - "--kubeconfig=/etc/workload/value"
        - "--clusterapi-cloud-config-authoritative"
        - "--node-group-auto-discovery=clusterapi:clusterName=checkout,namespace=fleet"
        resources:
          requests:
            cpu: "100m"
            memory: "300Mi"
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop:
            - ALL
        volumeMounts:
        - name: kubeconfig
          mountPath: /etc/workload
          readOnly: true
      volumes:
      - name: kubeconfig
        secret:
          secretName: checkout-kubeconfig
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: checkout-cilium
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/addon: cilium
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: checkout
  repoURL: https://helm.cilium.io
  chartName: cilium
  version: "1.19.6"
  releaseName: cilium
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    ipam:
      mode: kubernetes
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: checkout-cloud-controller
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/addon: cloudController
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: checkout
  repoURL: https://kubernetes.github.io/cloud-provider-aws
  chartName: aws-cloud-controller-manager
  version: "0.0.10"
  releaseName: aws-cloud-controller-manager
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    hostNetworking: true
    args:
    - "--v=2"
    - "--cloud-provider=aws"
    - "--configure-cloud-routes=false"
    tolerations:
    - operator: Exists
    env:
    - name: HTTP_PROXY
      value: http://proxy.example.com:3128
    - name: HTTPS_PROXY
      value: http://proxy.example.com:3128
    - name: NO_PROXY
      value: ".cluster.local,.example.com,.svc,10.21.0.0/16,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: checkout-csi
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/addon: csi
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: checkout
  repoURL: https://kubernetes-sigs.github.io/aws-ebs-csi-driver
  chartName: aws-ebs-csi-driver
  version: "2.64.0"
  releaseName: aws-ebs-csi-driver
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    controller:
      region: us-east-1
      nodeSelector:
        node-role.kubernetes.io/control-plane: ""
      tolerations:
      - key: node-role.kubernetes.io/control-plane
        operator: Exists
        effect: NoSchedule
    defaultStorageClass:
      enabled: true
    proxy:
      http_proxy: http://proxy.example.com:3128
      no_proxy: ".cluster.local,.example.com,.svc,10.21.0.0/16,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: checkout-metrics-server
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: checkout
  annotations:
    capifold.dev/cluster: checkout
    capifold.dev/addon: metrics-server
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: checkout
  repoURL: https://kubernetes-sigs.github.io/metrics-server
  chartName: metrics-server
  version: "3.13.0"
  releaseName: metrics-server
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: search
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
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
    name: search-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: OpenStackCluster
    name: search
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: search
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  identityRef:
    type: Secret
    name: ams-cloud
    cloudName: openstack
  externalNetwork:
    filter:
      name: public
  network:
    filter:
      name: prod
  subnets:
  - filter:
      name: prod-az1
  controlPlaneAvailabilityZones:
  - az1
  - az2
  - az3
  apiServerLoadBalancer:
    enabled: true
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
  name: search-control-plane-daca98a9
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/pool: control-plane
spec:
  template:
    spec:
      flavor: m1.large
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - description: only-in-zone=
        network:
          filter:
            name: zone-policy-did-not-run
      - description: only-in-zone=az1
        network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az1
      - description: only-in-zone=az2
        network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az2
      - description: only-in-zone=az3
        network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az3
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: search-general-az1-667cb722
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/pool: general
    capifold.dev/zone: az1
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: search-general-az2-e8f9b192
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/pool: general
    capifold.dev/zone: az2
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: search-general-az3-82a1ab4a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/pool: general
    capifold.dev/zone: az3
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az3
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: search-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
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
        name: search-control-plane-daca98a9
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - name: oidc-client-id
          value: kubernetes
        - name: oidc-groups-claim
          value: groups
        - name: oidc-issuer-url
          value: https://login.example.com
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
    files:
    - path: /etc/containerd/certs.d/docker.io/hosts.toml
      content: |
        [host."https://mirror.example.com"]
          capabilities = ["pull", "resolve"]
    - path: /etc/motd
      encoding: base64
      content: TWFuYWdlZCBmcm9tIEdpdC4gJHtIT01FfSBhbmQge3sgYnJhY2VzIH19IHJlYWNoIHRoZSBtYWNoaW5lIGFzIHR5cGVkLgo=
    - path: /etc/openstack/clouds.yaml
      permissions: "0600"
      contentFrom:
        secret:
          name: ams-cloud
          key: clouds.yaml
    - path: /etc/systemd/system/containerd.service.d/http-proxy.conf
      content: |
        [Service]
        Environment="HTTP_PROXY=http://proxy.example.com:3128"
        Environment="HTTPS_PROXY=http://proxy.example.com:3128"
        Environment="NO_PROXY=.cluster.local,.example.com,.svc,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
    preKubeadmCommands:
    - "systemctl daemon-reload && systemctl restart containerd"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: search-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/pool: control-plane
spec:
  clusterName: search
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
  name: search-general-63c4012e
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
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
      files:
      - path: /etc/containerd/certs.d/docker.io/hosts.toml
        content: |
          [host."https://mirror.example.com"]
            capabilities = ["pull", "resolve"]
      - path: /etc/motd
        encoding: base64
        content: TWFuYWdlZCBmcm9tIEdpdC4gJHtIT01FfSBhbmQge3sgYnJhY2VzIH19IHJlYWNoIHRoZSBtYWNoaW5lIGFzIHR5cGVkLgo=
      - path: /etc/systemd/system/containerd.service.d/http-proxy.conf
        content: |
          [Service]
          Environment="HTTP_PROXY=http://proxy.example.com:3128"
          Environment="HTTPS_PROXY=http://proxy.example.com:3128"
          Environment="NO_PROXY=.cluster.local,.example.com,.svc,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
      preKubeadmCommands:
      - "systemctl daemon-reload && systemctl restart containerd"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: search-general-az1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/pool: general
    capifold.dev/zone: az1
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: search
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: search
      cluster.x-k8s.io/deployment-name: search-general-az1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: search
        cluster.x-k8s.io/deployment-name: search-general-az1
        capifold.dev/pool: general
    spec:
      clusterName: search
      version: v1.34.3
      failureDomain: az1
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: search-general-63c4012e
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: search-general-az1-667cb722
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: search-general-az2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/pool: general
    capifold.dev/zone: az2
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: search
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: search
      cluster.x-k8s.io/deployment-name: search-general-az2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: search
        cluster.x-k8s.io/deployment-name: search-general-az2
        capifold.dev/pool: general
    spec:
      clusterName: search
      version: v1.34.3
      failureDomain: az2
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: search-general-63c4012e
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: search-general-az2-e8f9b192
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: search-general-az3
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/pool: general
    capifold.dev/zone: az3
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: search
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: search
      cluster.x-k8s.io/deployment-name: search-general-az3
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: search
        cluster.x-k8s.io/deployment-name: search-general-az3
        capifold.dev/pool: general
    spec:
      clusterName: search
      version: v1.34.3
      failureDomain: az3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: search-general-63c4012e
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: search-general-az3-82a1ab4a
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: search-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/pool: general
spec:
  clusterName: search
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
apiVersion: v1
kind: ServiceAccount
metadata:
  name: search-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/addon: autoscaler
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: search-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/addon: autoscaler
rules:
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - machinedeployments
  - machinepools
  - machines
  - machinesets
  verbs:
  - get
  - list
  - watch
  - update
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - machinedeployments/scale
  - machinepools/scale
  verbs:
  - get
  - patch
  - update
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - openstackmachinetemplates
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: search-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/addon: autoscaler
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: search-autoscaler
subjects:
- kind: ServiceAccount
  name: search-autoscaler
  namespace: fleet
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/addon: autoscaler
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: cluster-autoscaler
      cluster.x-k8s.io/cluster-name: search
  template:
    metadata:
      labels:
        app.kubernetes.io/name: cluster-autoscaler
        cluster.x-k8s.io/cluster-name: search
    spec:
      serviceAccountName: search-autoscaler
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: cluster-autoscaler
        image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.2
        command:
        - /cluster-autoscaler
        args:
        - "--cloud-provider=clusterapi"
        - "--kubeconfig=/etc/workload/value"
        - "--clusterapi-cloud-config-authoritative"
        - "--node-group-auto-discovery=clusterapi:clusterName=search,namespace=fleet"
        resources:
          requests:
            cpu: "100m"
            memory: "300Mi"
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop:
            - ALL
        volumeMounts:
        - name: kubeconfig
          mountPath: /etc/workload
          readOnly: true
      volumes:
      - name: kubeconfig
        secret:
          secretName: search-kubeconfig
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: search-cilium
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/addon: cilium
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: search
  repoURL: https://helm.cilium.io
  chartName: cilium
  version: "1.19.6"
  releaseName: cilium
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    ipam:
      mode: kubernetes
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: search-cloud-controller
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: search
  annotations:
    capifold.dev/cluster: search
    capifold.dev/addon: cloudController
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: search
  repoURL: https://kubernetes.github.io/cloud-provider-openstack
  chartName: openstack-cloud-controller-manager
  version: "2.34.2"
  releaseName: openstack-cloud-controller-manager
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    cluster:
      name: fleet-search
    tolerations:
    - operator: Exists
    enabledControllers:
    - cloud-node
    - cloud-node-lifecycle
    - service
    extraEnv:
    - name: HTTP_PROXY
      value: http://proxy.example.com:3128
    - name: HTTPS_PROXY
      value: http://proxy.example.com:3128
    - name: NO_PROXY
      value: ".cluster.local,.example.com,.svc,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
    cloudConfig:
      global:
        use-clouds: true
        clouds-file: /etc/openstack/clouds.yaml
        cloud: openstack
    podSecurityContext:
      runAsUser: 0
    extraVolumes:
    - name: clouds
      hostPath:
        path: /etc/openstack
        type: DirectoryOrCreate
    extraVolumeMounts:
    - name: clouds
      mountPath: /etc/openstack
      readOnly: true
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: training
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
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
    name: training-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: OpenStackCluster
    name: training
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: training
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  identityRef:
    type: Secret
    name: ams-cloud
    cloudName: openstack
  externalNetwork:
    filter:
      name: public
  network:
    filter:
      name: prod
  subnets:
  - filter:
      name: prod-az1
  controlPlaneAvailabilityZones:
  - az1
  - az2
  - az3
  apiServerLoadBalancer:
    enabled: true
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
  name: training-control-plane-daca98a9
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: control-plane
spec:
  template:
    spec:
      flavor: m1.large
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - description: only-in-zone=
        network:
          filter:
            name: zone-policy-did-not-run
      - description: only-in-zone=az1
        network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az1
      - description: only-in-zone=az2
        network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az2
      - description: only-in-zone=az3
        network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az3
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: training-general-az1-667cb722
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: general
    capifold.dev/zone: az1
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: training-general-az2-e8f9b192
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: general
    capifold.dev/zone: az2
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: training-general-az3-82a1ab4a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: general
    capifold.dev/zone: az3
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az3
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: training-gpu-az2-7db54b4b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: gpu
    capifold.dev/zone: az2
spec:
  template:
    spec:
      flavor: g1.a100
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-az2
      configDrive: true
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: training-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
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
        name: training-control-plane-daca98a9
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - name: oidc-client-id
          value: kubernetes
        - name: oidc-groups-claim
          value: groups
        - name: oidc-issuer-url
          value: https://login.example.com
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
    files:
    - path: /etc/containerd/certs.d/docker.io/hosts.toml
      content: |
        [host."https://mirror.example.com"]
          capabilities = ["pull", "resolve"]
    - path: /etc/motd
      encoding: base64
      content: TWFuYWdlZCBmcm9tIEdpdC4gJHtIT01FfSBhbmQge3sgYnJhY2VzIH19IHJlYWNoIHRoZSBtYWNoaW5lIGFzIHR5cGVkLgo=
    - path: /etc/openstack/clouds.yaml
      permissions: "0600"
      contentFrom:
        secret:
          name: ams-cloud
          key: clouds.yaml
    - path: /etc/systemd/system/containerd.service.d/http-proxy.conf
      content: |
        [Service]
        Environment="HTTP_PROXY=http://proxy.example.com:3128"
        Environment="HTTPS_PROXY=http://proxy.example.com:3128"
        Environment="NO_PROXY=.cluster.local,.example.com,.svc,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
    preKubeadmCommands:
    - "systemctl daemon-reload && systemctl restart containerd"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: training-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: control-plane
spec:
  clusterName: training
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
  name: training-general-63c4012e
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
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
      files:
      - path: /etc/containerd/certs.d/docker.io/hosts.toml
        content: |
          [host."https://mirror.example.com"]
            capabilities = ["pull", "resolve"]
      - path: /etc/motd
        encoding: base64
        content: TWFuYWdlZCBmcm9tIEdpdC4gJHtIT01FfSBhbmQge3sgYnJhY2VzIH19IHJlYWNoIHRoZSBtYWNoaW5lIGFzIHR5cGVkLgo=
      - path: /etc/systemd/system/containerd.service.d/http-proxy.conf
        content: |
          [Service]
          Environment="HTTP_PROXY=http://proxy.example.com:3128"
          Environment="HTTPS_PROXY=http://proxy.example.com:3128"
          Environment="NO_PROXY=.cluster.local,.example.com,.svc,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
      preKubeadmCommands:
      - "systemctl daemon-reload && systemctl restart containerd"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: training-general-az1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: general
    capifold.dev/zone: az1
spec:
  clusterName: training
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: training
      cluster.x-k8s.io/deployment-name: training-general-az1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: training
        cluster.x-k8s.io/deployment-name: training-general-az1
        capifold.dev/pool: general
    spec:
      clusterName: training
      version: v1.34.3
      failureDomain: az1
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: training-general-63c4012e
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: training-general-az1-667cb722
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: training-general-az2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: general
    capifold.dev/zone: az2
spec:
  clusterName: training
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: training
      cluster.x-k8s.io/deployment-name: training-general-az2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: training
        cluster.x-k8s.io/deployment-name: training-general-az2
        capifold.dev/pool: general
    spec:
      clusterName: training
      version: v1.34.3
      failureDomain: az2
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: training-general-63c4012e
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: training-general-az2-e8f9b192
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: training-general-az3
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: general
    capifold.dev/zone: az3
spec:
  clusterName: training
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: training
      cluster.x-k8s.io/deployment-name: training-general-az3
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: training
        cluster.x-k8s.io/deployment-name: training-general-az3
        capifold.dev/pool: general
    spec:
      clusterName: training
      version: v1.34.3
      failureDomain: az3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: training-general-63c4012e
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: training-general-az3-82a1ab4a
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: training-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: general
spec:
  clusterName: training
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
  name: training-gpu-9089d161
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: gpu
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
          taints:
          - key: nvidia.com/gpu
            value: present
            effect: NoSchedule
      files:
      - path: /etc/containerd/certs.d/docker.io/hosts.toml
        content: |
          [host."https://mirror.example.com"]
            capabilities = ["pull", "resolve"]
      - path: /etc/motd
        encoding: base64
        content: TWFuYWdlZCBmcm9tIEdpdC4gJHtIT01FfSBhbmQge3sgYnJhY2VzIH19IHJlYWNoIHRoZSBtYWNoaW5lIGFzIHR5cGVkLgo=
      - path: /etc/systemd/system/containerd.service.d/http-proxy.conf
        content: |
          [Service]
          Environment="HTTP_PROXY=http://proxy.example.com:3128"
          Environment="HTTPS_PROXY=http://proxy.example.com:3128"
          Environment="NO_PROXY=.cluster.local,.example.com,.svc,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
      preKubeadmCommands:
      - "systemctl daemon-reload && systemctl restart containerd"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: training-gpu-az2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: gpu
    capifold.dev/zone: az2
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "8"
    capacity.cluster-autoscaler.kubernetes.io/cpu: "16"
    capacity.cluster-autoscaler.kubernetes.io/memory: "128Gi"
    capacity.cluster-autoscaler.kubernetes.io/gpu-count: "1"
    capacity.cluster-autoscaler.kubernetes.io/gpu-type: nvidia.com/gpu
    capacity.cluster-autoscaler.kubernetes.io/labels: node-role.kubernetes.io/gpu=,topology.cinder.csi.openstack.org/zone=az2,topology.kubernetes.io/zone=az2
    capacity.cluster-autoscaler.kubernetes.io/taints: nvidia.com/gpu=present:NoSchedule
spec:
  clusterName: training
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: training
      cluster.x-k8s.io/deployment-name: training-gpu-az2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: training
        cluster.x-k8s.io/deployment-name: training-gpu-az2
        capifold.dev/pool: gpu
        node-role.kubernetes.io/gpu: ""
    spec:
      clusterName: training
      version: v1.34.3
      failureDomain: az2
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: training-gpu-9089d161
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: training-gpu-az2-7db54b4b
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: training-gpu
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/pool: gpu
spec:
  clusterName: training
  selector:
    matchLabels:
      capifold.dev/pool: gpu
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
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: training-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/addon: autoscaler
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: training-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/addon: autoscaler
rules:
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - machinedeployments
  - machinepools
  - machines
  - machinesets
  verbs:
  - get
  - list
  - watch
  - update
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - machinedeployments/scale
  - machinepools/scale
  verbs:
  - get
  - patch
  - update
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - openstackmachinetemplates
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: training-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/addon: autoscaler
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: training-autoscaler
subjects:
- kind: ServiceAccount
  name: training-autoscaler
  namespace: fleet
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: training-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/addon: autoscaler
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: cluster-autoscaler
      cluster.x-k8s.io/cluster-name: training
  template:
    metadata:
      labels:
        app.kubernetes.io/name: cluster-autoscaler
        cluster.x-k8s.io/cluster-name: training
    spec:
      serviceAccountName: training-autoscaler
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: cluster-autoscaler
        image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.2
        command:
        - /cluster-autoscaler
        args:
        - "--cloud-provider=clusterapi"
        - "--kubeconfig=/etc/workload/value"
        - "--clusterapi-cloud-config-authoritative"
        - "--node-group-auto-discovery=clusterapi:clusterName=training,namespace=fleet"
        resources:
          requests:
            cpu: "100m"
            memory: "300Mi"
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop:
            - ALL
        volumeMounts:
        - name: kubeconfig
          mountPath: /etc/workload
          readOnly: true
      volumes:
      - name: kubeconfig
        secret:
          secretName: training-kubeconfig
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: training-cilium
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/addon: cilium
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: training
  repoURL: https://helm.cilium.io
  chartName: cilium
  version: "1.19.6"
  releaseName: cilium
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    ipam:
      mode: kubernetes
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: training-cloud-controller
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: training
  annotations:
    capifold.dev/cluster: training
    capifold.dev/addon: cloudController
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: training
  repoURL: https://kubernetes.github.io/cloud-provider-openstack
  chartName: openstack-cloud-controller-manager
  version: "2.34.2"
  releaseName: openstack-cloud-controller-manager
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    cluster:
      name: fleet-training
    tolerations:
    - operator: Exists
    enabledControllers:
    - cloud-node
    - cloud-node-lifecycle
    - service
    extraEnv:
    - name: HTTP_PROXY
      value: http://proxy.example.com:3128
    - name: HTTPS_PROXY
      value: http://proxy.example.com:3128
    - name: NO_PROXY
      value: ".cluster.local,.example.com,.svc,100.112.0.0/16,100.96.0.0/12,127.0.0.1,169.254.169.254,localhost"
    cloudConfig:
      global:
        use-clouds: true
        clouds-file: /etc/openstack/clouds.yaml
        cloud: openstack
    podSecurityContext:
      runAsUser: 0
    extraVolumes:
    - name: clouds
      hostPath:
        path: /etc/openstack
        type: DirectoryOrCreate
    extraVolumeMounts:
    - name: clouds
      mountPath: /etc/openstack
      readOnly: true
