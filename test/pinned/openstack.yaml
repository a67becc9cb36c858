apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: zones, namespace: openstack, labels: {env: prod}, annotations: {example.com/note: not copied}}
spec:
  profiles: [nodes, machines, patched]
  image: ubuntu-{version}
  openstack:
    credentials: {secret: cloud, cloud: ams, caCert: true}
    network: prod
    subnet: prod-az1
    externalNetwork: 7D3C1A52-5b1e-4f0a-9c44-2e8f6b0d9a17
    loadBalancer: amphora
  zones:
    az1: {subnet: prod-az1, cidr: 10.1.0.0/24}
    az2: {subnet: prod-az2, cidr: 10.2.0.0/24}
    AZ_3: {network: annex, subnet: annex-az3, cidr: 10.3.0.0/24}
    az4: {subnet: prod-az4, cidr: 10.4.0.0/24, retired: true}
  network:
    allow:
      ssh: {port: 22, from: [192.0.2.0/24, nodes], to: controlPlane}
      media: {protocol: udp, port: 5000-5010, from: 198.51.100.0/24, to: workers}
      tunnel: {protocol: esp}
  api:
    port: 8443
    allowedCIDRs: [198.51.100.0/24]
    healthMonitor: {enabled: false, image: "registry.example.com/osc:1", delay: 20, timeout: 8, retries: 4, retriesDown: 2}
  tags: {team: a, bare: ""}
  controlPlane:
    machine: 11111111-2222-4333-8444-555555555555
    image: control-{version}
    zones: [az1, az2]
    disk: &volume {size: 50Gi, type: ssd, zone: machine}
    disks: &volumes {etcd: {size: 10Gi, type: nvme, zone: cinder-a}, logs: 20Gi}
    networks: &networks [storage, {network: backup, subnet: backup-a}]
    securityGroups: &groups [monitoring, 22222222-2222-4333-8444-555555555555]
    serverGroup: control
    configDrive: true
  pools:
    tuned:
      machine: m1.xlarge
      image: tuned-{version}
      zones: [az1]
      retiredZones: [az2]
      disk: *volume
      disks: *volumes
      networks: *networks
      securityGroups: *groups
      serverGroup: workers
      configDrive: true
    split: {machine: m1.large, disk: 1Ti}
    idle: {machine: m1.small, zones: [az1], configDrive: false}
  addons:
    cloudController: {version: 2.36.0}
    csi: {version: 2.36.0}
  patches:
    - target: {kind: OpenStackMachineTemplate, pool: split, zone: az2}
      merge: {spec: {template: {spec: {trunk: true}}}}
    - target: {kind: HelmChartProxy, name: zones-dns}
      json: [{op: add, path: /spec/options/wait, value: true}]
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: created-with-a-name-that-is-much-too-long-for-its-objects, namespace: openstack}
spec:
  profiles: [other-forms]
  image: {v1.34.3: by-version}
  openstack: {credentials: {identity: shared}, externalNetwork: public, apiVersion: v1beta2}
  network: {nodes: 10.6.0.0/24, dns: [10.0.0.53, 10.0.0.54], mtu: 1400, cni: calico}
  api:
    vip: {address: 10.6.0.100, image: "ghcr.io/kube-vip/kube-vip:v1.0.1", interface: eth1}
  nodes: {sshKeyName: cluster-key}
  controlPlane:
    machine: m1.large
    image: {1.34.3: control-by-version}
    disk: 40Gi
    nodes: {sshKeyName: control-key}
  pools:
    one:
      machine: 33333333-2222-4333-8444-555555555555
      image: {v1.34.3: 44444444-2222-4333-8444-555555555555}
      nodes: {sshKeyName: pool-key}
    plain: {machine: m1.small, replicas: 2}
  addons:
    cloudController: {version: 2.36.0, resourceSet: controller-config}
    csi: {version: 2.36.0, resourceSet: cinder-config}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: routed, namespace: openstack}
spec:
  version: v1.34.3
  image: ubuntu
  openstack:
    {credentials: {secret: cloud}, network: segments, subnet: segment-a, routed: true, externalNetwork: false, apiVersion: v1beta2}
  zones: {a: {cidr: 10.7.0.0/24}, b: {subnet: segment-b}}
  network: {cni: none}
  api: {internal: true, port: 7443, healthMonitor: {enabled: true, image: "registry.example.com/osc:1"}}
  controlPlane: {machine: m1.large}
  pools:
    general: {machine: m1.large, perZone: 1}
  addons:
    cloudController: {version: 2.36.0}
  adopt:
    KubeadmControlPlane: {routed-control-plane: routed-cp}
    MachineDeployment: {routed-general-a: routed-md-0}
    MachineHealthCheck: {routed-general-a: routed-check-0}
    KubeadmConfigTemplate:
      routed-general-a: {name: routed-workers, hash: "3ec2aedc"}
      routed-general-b: {name: routed-workers, hash: "3ec2aedc"}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: endpoint}
spec:
  version: v1.34.3
  image: ubuntu
  openstack: {credentials: {secret: cloud}, network: prod, subnet: prod-a}
  api: {endpoint: {host: api.example.com, port: 443}}
  nodes: {sshKeys: ["ssh-ed25519 AAAA"], proxy: {url: "http://proxy.example.com"}}
  controlPlane: {machine: m1.large}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: endpoint-as-text, namespace: openstack}
spec:
  version: v1.34.3
  image: ubuntu
  openstack: {credentials: {secret: cloud}, network: prod, subnet: prod-a}
  api: {endpoint: "api.example.com:6443"}
  controlPlane: {machine: m1.large}
