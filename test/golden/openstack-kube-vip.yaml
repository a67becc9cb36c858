apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: kiosk
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  annotations:
    capifold.dev/cluster: kiosk
    capifold.dev/cni: cilium
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  clusterNetwork:
    apiServerPort: 8443
    pods:
      cidrBlocks:
      - "100.96.0.0/12"
    services:
      cidrBlocks:
      - "100.112.0.0/16"
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: kiosk-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: OpenStackCluster
    name: kiosk
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: kiosk
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  annotations:
    capifold.dev/cluster: kiosk
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  identityRef:
    type: Secret
    name: ams-cloud
    cloudName: openstack
  disableExternalNetwork: true
  network:
    filter:
      name: kiosks
  subnets:
  - filter:
      name: kiosks-v4
  controlPlaneOmitAvailabilityZone: true
  controlPlaneEndpoint:
    host: "10.7.0.10"
    port: 8443
  disableAPIServerFloatingIP: true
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
    - name: hubble
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 4244
      portRangeMax: 4244
      remoteManagedGroups:
      - controlplane
      - worker
    - name: node-exporter
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 9100
      portRangeMax: 9100
      remoteManagedGroups:
      - controlplane
      - worker
    - name: ssh-e08183e6
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 22
      portRangeMax: 22
      remoteIPPrefix: "10.9.1.0/24"
    - name: ssh-ef611eba
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 22
      portRangeMax: 22
      remoteIPPrefix: "10.9.0.0/24"
    controlPlaneNodesSecurityGroupRules:
    - name: kubernetes-api
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 8443
      portRangeMax: 8443
      remoteIPPrefix: "0.0.0.0/0"
  tags:
  - team=retail
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: kiosk-control-plane-7e63c071
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  annotations:
    capifold.dev/cluster: kiosk
    capifold.dev/pool: control-plane
spec:
  template:
    spec:
      flavor: m1.large
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      sshKeyName: ops
      rootVolume:
        sizeGiB: 50
        type: ssd
      ports:
      - network:
          filter:
            name: kiosks
        fixedIPs:
        - subnet:
            filter:
              name: kiosks-v4
        allowedAddressPairs:
        - ipAddress: "10.7.0.10"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: kiosk-storage-3df4cf0d
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  annotations:
    capifold.dev/cluster: kiosk
    capifold.dev/pool: storage
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
      sshKeyName: ops
      additionalBlockDevices:
      - name: data
        sizeGiB: 500
        storage:
          type: Volume
          volume:
            type: hdd
      ports:
      - network:
          filter:
            name: kiosks
        fixedIPs:
        - subnet:
            filter:
              name: kiosks-v4
      - network:
          filter:
            name: storage
      securityGroups:
      - filter:
          name: ceph-clients
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: kiosk-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  annotations:
    capifold.dev/cluster: kiosk
    capifold.dev/pool: control-plane
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  replicas: 3
  version: v1.34.3
  rollout:
    before:
      certificatesExpiryDays: 21
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: kiosk-control-plane-7e63c071
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        certSANs:
        - kiosk.example.com
        extraArgs:
        - name: audit-log-path
          value: /var/log/audit/kube.log
        - name: audit-policy-file
          value: /etc/kubernetes/audit/policy.yaml
        extraVolumes:
        - name: audit-log
          hostPath: /var/log/audit
          mountPath: /var/log/audit
          readOnly: false
          pathType: DirectoryOrCreate
        - name: audit-policy
          hostPath: /etc/kubernetes/audit
          mountPath: /etc/kubernetes/audit
          readOnly: true
      controllerManager:
        extraArgs:
        - name: cloud-provider
          value: external
      etcd:
        local:
          extraArgs:
          - name: quota-backend-bytes
            value: "8589934592"
    initConfiguration:
      localAPIEndpoint:
        bindPort: 8443
      nodeRegistration:
        name: "{{ local_hostname }}"
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
        - name: max-pods
          value: "200"
        - name: provider-id
          value: "openstack:///'{{ instance_id }}'"
    joinConfiguration:
      controlPlane:
        localAPIEndpoint:
          bindPort: 8443
      nodeRegistration:
        name: "{{ local_hostname }}"
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
        - name: max-pods
          value: "200"
        - name: provider-id
          value: "openstack:///'{{ instance_id }}'"
    files:
    - path: /etc/kube-vip.hosts
      content: |
        127.0.0.1 localhost kubernetes
    - path: /etc/kubernetes/audit/policy.yaml
      permissions: "0600"
      contentFrom:
        secret:
          name: audit-policy
          key: policy.yaml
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
            - {name: address, value: "10.7.0.10"}
            - {name: port, value: "8443"}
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
    - path: /etc/openstack/cacert
      permissions: "0600"
      contentFrom:
        secret:
          name: ams-cloud
          key: cacert
    - path: /etc/openstack/clouds.yaml
      permissions: "0600"
      contentFrom:
        secret:
          name: ams-cloud
          key: clouds.yaml
    preKubeadmCommands:
    - "if [ -f /run/kubeadm/kubeadm.yaml ]; then sed -i '/ path: /s,/admin[.]conf$,/super-admin.conf,' /etc/kubernetes/manifests/kube-vip.yaml; fi"
    - sysctl -w vm.max_map_count=262144
    - "echo \"{{ local_hostname }}\" > /etc/machine-name"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: kiosk-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  annotations:
    capifold.dev/cluster: kiosk
    capifold.dev/pool: control-plane
