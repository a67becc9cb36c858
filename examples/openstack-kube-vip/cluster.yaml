# One subnet without Octavia: kube-vip holds the API's address. It also shows most machine and node settings.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: kiosk
  namespace: fleet
spec:
  edition: 2
  version: v1.34.3
  image: ubuntu-2404-kube-{version}
  openstack:
    credentials: {secret: ams-cloud, caCert: true}
    network: kiosks
    subnet: kiosks-v4
  network:
    allow:
      ssh: {port: 22, from: [10.9.0.0/24, 10.9.1.0/24]}
      hubble: {port: 4244}
      node-exporter: {port: 9100}
  api:
    vip: {address: 10.7.0.10, image: "ghcr.io/kube-vip/kube-vip:v1.0.1"}
    port: 8443
    names: [kiosk.example.com]
  tags: {team: retail}
  nodes:
    sshKeyName: ops
    kubeletArgs: {max-pods: 200}
    commands:
      before:
        - sysctl -w vm.max_map_count=262144
        - template: echo "{{ local_hostname }}" > /etc/machine-name
  controlPlane:
    machine: m1.large
    disk: {size: 50Gi, type: ssd}
    renewCertificatesDays: 21
    apiServer:
      args: {audit-log-path: /var/log/audit/kube.log, audit-policy-file: /etc/kubernetes/audit/policy.yaml}
      mounts:
        audit-log: {hostPath: /var/log/audit, readOnly: false, type: DirectoryOrCreate}
        audit-policy: {hostPath: /etc/kubernetes/audit}
    etcd:
      args: {quota-backend-bytes: 8589934592}
    nodes:
      files:
        /etc/kubernetes/audit/policy.yaml: {secret: audit-policy, key: policy.yaml}
  pools:
    storage:
      machine: m1.xlarge
      replicas: 3
      disks:
        data: {size: 500Gi, type: hdd}
      networks: [storage]
      securityGroups: [ceph-clients]
      labels: {node-role.kubernetes.io/storage: "", example.com/tier: cold}
      taints: ["example.com/storage:NoSchedule"]
      rollout: {maxSurge: 0, maxUnavailable: 1}
      drainTimeout: 30m
      healthCheck: false
  addons:
    cilium: {version: 1.19.6, values: {hubble: {relay: {enabled: true}}}}
    cloudController: {version: 2.34.2}
    csi: {version: 2.34.3}
