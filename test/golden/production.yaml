apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: basket
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
    team: shop
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/cni: cilium
    capifold.dev/api-host: basket.k8s.example.com
    example.com/on-call: https://on-call.example.com/shop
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
  controlPlaneEndpoint:
    host: basket.k8s.example.com
    port: 6443
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: basket-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: OpenStackCluster
    name: basket
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: basket
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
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
      name: prod-nodes
  controlPlaneAvailabilityZones:
  - az1
  - az2
  - az3
  apiServerLoadBalancer:
    enabled: true
    allowedCIDRs:
    - "198.51.100.0/24"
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
    - name: ssh-from-bastion
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 22
      portRangeMax: 22
      remoteManagedGroups:
      - controlplane
      - worker
    workerNodesSecurityGroupRules:
    - name: ssh-to-bastion
      direction: ingress
      etherType: IPv4
      protocol: tcp
      portRangeMin: 22
      portRangeMax: 22
      remoteIPPrefix: "198.51.100.0/24"
  bastion:
    enabled: true
    spec:
      flavor: m1.small
      image:
        filter:
          name: ubuntu-2404
      sshKeyName: operations
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-nodes
        securityGroups:
        - filter:
            name: k8s-cluster-fleet-basket-secgroup-worker
  router:
    filter:
      name: prod-gateway
  apiServerFloatingIP: "203.0.113.10"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: basket-control-plane-77dfc700
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: control-plane
spec:
  template:
    spec:
      flavor: m1.large
      image:
        filter:
          name: ubuntu-2404-kube-v1.35.0
      sshKeyName: operations
      additionalBlockDevices:
      - name: etcd
        sizeGiB: 20
        storage:
          type: Volume
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-nodes
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: basket-general-az1-e896838f
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: general
    capifold.dev/zone: az1
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.35.0
      sshKeyName: operations
      rootVolume:
        sizeGiB: 100
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-nodes
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: basket-general-az2-e896838f
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: general
    capifold.dev/zone: az2
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.35.0
      sshKeyName: operations
      rootVolume:
        sizeGiB: 100
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-nodes
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: basket-general-az3-e896838f
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: general
    capifold.dev/zone: az3
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.35.0
      sshKeyName: operations
      rootVolume:
        sizeGiB: 100
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-nodes
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: basket-training-az1-98d5a207
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: training
    capifold.dev/zone: az1
