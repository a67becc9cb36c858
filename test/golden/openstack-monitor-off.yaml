apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: lab
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: lab
  annotations:
    capifold.dev/cluster: lab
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
    name: lab-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: OpenStackCluster
    name: lab
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: lab
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: lab
  annotations:
    capifold.dev/cluster: lab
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
  - cidr: "10.6.0.0/24"
  controlPlaneAvailabilityZones:
  - nova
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
  name: lab-control-plane-c63f62e8
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: lab
  annotations:
    capifold.dev/cluster: lab
    capifold.dev/pool: control-plane
spec:
  template:
    spec:
      flavor: m1.large
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: lab-general-nova-11b85c93
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: lab
  annotations:
    capifold.dev/cluster: lab
    capifold.dev/pool: general
    capifold.dev/zone: nova
spec:
  template:
    spec:
      flavor: m1.xlarge
      image:
        filter:
          name: ubuntu-2404-kube-v1.34.3
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: lab-health-monitor
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: lab
  annotations:
    capifold.dev/cluster: lab
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  schedule: "*/15 * * * *"
  concurrencyPolicy: Forbid
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      activeDeadlineSeconds: 840
      backoffLimit: 0
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            seccompProfile:
              type: RuntimeDefault
          containers:
          - name: health-monitor
            image: registry.example.com/openstack-client:2026.1
            command:
            - sh
            - "-c"
            - |
              if [ -s "$CA_FILE" ]; then export OS_CACERT="$CA_FILE"; fi
              monitor() { timeout 120 openstack loadbalancer healthmonitor "$@"; }
              while :; do
                state=$(monitor show "$MONITOR" -f value -c admin_state_up -c provisioning_status)
                case $state in
                  False?ACTIVE) echo "$MONITOR is off"; exit 0 ;;
                  *?ACTIVE | *?ERROR) monitor set --disable "$MONITOR" ;;
                esac
                sleep "$PAUSE"
              done
            env:
            - name: MONITOR
              value: k8s-clusterapi-cluster-fleet-lab-kubeapi-6443
            - name: OS_CLIENT_CONFIG_FILE
              value: /etc/openstack/clouds.yaml
            - name: OS_CLOUD
              value: openstack
            - name: CA_FILE
              value: /etc/openstack/cacert
            - name: PAUSE
              value: "10"
            resources:
              requests:
                cpu: "50m"
                memory: "128Mi"
            securityContext:
              allowPrivilegeEscalation: false
              readOnlyRootFilesystem: true
              capabilities:
                drop:
                - ALL
            volumeMounts:
            - name: credentials
              mountPath: /etc/openstack
              readOnly: true
          volumes:
          - name: credentials
            secret:
              secretName: ams-cloud
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: lab-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: lab
  annotations:
    capifold.dev/cluster: lab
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
        name: lab-control-plane-c63f62e8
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
  name: lab-control-plane
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: lab
  annotations:
    capifold.dev/cluster: lab
    capifold.dev/pool: control-plane
spec:
  clusterName: lab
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
  name: lab-general-3ec2aedc
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: lab
  annotations:
    capifold.dev/cluster: lab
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
  name: lab-general-nova
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: lab
  annotations:
    capifold.dev/cluster: lab
    capifold.dev/pool: general
    capifold.dev/zone: nova
spec:
  clusterName: lab
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: lab
      cluster.x-k8s.io/deployment-name: lab-general-nova
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: lab
        cluster.x-k8s.io/deployment-name: lab-general-nova
        capifold.dev/pool: general
    spec:
      clusterName: lab
      version: v1.34.3
      failureDomain: nova
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: lab-general-3ec2aedc
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: OpenStackMachineTemplate
        name: lab-general-nova-11b85c93
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: lab-general
  namespace: fleet
  labels:
    cluster.x-k8s.io/cluster-name: lab
  annotations:
    capifold.dev/cluster: lab
    capifold.dev/pool: general
spec:
  clusterName: lab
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
