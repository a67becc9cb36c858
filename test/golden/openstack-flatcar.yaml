apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: till
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: till
  annotations:
    capifold.dev/cluster: till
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
    name: till-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: OpenStackCluster
    name: till
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: till
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: till
  annotations:
    capifold.dev/cluster: till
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
  managedSubnets:
  - cidr: "10.7.0.0/24"
  controlPlaneOmitAvailabilityZone: true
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
  name: till-control-plane-0612866e
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: till
  annotations:
    capifold.dev/cluster: till
    capifold.dev/pool: control-plane
spec:
  template:
    spec:
      flavor: m1.large
      image:
        filter:
          name: flatcar-stable-kube-v1.34.3
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: till-general-ec36b48e
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: till
  annotations:
    capifold.dev/cluster: till
    capifold.dev/pool: general
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: flatcar-stable-kube-v1.34.3
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: till-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: till
  annotations:
    capifold.dev/cluster: till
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
        name: till-control-plane-0612866e
  kubeadmConfigSpec:
    clusterConfiguration:
      controllerManager:
        extraArgs:
        - name: cloud-provider
          value: external
    initConfiguration:
      nodeRegistration:
        name: "${COREOS_OPENSTACK_HOSTNAME}"
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
        - name: provider-id
          value: "openstack:///'${COREOS_OPENSTACK_INSTANCE_UUID}'"
    joinConfiguration:
      nodeRegistration:
        name: "${COREOS_OPENSTACK_HOSTNAME}"
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
        - name: provider-id
          value: "openstack:///'${COREOS_OPENSTACK_INSTANCE_UUID}'"
    files:
    - path: /etc/sysctl.d/90-inotify.conf
      content: |
        fs.inotify.max_user_instances = 8192
      permissions: "0644"
    preKubeadmCommands:
    - "COREOS_OPENSTACK_HOSTNAME=${COREOS_OPENSTACK_HOSTNAME%%.*}"
    - "sed -i -e \"s,[$]{COREOS_OPENSTACK_HOSTNAME},${COREOS_OPENSTACK_HOSTNAME:?},g\" -e \"s,[$]{COREOS_OPENSTACK_INSTANCE_UUID},${COREOS_OPENSTACK_INSTANCE_UUID:?},g\" /etc/kubeadm.yml"
    ntp:
      enabled: true
      servers:
      - time.example.com
    format: ignition
    ignition:
      containerLinuxConfig:
        additionalConfig: |
          systemd:
            units:
            - name: coreos-metadata-sshkeys@.service
              enabled: true
            - name: kubeadm.service
              enabled: true
              dropins:
              - name: 10-capifold.conf
                contents: |
                  [Unit]
                  Wants=network-online.target containerd.service
                  After=network-online.target containerd.service
                  Requires=coreos-metadata.service
                  After=coreos-metadata.service

                  [Service]
                  EnvironmentFile=/run/metadata/*
        strict: true
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: till-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: till
  annotations:
    capifold.dev/cluster: till
    capifold.dev/pool: control-plane
spec:
  clusterName: till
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
  name: till-general-90dcb4b1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: till
  annotations:
    capifold.dev/cluster: till
    capifold.dev/pool: general
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          name: "${COREOS_OPENSTACK_HOSTNAME}"
          kubeletExtraArgs:
          - name: cloud-provider
            value: external
          - name: provider-id
            value: "openstack:///'${COREOS_OPENSTACK_INSTANCE_UUID}'"
      files:
      - path: /etc/sysctl.d/90-inotify.conf
        content: |
          fs.inotify.max_user_instances = 8192
        permissions: "0644"
      preKubeadmCommands:
      - "COREOS_OPENSTACK_HOSTNAME=${COREOS_OPENSTACK_HOSTNAME%%.*}"
      - "sed -i -e \"s,[$]{COREOS_OPENSTACK_HOSTNAME},${COREOS_OPENSTACK_HOSTNAME:?},g\" -e \"s,[$]{COREOS_OPENSTACK_INSTANCE_UUID},${COREOS_OPENSTACK_INSTANCE_UUID:?},g\" /etc/kubeadm.yml"
      ntp:
        enabled: true
        servers:
        - time.example.com
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd:
              units:
              - name: coreos-metadata-sshkeys@.service
                enabled: true
              - name: kubeadm.service
                enabled: true
                dropins:
                - name: 10-capifold.conf
                  contents: |
                    [Unit]
                    Wants=network-online.target containerd.service
                    After=network-online.target containerd.service
                    Requires=coreos-metadata.service
                    After=coreos-metadata.service

                    [Service]
                    EnvironmentFile=/run/metadata/*
          strict: true
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: till-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: till
  annotations:
    capifold.dev/cluster: till
    capifold.dev/pool: general
spec:
  clusterName: till
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: till
      cluster.x-k8s.io/deployment-name: till-general
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: till
        cluster.x-k8s.io/deployment-name: till-general
        capifold.dev/pool: general
    spec:
      clusterName: till
      version: v1.34.3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: till-general-90dcb4b1
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: till-general-ec36b48e
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: till-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: till
  annotations:
    capifold.dev/cluster: till
    capifold.dev/pool: general
spec:
  clusterName: till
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