spec:
  template:
    spec:
      flavor: g1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.35.0
      sshKeyName: operations
      rootVolume:
        sizeGiB: 100
      additionalBlockDevices:
      - name: images
        sizeGiB: 500
        storage:
          type: Volume
      ports:
      - network:
          filter:
            name: prod
        fixedIPs:
        - subnet:
            filter:
              name: prod-nodes
      - network:
          filter:
            name: rdma
        vnicType: direct
        disablePortSecurity: true
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: basket-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: control-plane
    controlplane.cluster.x-k8s.io/skip-kube-proxy: "true"
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  replicas: 3
  version: v1.35.0
  rollout:
    before:
      certificatesExpiryDays: 30
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: basket-control-plane-77dfc700
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - name: admission-control-config-file
          value: /etc/kubernetes/api-server/admission.yaml
        - name: audit-log-maxage
          value: "30"
        - name: audit-log-maxbackup
          value: "10"
        - name: audit-log-maxsize
          value: "100"
        - name: audit-log-path
          value: /var/log/kubernetes/audit/audit.log
        - name: audit-policy-file
          value: /etc/kubernetes/api-server/audit-policy.yaml
        - name: encryption-provider-config
          value: /etc/kubernetes/api-server/encryption.yaml
        - name: oidc-client-id
          value: kubernetes
        - name: oidc-groups-claim
          value: groups
        - name: oidc-groups-prefix
          value: "oidc:"
        - name: oidc-issuer-url
          value: https://login.example.com
        extraVolumes:
        - name: api-config
          hostPath: /etc/kubernetes/api-server
          mountPath: /etc/kubernetes/api-server
          readOnly: true
          pathType: Directory
        - name: api-audit-log
          hostPath: /var/log/kubernetes/audit
          mountPath: /var/log/kubernetes/audit
          readOnly: false
          pathType: DirectoryOrCreate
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
      skipPhases:
      - addon/kube-proxy
    joinConfiguration:
      nodeRegistration:
        name: "{{ local_hostname }}"
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
        - name: provider-id
          value: "openstack:///'{{ instance_id }}'"
    files:
    - path: /etc/capifold/mount-disk
      content: |
        #!/bin/sh
        # mount-disk DISK PATH FILESYSTEM: formats the disk if it is empty, and mounts it for good.
        set -eu
        disk=$1 path=$2 filesystem=$3
        work=$(mktemp -d)
        fail() { echo "mount-disk: $disk $1" >&2; exit 1; }

        # Nova lists each disk under its tag, with a volume's id or a local disk's address.
        metadata() {
          if drive=$(blkid -L config-2 || blkid -L CONFIG-2); then
            mount -o ro "$drive" "$work" && cat "$work/openstack/latest/meta_data.json"
            umount "$work"
          else
            curl -fsS --noproxy '*' --max-time 10 http://169.254.169.254/openstack/latest/meta_data.json
          fi
        }
        field() { echo "$entry" | sed -n "s/.*\"$1\":\"\([^\"]*\)\".*/\1/p"; }
        find_disk() {
          entry=$(metadata | tr -d ' \n' | tr '{}' '\n\n' | grep -F '"type":"disk"' | grep -F "\"tags\":[\"$disk\"]") || return
          # virtio keeps 20 characters of a serial number.
          serial=$(field serial | cut -c-20)
          if [ -n "$serial" ]; then
            set -- /dev/disk/by-id/*"$serial"*
          else
            set -- /dev/disk/by-path/*"$(field bus)-$(field address)"
          fi
          echo "$1"
        }

        for _ in $(seq 60); do
          device=$(find_disk) || :
          if [ -b "$device" ]; then break; fi
          sleep 2
        done
        [ -b "$device" ] || fail 'was not found'
        device=$(readlink -f "$device")
        mounted_at() { findmnt --noheadings --output TARGET --source "$device" || :; }
        # cloud-init mounts a machine's first local disk at /mnt, which may be this disk or this path.
        theirs='[[:space:]]/mnt[[:space:]].*comment=cloudconfig'
        case $(mounted_at):$path/ in
          /mnt:* | *:/mnt/*)
            if grep -q "$theirs" /etc/fstab; then
              if mountpoint -q /mnt; then umount /mnt; fi
              sed -i "\,$theirs,d" /etc/fstab
            fi
            ;;
        esac
        case $(mounted_at) in
          '') ;;
          "$path") exit 0 ;;
          *) fail 'is in use' ;;
        esac

        content=
        signatures=$(wipefs --noheadings --output TYPE "$device")
        if [ -n "$signatures" ]; then
          mount "$device" "$work" || fail 'holds data, but no file system'
          content=$(find "$work" -mindepth 1 ! -path "$work/lost+found" -print -quit)
          umount "$work"
        fi

        mkdir -p "$path"
        case $path/ in
          /var/lib/etcd/) chmod 700 "$path" ;;
          /var/lib/containerd/*) systemctl stop containerd ;;
        esac
        if [ -z "$content" ]; then
          wipefs --all --quiet "$device"
          "mkfs.$filesystem" -q "$device"
          mount "$device" "$work"
          # kubeadm wants etcd's directory empty.
          rm -rf "$work/lost+found"
          cp -a "$path/." "$work"
          umount "$work"
        fi
        mount "$device" "$path"
        uuid=$(blkid -p -s UUID -o value "$device")
        echo "UUID=$uuid $path auto defaults 0 2" >>/etc/fstab
        rmdir "$work"
        systemctl daemon-reload
        case $path/ in /var/lib/containerd/*) systemctl start containerd ;; esac
    - path: /etc/kubernetes/api-server/admission.yaml
      permissions: "0600"
      content: |
        apiVersion: apiserver.config.k8s.io/v1
        kind: AdmissionConfiguration
        plugins:
        - name: PodSecurity
          configuration:
            apiVersion: pod-security.admission.config.k8s.io/v1
            kind: PodSecurityConfiguration
            defaults:
              enforce: baseline
              enforce-version: latest
              audit: privileged
              audit-version: latest
              warn: restricted
              warn-version: latest
            exemptions:
              namespaces:
              - kube-system
    - path: /etc/kubernetes/api-server/audit-policy.yaml
      permissions: "0600"
      content: |
        apiVersion: audit.k8s.io/v1
        kind: Policy
        omitStages:
        - RequestReceived
        rules:
        - level: None
          nonResourceURLs:
          - "/healthz*"
          - "/livez*"
          - "/readyz*"
        - level: RequestResponse
          resources:
          - group: rbac.authorization.k8s.io
        - level: Metadata
    - path: /etc/kubernetes/api-server/encryption.yaml
      permissions: "0600"
      contentFrom:
        secret:
          name: basket-encryption
          key: config.yaml
    preKubeadmCommands:
    - "sh /etc/capifold/mount-disk etcd /var/lib/etcd ext4 || exit 1"
    ntp:
      enabled: true
      servers:
      - time.example.com
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: basket-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: control-plane
spec:
  clusterName: basket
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
  name: basket-general-e24aa381
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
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
      ntp:
        enabled: true
        servers:
        - time.example.com
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: basket-general-az1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: general
    capifold.dev/zone: az1
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: basket
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: basket
      cluster.x-k8s.io/deployment-name: basket-general-az1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: basket
        cluster.x-k8s.io/deployment-name: basket-general-az1
        capifold.dev/pool: general
    spec:
      clusterName: basket
      version: v1.35.0
      failureDomain: az1
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: basket-general-e24aa381
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: basket-general-az1-e896838f
      deletion:
        nodeDrainTimeoutSeconds: 900
        nodeVolumeDetachTimeoutSeconds: 300
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: basket-general-az2
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: general
    capifold.dev/zone: az2
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: basket
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: basket
      cluster.x-k8s.io/deployment-name: basket-general-az2
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: basket
        cluster.x-k8s.io/deployment-name: basket-general-az2
        capifold.dev/pool: general
    spec:
      clusterName: basket
      version: v1.35.0
      failureDomain: az2
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: basket-general-e24aa381
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: basket-general-az2-e896838f
      deletion:
        nodeDrainTimeoutSeconds: 900
        nodeVolumeDetachTimeoutSeconds: 300
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: basket-general-az3
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: general
    capifold.dev/zone: az3
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: basket
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: basket
      cluster.x-k8s.io/deployment-name: basket-general-az3
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: basket
        cluster.x-k8s.io/deployment-name: basket-general-az3
        capifold.dev/pool: general
    spec:
      clusterName: basket
      version: v1.35.0
      failureDomain: az3
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: basket-general-e24aa381
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: basket-general-az3-e896838f
      deletion:
        nodeDrainTimeoutSeconds: 900
        nodeVolumeDetachTimeoutSeconds: 300
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: basket-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: general
spec:
  clusterName: basket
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
  name: basket-training-f59f00f6
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: training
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
      - path: /etc/capifold/mount-disk
        content: |
          #!/bin/sh
          # mount-disk DISK PATH FILESYSTEM: formats the disk if it is empty, and mounts it for good.
          set -eu
          disk=$1 path=$2 filesystem=$3
          work=$(mktemp -d)
          fail() { echo "mount-disk: $disk $1" >&2; exit 1; }

          # Nova lists each disk under its tag, with a volume's id or a local disk's address.
          metadata() {
            if drive=$(blkid -L config-2 || blkid -L CONFIG-2); then
              mount -o ro "$drive" "$work" && cat "$work/openstack/latest/meta_data.json"
              umount "$work"
            else
              curl -fsS --noproxy '*' --max-time 10 http://169.254.169.254/openstack/latest/meta_data.json
            fi
          }
          field() { echo "$entry" | sed -n "s/.*\"$1\":\"\([^\"]*\)\".*/\1/p"; }
          find_disk() {
            entry=$(metadata | tr -d ' \n' | tr '{}' '\n\n' | grep -F '"type":"disk"' | grep -F "\"tags\":[\"$disk\"]") || return
            # virtio keeps 20 characters of a serial number.
            serial=$(field serial | cut -c-20)
            if [ -n "$serial" ]; then
              set -- /dev/disk/by-id/*"$serial"*
            else
              set -- /dev/disk/by-path/*"$(field bus)-$(field address)"
            fi
            echo "$1"
          }

          for _ in $(seq 60); do
            device=$(find_disk) || :
            if [ -b "$device" ]; then break; fi
            sleep 2
          done
          [ -b "$device" ] || fail 'was not found'
          device=$(readlink -f "$device")
          mounted_at() { findmnt --noheadings --output TARGET --source "$device" || :; }
          # cloud-init mounts a machine's first local disk at /mnt, which may be this disk or this path.
          theirs='[[:space:]]/mnt[[:space:]].*comment=cloudconfig'
          case $(mounted_at):$path/ in
            /mnt:* | *:/mnt/*)
              if grep -q "$theirs" /etc/fstab; then
                if mountpoint -q /mnt; then umount /mnt; fi
                sed -i "\,$theirs,d" /etc/fstab
              fi
              ;;
          esac
          case $(mounted_at) in
            '') ;;
            "$path") exit 0 ;;
            *) fail 'is in use' ;;
          esac

          content=
          signatures=$(wipefs --noheadings --output TYPE "$device")
          if [ -n "$signatures" ]; then
            mount "$device" "$work" || fail 'holds data, but no file system'
            content=$(find "$work" -mindepth 1 ! -path "$work/lost+found" -print -quit)
            umount "$work"
          fi

          mkdir -p "$path"
          case $path/ in
            /var/lib/etcd/) chmod 700 "$path" ;;
            /var/lib/containerd/*) systemctl stop containerd ;;
          esac
          if [ -z "$content" ]; then
            wipefs --all --quiet "$device"
            "mkfs.$filesystem" -q "$device"
            mount "$device" "$work"
            # kubeadm wants etcd's directory empty.
            rm -rf "$work/lost+found"
            cp -a "$path/." "$work"
            umount "$work"
          fi
          mount "$device" "$path"
          uuid=$(blkid -p -s UUID -o value "$device")
          echo "UUID=$uuid $path auto defaults 0 2" >>/etc/fstab
          rmdir "$work"
          systemctl daemon-reload
          case $path/ in /var/lib/containerd/*) systemctl start containerd ;; esac
      preKubeadmCommands:
      - "sh /etc/capifold/mount-disk images /var/lib/containerd ext4 || exit 1"
      ntp:
        enabled: true
        servers:
        - time.example.com
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: basket-training-az1
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: training
    capifold.dev/zone: az1
spec:
  clusterName: basket
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: basket
      cluster.x-k8s.io/deployment-name: basket-training-az1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: basket
        cluster.x-k8s.io/deployment-name: basket-training-az1
        capifold.dev/pool: training
    spec:
      clusterName: basket
      version: v1.35.0
      failureDomain: az1
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: basket-training-f59f00f6
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: basket-training-az1-98d5a207
      deletion:
        nodeDrainTimeoutSeconds: 3600
        nodeVolumeDetachTimeoutSeconds: 300
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: basket-training
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/pool: training
spec:
  clusterName: basket
  selector:
    matchLabels:
      capifold.dev/pool: training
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
kind: ConfigMap
metadata:
  name: basket-access
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/addon: access
data:
  manifests.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: owners
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: cluster-admin
    subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: Group
      name: oidc:shop
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: basket-access
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/addon: access
spec:
  strategy: Reconcile
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: basket
  resources:
  - kind: ConfigMap
    name: basket-access
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: basket-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/addon: autoscaler
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: basket-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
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
  name: basket-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/addon: autoscaler
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: basket-autoscaler
subjects:
- kind: ServiceAccount
  name: basket-autoscaler
  namespace: fleet
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: basket-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/addon: autoscaler
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: cluster-autoscaler
      cluster.x-k8s.io/cluster-name: basket
  template:
    metadata:
      labels:
        app.kubernetes.io/name: cluster-autoscaler
        cluster.x-k8s.io/cluster-name: basket
    spec:
      serviceAccountName: basket-autoscaler
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: cluster-autoscaler
        image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.35.1
        command:
        - /cluster-autoscaler
        args:
        - "--cloud-provider=clusterapi"
        - "--kubeconfig=/etc/workload/value"
        - "--clusterapi-cloud-config-authoritative"
        - "--node-group-auto-discovery=clusterapi:clusterName=basket,namespace=fleet"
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
          secretName: basket-kubeconfig
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: basket-cilium
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/addon: cilium
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: basket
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
    kubeProxyReplacement: true
    k8sServiceHost: basket.k8s.example.com
    k8sServicePort: "6443"
    operator:
      tolerations:
      - key: node-role.kubernetes.io/control-plane
        operator: Exists
        effect: NoSchedule
      - key: node.cloudprovider.kubernetes.io/uninitialized
        operator: Exists
      - key: node.kubernetes.io/not-ready
        operator: Exists
      - key: node.cilium.io/agent-not-ready
        operator: Exists
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: basket-cloud-controller
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/addon: cloudController
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: basket
  repoURL: https://kubernetes.github.io/cloud-provider-openstack
  chartName: openstack-cloud-controller-manager
  version: "2.36.0"
  releaseName: openstack-cloud-controller-manager
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    cluster:
      name: fleet-basket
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
  name: basket-cloud-controller
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/addon: cloudController
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  strategy: Reconcile
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: basket
  resources:
  - kind: Secret
    name: ams-workload-login
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: basket-csi
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/addon: csi
    capifold.dev/storage-class-hashes: fast=1b0c6379 kept=e49a2684 standard=6cde7cd6
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: basket
  repoURL: https://kubernetes.github.io/cloud-provider-openstack
  chartName: openstack-cinder-csi
  version: "2.36.0"
  releaseName: openstack-cinder-csi
  namespace: kube-system
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    clusterID: fleet-basket
    secret:
      enabled: true
      name: cloud-config
    csi:
      plugin:
        controllerPlugin:
          nodeSelector:
            node-role.kubernetes.io/control-plane: ""
          tolerations:
          - key: node-role.kubernetes.io/control-plane
            operator: Exists
            effect: NoSchedule
    storageClass:
      enabled: false
      custom: |
        apiVersion: storage.k8s.io/v1
        kind: StorageClass
        metadata:
          name: fast
        provisioner: cinder.csi.openstack.org
        reclaimPolicy: Delete
        allowVolumeExpansion: true
        volumeBindingMode: WaitForFirstConsumer
        parameters:
          type: nvme
        ---
        apiVersion: storage.k8s.io/v1
        kind: StorageClass
        metadata:
          name: kept
        provisioner: cinder.csi.openstack.org
        reclaimPolicy: Retain
        allowVolumeExpansion: true
        volumeBindingMode: WaitForFirstConsumer
        ---
        apiVersion: storage.k8s.io/v1
        kind: StorageClass
        metadata:
          name: standard
          annotations:
            storageclass.kubernetes.io/is-default-class: "true"
        provisioner: cinder.csi.openstack.org
        reclaimPolicy: Delete
        allowVolumeExpansion: true
        volumeBindingMode: WaitForFirstConsumer
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: basket-csi
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/addon: csi
spec:
  strategy: Reconcile
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: basket
  resources:
  - kind: Secret
    name: ams-workload-login
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: basket-dns
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: basket
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/addon: dns
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: basket
  repoURL: https://kubernetes-sigs.github.io/external-dns
  chartName: external-dns
  version: "1.19.0"
  releaseName: dns
  namespace: dns
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    txtOwnerId: fleet-basket
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: basket-encryption
  namespace: fleet
  annotations:
    capifold.dev/cluster: basket
    capifold.dev/object: encryption
spec:
  data:
  - remoteRef:
      key: clusters/basket/encryption
    secretKey: config.yaml
  secretStoreRef:
    kind: ClusterSecretStore
    name: vault
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: catalog
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
    team: discovery
  annotations:
    capifold.dev/cluster: catalog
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
    name: catalog-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: catalog
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: catalog
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  region: eu-west-1
  sshKeyName: operations
  identityRef:
    kind: AWSClusterControllerIdentity
    name: default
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
      cidrBlock: "10.0.0.0/16"
    subnets:
    - id: catalog-subnet-private-eu-west-1a
      availabilityZone: eu-west-1a
      cidrBlock: "10.0.0.0/20"
      isPublic: false
    - id: catalog-subnet-public-eu-west-1a
      availabilityZone: eu-west-1a
      cidrBlock: "10.0.128.0/23"
      isPublic: true
    - id: catalog-subnet-private-eu-west-1b
      availabilityZone: eu-west-1b
      cidrBlock: "10.0.16.0/20"
      isPublic: false
    - id: catalog-subnet-public-eu-west-1b
      availabilityZone: eu-west-1b
      cidrBlock: "10.0.130.0/23"
      isPublic: true
    - id: catalog-subnet-private-eu-west-1c
      availabilityZone: eu-west-1c
      cidrBlock: "10.0.32.0/20"
      isPublic: false
    - id: catalog-subnet-public-eu-west-1c
      availabilityZone: eu-west-1c
      cidrBlock: "10.0.132.0/23"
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
  bastion:
    enabled: true
    allowedCIDRBlocks:
    - "198.51.100.0/24"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: catalog-control-plane-9524df4a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/pool: control-plane
spec:
  template:
    spec:
      instanceType: m6i.large
      iamInstanceProfile: control-plane.cluster-api-provider-aws.sigs.k8s.io
      sshKeyName: operations
      ami:
        id: ami-0123456789abcdef0
      rootVolume:
        size: 80
        type: gp3
        encrypted: true
      nonRootVolumes:
      - deviceName: /dev/sdf
        size: 20
        type: gp3
        encrypted: true
      instanceMetadataOptions:
        httpTokens: required
        httpPutResponseHopLimit: 3
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: catalog-general-eu-west-1a-72985b29
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/pool: general
    capifold.dev/zone: eu-west-1a
spec:
  template:
    spec:
      instanceType: m6i.xlarge
      iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
      sshKeyName: operations
      ami:
        id: ami-0123456789abcdef0
      rootVolume:
        size: 100
        type: gp3
        encrypted: true
      instanceMetadataOptions:
        httpTokens: required
        httpPutResponseHopLimit: 2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: catalog-general-eu-west-1b-72985b29
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/pool: general
    capifold.dev/zone: eu-west-1b
spec:
  template:
    spec:
      instanceType: m6i.xlarge
      iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
      sshKeyName: operations
      ami:
        id: ami-0123456789abcdef0
      rootVolume:
        size: 100
        type: gp3
        encrypted: true
      instanceMetadataOptions:
        httpTokens: required
        httpPutResponseHopLimit: 2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: catalog-general-eu-west-1c-72985b29
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/pool: general
    capifold.dev/zone: eu-west-1c
spec:
  template:
    spec:
      instanceType: m6i.xlarge
      iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
      sshKeyName: operations
      ami:
        id: ami-0123456789abcdef0
      rootVolume:
        size: 100
        type: gp3
        encrypted: true
      instanceMetadataOptions:
        httpTokens: required
        httpPutResponseHopLimit: 2
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: catalog-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/pool: control-plane
    controlplane.cluster.x-k8s.io/skip-kube-proxy: "true"
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  replicas: 3
  version: v1.35.0
  rollout:
    before:
      certificatesExpiryDays: 30
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: catalog-control-plane-9524df4a
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - name: admission-control-config-file
          value: /etc/kubernetes/api-server/admission.yaml
        - name: audit-log-maxage
          value: "30"
        - name: audit-log-maxbackup
          value: "10"
        - name: audit-log-maxsize
          value: "100"
        - name: audit-log-path
          value: /var/log/kubernetes/audit/audit.log
        - name: audit-policy-file
          value: /etc/kubernetes/api-server/audit-policy.yaml
        - name: encryption-provider-config
          value: /etc/kubernetes/api-server/encryption.yaml
        - name: oidc-client-id
          value: kubernetes
        - name: oidc-groups-claim
          value: groups
        - name: oidc-groups-prefix
          value: "oidc:"
        - name: oidc-issuer-url
          value: https://login.example.com
        extraVolumes:
        - name: api-config
          hostPath: /etc/kubernetes/api-server
          mountPath: /etc/kubernetes/api-server
          readOnly: true
          pathType: Directory
        - name: api-audit-log
          hostPath: /var/log/kubernetes/audit
          mountPath: /var/log/kubernetes/audit
          readOnly: false
          pathType: DirectoryOrCreate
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
      skipPhases:
      - addon/kube-proxy
    joinConfiguration:
      nodeRegistration:
        name: "{{ ds.meta_data.local_hostname }}"
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
    files:
    - path: /etc/capifold/mount-disk
      content: |
        #!/bin/sh
        # mount-disk DISK PATH FILESYSTEM: formats the disk if it is empty, and mounts it for good.
        set -eu
        disk=$1 path=$2 filesystem=$3
        work=$(mktemp -d)
        fail() { echo "mount-disk: $disk $1" >&2; exit 1; }

        # On NVMe, EBS has a volume's device name in the vendor's part of its controller's identity.
        name_of() {
          python3 - "$1" <<'END'
        import ctypes, fcntl, struct, sys
        identity = ctypes.create_string_buffer(4096)
        fcntl.ioctl(open(sys.argv[1]), 0xC0484E41, struct.pack('=B23xQ4xII28x', 6, ctypes.addressof(identity), 4096, 1))
        print(identity.raw[3072:3104].decode().strip(' \0').split('/')[-1])
        END
        }
        find_disk() {
          # Xen renames the device, and some images link the name themselves.
          for candidate in "/dev/$disk" "/dev/xvd${disk#sd}"; do
            if [ -b "$candidate" ]; then echo "$candidate"; return; fi
          done
          for candidate in /dev/nvme*n1; do
            if [ -b "$candidate" ] && [ "$(name_of "$candidate")" = "$disk" ]; then echo "$candidate"; return; fi
          done
        }

        for _ in $(seq 60); do
          device=$(find_disk) || :
          if [ -b "$device" ]; then break; fi
          sleep 2
        done
        [ -b "$device" ] || fail 'was not found'
        device=$(readlink -f "$device")
        mounted_at() { findmnt --noheadings --output TARGET --source "$device" || :; }
        # cloud-init mounts a machine's first local disk at /mnt, which may be this disk or this path.
        theirs='[[:space:]]/mnt[[:space:]].*comment=cloudconfig'
        case $(mounted_at):$path/ in
          /mnt:* | *:/mnt/*)
            if grep -q "$theirs" /etc/fstab; then
              if mountpoint -q /mnt; then umount /mnt; fi
              sed -i "\,$theirs,d" /etc/fstab
            fi
            ;;
        esac
        case $(mounted_at) in
          '') ;;
          "$path") exit 0 ;;
          *) fail 'is in use' ;;
        esac

        content=
        signatures=$(wipefs --noheadings --output TYPE "$device")
        if [ -n "$signatures" ]; then
          mount "$device" "$work" || fail 'holds data, but no file system'
          content=$(find "$work" -mindepth 1 ! -path "$work/lost+found" -print -quit)
          umount "$work"
        fi

        mkdir -p "$path"
        case $path/ in
          /var/lib/etcd/) chmod 700 "$path" ;;
          /var/lib/containerd/*) systemctl stop containerd ;;
        esac
        if [ -z "$content" ]; then
          wipefs --all --quiet "$device"
          "mkfs.$filesystem" -q "$device"
          mount "$device" "$work"
          # kubeadm wants etcd's directory empty.
          rm -rf "$work/lost+found"
          cp -a "$path/." "$work"
          umount "$work"
        fi
        mount "$device" "$path"
        uuid=$(blkid -p -s UUID -o value "$device")
        echo "UUID=$uuid $path auto defaults 0 2" >>/etc/fstab
        rmdir "$work"
        systemctl daemon-reload
        case $path/ in /var/lib/containerd/*) systemctl start containerd ;; esac
    - path: /etc/kubernetes/api-server/admission.yaml
      permissions: "0600"
      content: |
        apiVersion: apiserver.config.k8s.io/v1
        kind: AdmissionConfiguration
        plugins:
        - name: PodSecurity
          configuration:
            apiVersion: pod-security.admission.config.k8s.io/v1
            kind: PodSecurityConfiguration
            defaults:
              enforce: baseline
              enforce-version: latest
              audit: privileged
              audit-version: latest
              warn: restricted
              warn-version: latest
            exemptions:
              namespaces:
              - kube-system
    - path: /etc/kubernetes/api-server/audit-policy.yaml
      permissions: "0600"
      content: |
        apiVersion: audit.k8s.io/v1
        kind: Policy
        omitStages:
        - RequestReceived
        rules:
        - level: None
          nonResourceURLs:
          - "/healthz*"
          - "/livez*"
          - "/readyz*"
        - level: RequestResponse
          resources:
          - group: rbac.authorization.k8s.io
        - level: Metadata
    - path: /etc/kubernetes/api-server/encryption.yaml
      permissions: "0600"
      contentFrom:
        secret:
          name: catalog-encryption
          key: config.yaml
    preKubeadmCommands:
    - "sh /etc/capifold/mount-disk sdf /var/lib/etcd ext4 || exit 1"
    ntp:
      enabled: true
      servers:
      - time.example.com
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: catalog-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/pool: control-plane
spec:
  clusterName: catalog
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
  name: catalog-general-63ef10cb
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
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
      ntp:
        enabled: true
        servers:
        - time.example.com
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: catalog-general-eu-west-1a
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/pool: general
    capifold.dev/zone: eu-west-1a
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: catalog
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: catalog
      cluster.x-k8s.io/deployment-name: catalog-general-eu-west-1a
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: catalog
        cluster.x-k8s.io/deployment-name: catalog-general-eu-west-1a
        capifold.dev/pool: general
    spec:
      clusterName: catalog
      version: v1.35.0
      failureDomain: eu-west-1a
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: catalog-general-63ef10cb
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: catalog-general-eu-west-1a-72985b29
      deletion:
        nodeDrainTimeoutSeconds: 900
        nodeVolumeDetachTimeoutSeconds: 300
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: catalog-general-eu-west-1b
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/pool: general
    capifold.dev/zone: eu-west-1b
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: catalog
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: catalog
      cluster.x-k8s.io/deployment-name: catalog-general-eu-west-1b
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: catalog
        cluster.x-k8s.io/deployment-name: catalog-general-eu-west-1b
        capifold.dev/pool: general
    spec:
      clusterName: catalog
      version: v1.35.0
      failureDomain: eu-west-1b
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: catalog-general-63ef10cb
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: catalog-general-eu-west-1b-72985b29
      deletion:
        nodeDrainTimeoutSeconds: 900
        nodeVolumeDetachTimeoutSeconds: 300
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: catalog-general-eu-west-1c
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/pool: general
    capifold.dev/zone: eu-west-1c
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
spec:
  clusterName: catalog
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: catalog
      cluster.x-k8s.io/deployment-name: catalog-general-eu-west-1c
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: catalog
        cluster.x-k8s.io/deployment-name: catalog-general-eu-west-1c
        capifold.dev/pool: general
    spec:
      clusterName: catalog
      version: v1.35.0
      failureDomain: eu-west-1c
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: catalog-general-63ef10cb
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: catalog-general-eu-west-1c-72985b29
      deletion:
        nodeDrainTimeoutSeconds: 900
        nodeVolumeDetachTimeoutSeconds: 300
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: catalog-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/pool: general
spec:
  clusterName: catalog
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
kind: ConfigMap
metadata:
  name: catalog-access
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/addon: access
data:
  manifests.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: owners
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: cluster-admin
    subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: Group
      name: oidc:discovery
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: catalog-access
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/addon: access
spec:
  strategy: Reconcile
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: catalog
  resources:
  - kind: ConfigMap
    name: catalog-access
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: catalog-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/addon: autoscaler
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: catalog-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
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
  name: catalog-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/addon: autoscaler
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: catalog-autoscaler
subjects:
- kind: ServiceAccount
  name: catalog-autoscaler
  namespace: fleet
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: catalog-autoscaler
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/addon: autoscaler
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: cluster-autoscaler
      cluster.x-k8s.io/cluster-name: catalog
  template:
    metadata:
      labels:
        app.kubernetes.io/name: cluster-autoscaler
        cluster.x-k8s.io/cluster-name: catalog
    spec:
      serviceAccountName: catalog-autoscaler
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: cluster-autoscaler
        image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.35.1
        command:
        - /cluster-autoscaler
        args:
        - "--cloud-provider=clusterapi"
        - "--kubeconfig=/etc/workload/value"
        - "--clusterapi-cloud-config-authoritative"
        - "--node-group-auto-discovery=clusterapi:clusterName=catalog,namespace=fleet"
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
          secretName: catalog-kubeconfig
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: catalog-cilium
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/addon: cilium
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: catalog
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
    kubeProxyReplacement: true
    k8sServiceHost: "{{ .Cluster.spec.controlPlaneEndpoint.host }}"
    k8sServicePort: "{{ .Cluster.spec.controlPlaneEndpoint.port }}"
    operator:
      tolerations:
      - key: node-role.kubernetes.io/control-plane
        operator: Exists
        effect: NoSchedule
      - key: node.cloudprovider.kubernetes.io/uninitialized
        operator: Exists
      - key: node.kubernetes.io/not-ready
        operator: Exists
      - key: node.cilium.io/agent-not-ready
        operator: Exists
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: catalog-cloud-controller
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/addon: cloudController
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: catalog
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
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: catalog-csi
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/addon: csi
    capifold.dev/storage-class-hashes: kept=8172cec1 standard=9f43d692
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: catalog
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
      region: eu-west-1
      nodeSelector:
        node-role.kubernetes.io/control-plane: ""
      tolerations:
      - key: node-role.kubernetes.io/control-plane
        operator: Exists
        effect: NoSchedule
    storageClasses:
    - name: kept
      reclaimPolicy: Retain
      allowVolumeExpansion: true
      volumeBindingMode: WaitForFirstConsumer
      parameters:
        encrypted: "true"
        type: gp3
    - name: standard
      annotations:
        storageclass.kubernetes.io/is-default-class: "true"
      reclaimPolicy: Delete
      allowVolumeExpansion: true
      volumeBindingMode: WaitForFirstConsumer
      parameters:
        encrypted: "true"
        type: gp3
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: catalog-dns
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: catalog
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/addon: dns
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSelector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: catalog
  repoURL: https://kubernetes-sigs.github.io/external-dns
  chartName: external-dns
  version: "1.19.0"
  releaseName: dns
  namespace: dns
  options:
    install:
      createNamespace: true
    upgrade:
      resetValues: true
  valuesTemplate: |
    txtOwnerId: fleet-catalog
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: catalog-encryption
  namespace: fleet
  annotations:
    capifold.dev/cluster: catalog
    capifold.dev/object: encryption
spec:
  data:
  - remoteRef:
      key: clusters/catalog/encryption
    secretKey: config.yaml
  secretStoreRef:
    kind: ClusterSecretStore
    name: vault
