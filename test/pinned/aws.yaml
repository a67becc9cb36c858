apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: video, namespace: aws}
spec:
  profiles: [nodes, machines, patched]
  image: kube-{version}-*
  aws:
    region: us-east-1
    credentials: {identity: video, kind: static}
    account: "111111111111"
    imageOwner: "222222222222"
    secondaryCIDRs: [10.22.0.0/20, 10.21.0.0/20]
  network:
    nodes: 10.20.0.0/16
    allow:
      ssh: {port: 22, from: [192.0.2.0/24, nodes], to: controlPlane}
      media: {protocol: udp, port: 5000-5010, from: 198.51.100.0/24}
      tunnel: {protocol: esp}
  zones:
    us-east-1a: {}
    us-east-1c: {subnets: {private: 10.21.0.0/22, public: 10.21.4.0/24}}
    us-east-1-nyc-2a: {slot: 3, public: true}
    us-east-1-bos-1a: {slot: 4, retired: true}
    us-east-1-wl1-nyc-wlz-1: {slot: 15}
  api: {allowedCIDRs: [198.51.100.0/24, 192.0.2.0/24]}
  tags: {team: a}
  controlPlane:
    machine: m6i.large
    image: ami-0123456789abcdef0
    disk: &volume {size: 100Gi, type: gp3, iops: 4000, throughput: 250, encrypted: true, kmsKey: alias/root}
    disks: &volumes
      etcd: {size: 20Gi, device: /dev/sdf, type: gp3, iops: 5000, throughput: 300, kmsKey: alias/data}
      logs: 30Gi
      scratch: {size: 125Gi, type: st1, encrypted: false}
    securityGroups: &groups [sg-0123456789abcdef0, monitoring]
    instanceProfile: control
  pools:
    tuned:
      machine: g5.xlarge
      image: gpu-{version}
      zones: [us-east-1a]
      retiredZones: [us-east-1c]
      disk: *volume
      disks: *volumes
      securityGroups: *groups
      instanceProfile: workers
      spot: {maxPrice: "0.25"}
    split: {machine: m6i.xlarge, disk: 50Gi, spot: true}
    idle: {machine: t3.large, zones: [us-east-1a], spot: false, public: false, disk: {encrypted: false}}
    local: {machine: t3.xlarge, zones: [us-east-1-nyc-2a], replicas: {min: 0, max: 2}, public: true}
    edge: {machine: t3.xlarge, zones: [us-east-1-wl1-nyc-wlz-1, us-east-1-bos-1a], perZone: 1}
  waive: {aws-nodes-locked-out: The release rendered this.}
  addons:
    cloudController: {version: 0.0.11}
    csi: {version: 2.64.0}
  patches:
    - target: {kind: AWSMachineTemplate, pool: split, zone: us-east-1c}
      merge: {spec: {template: {spec: {tenancy: dedicated}}}}
    - target: {kind: HelmChartProxy, name: video-dns}
      json: [{op: add, path: /spec/options/wait, value: true}]
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: video, namespace: aws-other-account}
spec:
  profiles: [other-forms]
  image: {v1.34.3: ami-0aaaaaaaaaaaaaaaa}
  aws: {region: us-east-1, credentials: {identity: other}, account: "111111111112", vpc: vpc-0123456789abcdef0}
  network: {cni: none}
  zones:
    us-east-1a: {subnets: {private: subnet-0a1, public: subnet-0a2}}
    us-east-1b: {subnets: {private: subnet-0b1, public: subnet-0b2}}
  api: {internal: true}
  nodes: {sshKeyName: cluster-key}
  controlPlane:
    machine: m6i.large
    image: {v1.34.3: ami-0bbbbbbbbbbbbbbbb}
    zones: [us-east-1a]
    disk: 40Gi
    nodes: {sshKeyName: control-key}
  pools:
    one:
      machine: m6i.large
      image: {v1.34.3: ami-0cccccccccccccccc}
      public: true
      nodes: {sshKeyName: pool-key}
    plain: {machine: m6i.large, zones: [us-east-1b], replicas: 2}
  addons:
    cloudController: {version: 0.0.11}
    csi: {version: 2.64.0}
  adopt:
    AWSCluster: {video: video-network}
    AWSMachineTemplate: {video-plain-us-east-1b: {name: video-md-0, hash: "3454392d"}}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: defaults, namespace: aws}
spec:
  version: v1.34.3
  image: ami-0123456789abcdef0
  aws: {region: eu-west-1}
  zones: [eu-west-1h]
  controlPlane: {machine: m6i.large}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: provisioned, namespace: aws}
spec:
  version: v1.34.3
  image: ami-0123456789abcdef0
  aws: {region: eu-west-1}
  network: {nodes: 10.24.0.0/20}
  zones: [eu-west-1b]
  controlPlane: {machine: m6i.large, disk: {type: io1, iops: 3000}}
  pools:
    general: {machine: m6i.large, replicas: 2, disk: {type: io1, iops: 3000}}