spec:
  clusterName: kiosk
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
  name: kiosk-storage-38e5e985
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  annotations:
    capifold.dev/cluster: kiosk
    capifold.dev/pool: storage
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
          - name: max-pods
            value: "200"
          - name: node-labels
            value: example.com/tier=cold
          - name: provider-id
            value: "openstack:///'{{ instance_id }}'"
          taints:
          - key: example.com/storage
            effect: NoSchedule
      preKubeadmCommands:
      - sysctl -w vm.max_map_count=262144
      - "echo \"{{ local_hostname }}\" > /etc/machine-name"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: kiosk-storage
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  annotations:
    capifold.dev/cluster: kiosk
    capifold.dev/pool: storage
spec:
  clusterName: kiosk
  replicas: 3
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: kiosk
      cluster.x-k8s.io/deployment-name: kiosk-storage
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 0
        maxUnavailable: 1
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: kiosk
        cluster.x-k8s.io/deployment-name: kiosk-storage
        node-role.kubernetes.io/storage: ""
    spec:
      clusterName: kiosk
      version: v1.34.3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: kiosk-storage-38e5e985
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: kiosk-storage-3df4cf0d
      deletion:
        nodeDrainTimeoutSeconds: 1800
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: kiosk-cilium
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  annotations:
    capifold.dev/cluster: kiosk
    capifold.dev/addon: cilium
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: kiosk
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
    hubble:
      relay:
        enabled: true
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: kiosk-cloud-controller
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  annotations:
    capifold.dev/cluster: kiosk
    capifold.dev/addon: cloudController
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: kiosk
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
      name: fleet-kiosk
    tolerations:
    - operator: Exists
    enabledControllers:
    - cloud-node
    - cloud-node-lifecycle
    - service
    cloudConfig:
      global:
        use-clouds: true
        clouds-file: /etc/openstack/clouds.yaml
        cloud: openstack
        ca-file: /etc/openstack/cacert
      networking:
        internal-network-name: kiosks
    secret:
      name: cloud-controller-config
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
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: kiosk-csi
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  annotations:
    capifold.dev/cluster: kiosk
    capifold.dev/addon: csi
    capifold.dev/storage-classes: csi-cinder-sc-delete csi-cinder-sc-retain
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: kiosk
  repoURL: https://kubernetes.github.io/cloud-provider-openstack
  chartName: openstack-cinder-csi
  version: "2.34.3"
  releaseName: openstack-cinder-csi
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    clusterID: fleet-kiosk
    secret:
      enabled: true
      create: true
      name: cinder-config
      data:
        cloud.conf: |
          [BlockStorage]
        auth.conf: |
          [Global]
          use-clouds=true
          clouds-file=/etc/openstack/clouds.yaml
          cloud=openstack
          ca-file=/etc/openstack/cacert
    csi:
      plugin:
        controllerPlugin:
          nodeSelector:
            node-role.kubernetes.io/control-plane: ""
          tolerations:
          - key: node-role.kubernetes.io/control-plane
            operator: Exists
            effect: NoSchedule
          extraArgs: "- --cloud-config=/etc/config/auth.conf"
        volumes:
        - name: clouds
          hostPath:
            path: /etc/openstack
            type: DirectoryOrCreate
        volumeMounts:
        - name: clouds
          mountPath: /etc/openstack
          readOnly: true
        - name: cloud-config
          mountPath: /etc/config
          readOnly: true
    storageClass:
      enabled: false
      custom: |
        apiVersion: storage.k8s.io/v1
        kind: StorageClass
        metadata:
          name: csi-cinder-sc-delete
        provisioner: cinder.csi.openstack.org
        reclaimPolicy: Delete
        allowVolumeExpansion: true
        volumeBindingMode: WaitForFirstConsumer
        ---
        apiVersion: storage.k8s.io/v1
        kind: StorageClass
        metadata:
          name: csi-cinder-sc-retain
        provisioner: cinder.csi.openstack.org
        reclaimPolicy: Retain
        allowVolumeExpansion: true
        volumeBindingMode: WaitForFirstConsumer
