apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: archive
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/cni: calico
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
    name: archive-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: OpenStackCluster
    name: archive
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: OpenStackCluster
metadata:
  name: archive
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  identityRef:
    type: ClusterIdentity
    name: ams
    cloudName: openstack
  network:
    filter:
      name: segments
  subnets:
  - filter:
      name: segment-az1
  controlPlaneAvailabilityZones:
  - az1
  - az2
  - az3
  managedSecurityGroups:
    allowAllInClusterTraffic: false
    clusterNodesSecurityGroupRules:
    - name: calico-vxlan
      direction: ingress
      etherType: IPv4
      protocol: udp
      portRangeMin: 4789
      portRangeMax: 4789
      remoteManagedGroups:
      - controlplane
      - worker
    - name: calico-typha
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 5473
      portRangeMax: 5473
      remoteManagedGroups:
      - controlplane
      - worker
    - name: calico-bgp
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 179
      portRangeMax: 179
      remoteManagedGroups:
      - controlplane
      - worker
    - name: calico-ipip
      direction: ingress
      etherType: IPv4
      protocol: "4"
      remoteManagedGroups:
      - controlplane
      - worker
  apiServer:
    managedLoadBalancer:
      enabled: true
      monitor:
        delay: 30
        timeout: 20
        maxRetriesDown: 10
    enableFloatingIP: false
  enableExternalNetwork: false
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: OpenStackMachineTemplate
metadata:
  name: archive-control-plane-437280e7
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/pool: control-plane
spec:
  template:
    spec:
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - network:
          filter:
            name: segments
      serverGroup:
        filter:
          name: archive-control-plane
      flavor:
        filter:
          name: m1.large
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: OpenStackMachineTemplate
metadata:
  name: archive-general-az1-29afbe49
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/pool: general
    capifold.dev/zone: az1
spec:
  template:
    spec:
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - network:
          filter:
            name: segments
      flavor:
        filter:
          name: m1.xlarge
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: OpenStackMachineTemplate
metadata:
  name: archive-general-az2-29afbe49
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/pool: general
    capifold.dev/zone: az2
spec:
  template:
    spec:
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - network:
          filter:
            name: segments
      flavor:
        filter:
          name: m1.xlarge
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: OpenStackMachineTemplate
metadata:
  name: archive-general-az3-29afbe49
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/pool: general
    capifold.dev/zone: az3
spec:
  template:
    spec:
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      ports:
      - network:
          filter:
            name: segments
      flavor:
        filter:
          name: m1.xlarge
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: archive-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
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
        name: archive-control-plane-437280e7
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
  name: archive-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/pool: control-plane
spec:
  clusterName: archive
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
  name: archive-general-3ec2aedc
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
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
  name: archive-general-az1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/pool: general
    capifold.dev/zone: az1
spec:
  clusterName: archive
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: archive
      cluster.x-k8s.io/deployment-name: archive-general-az1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: archive
        cluster.x-k8s.io/deployment-name: archive-general-az1
        capifold.dev/pool: general
    spec:
      clusterName: archive
      version: v1.34.3
      failureDomain: az1
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: archive-general-3ec2aedc
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: archive-general-az1-29afbe49
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: archive-general-az2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/pool: general
    capifold.dev/zone: az2
spec:
  clusterName: archive
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: archive
      cluster.x-k8s.io/deployment-name: archive-general-az2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: archive
        cluster.x-k8s.io/deployment-name: archive-general-az2
        capifold.dev/pool: general
    spec:
      clusterName: archive
      version: v1.34.3
      failureDomain: az2
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: archive-general-3ec2aedc
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: archive-general-az2-29afbe49
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: archive-general-az3
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/pool: general
    capifold.dev/zone: az3
spec:
  clusterName: archive
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: archive
      cluster.x-k8s.io/deployment-name: archive-general-az3
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: archive
        cluster.x-k8s.io/deployment-name: archive-general-az3
        capifold.dev/pool: general
    spec:
      clusterName: archive
      version: v1.34.3
      failureDomain: az3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: archive-general-3ec2aedc
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: archive-general-az3-29afbe49
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: archive-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/pool: general
spec:
  clusterName: archive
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
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: archive-calico
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/addon: calico
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: archive
  repoURL: https://docs.tigera.io/calico/charts
  chartName: tigera-operator
  version: v3.31.7
  releaseName: tigera-operator
  namespace: tigera-operator
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    installation:
      calicoNetwork:
        bgp: Disabled
        ipPools:
        - cidr: "100.96.0.0/12"
          encapsulation: VXLAN
        nodeAddressAutodetectionV4:
          kubernetes: NodeInternalIP
    goldmane:
      enabled: false
    whisker:
      enabled: false
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: archive-cloud-controller
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/addon: cloudController
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: archive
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
      name: fleet-archive
    tolerations:
    - operator: Exists
    enabledControllers:
    - cloud-node
    - cloud-node-lifecycle
    - service
    secret:
      create: false
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: archive-cloud-controller
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: archive
  annotations:
    capifold.dev/cluster: archive
    capifold.dev/addon: cloudController
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  strategy: Reconcile
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: archive
  resources:
  - kind: Secret
    name: archive-cloud-config
