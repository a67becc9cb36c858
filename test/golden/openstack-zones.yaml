apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: payments
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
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
    name: payments-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: OpenStackCluster
    name: payments
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: payments
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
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
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: payments-control-plane-daca98a9
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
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
  name: payments-general-az1-667cb722
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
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
  name: payments-general-az2-e8f9b192
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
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
  name: payments-general-az3-82a1ab4a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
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
  name: payments-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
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
        name: payments-control-plane-daca98a9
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
  name: payments-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
    capifold.dev/pool: control-plane
spec:
  clusterName: payments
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
  name: payments-general-1b9ae0e8
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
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
          - name: node-labels
            value: example.com/team=payments
          - name: provider-id
            value: "openstack:///'{{ instance_id }}'"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: payments-general-az1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
    capifold.dev/pool: general
    capifold.dev/zone: az1
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: payments
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: payments
      cluster.x-k8s.io/deployment-name: payments-general-az1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: payments
        cluster.x-k8s.io/deployment-name: payments-general-az1
        capifold.dev/pool: general
    spec:
      clusterName: payments
      version: v1.34.3
      failureDomain: az1
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: payments-general-1b9ae0e8
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: payments-general-az1-667cb722
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: payments-general-az2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
    capifold.dev/pool: general
    capifold.dev/zone: az2
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: payments
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: payments
      cluster.x-k8s.io/deployment-name: payments-general-az2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: payments
        cluster.x-k8s.io/deployment-name: payments-general-az2
        capifold.dev/pool: general
    spec:
      clusterName: payments
      version: v1.34.3
      failureDomain: az2
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: payments-general-1b9ae0e8
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: payments-general-az2-e8f9b192
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: payments-general-az3
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
    capifold.dev/pool: general
    capifold.dev/zone: az3
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: payments
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: payments
      cluster.x-k8s.io/deployment-name: payments-general-az3
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: payments
        cluster.x-k8s.io/deployment-name: payments-general-az3
        capifold.dev/pool: general
    spec:
      clusterName: payments
      version: v1.34.3
      failureDomain: az3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: payments-general-1b9ae0e8
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: payments-general-az3-82a1ab4a
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: payments-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: payments
  annotations:
    capifold.dev/cluster: payments
    capifold.dev/pool: general
spec:
  clusterName: payments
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
