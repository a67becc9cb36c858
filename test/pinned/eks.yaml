apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: full, namespace: zzz-eks}
spec:
  profiles: [patched]
  edition: 2
  version: v1.34
  image: {v1.34: ami-0aaaaaaaaaaaaaaaa, "1.33": ami-0bbbbbbbbbbbbbbbb}
  eks:
    region: us-east-1
    credentials: {identity: eks, kind: static}
    account: "111111111111"
    imageOwner: "222222222222"
    secondaryCIDRs: [10.31.0.0/20]
    clusterName: Full_1
    role: control
    irsa: true
    kmsKey: arn:aws:kms:us-east-1:111111111111:key/7d3c1a52-5b1e-4f0a-9c44-2e8f6b0d9a17
    logs: [scheduler, api, controllerManager]
    support: standard
    access:
      operators: {principal: "arn:aws:iam::111111111111:role/operators", policy: AmazonEKSClusterAdminPolicy}
      team:
        principal: arn:aws:iam::111111111111:user/team
        policy: [AmazonEKSViewPolicy, AmazonEKSEditPolicy]
        namespaces: [web, api-*]
        groups: [viewers, editors]
      robot: {principal: "arn:aws:iam::111111111111:role/robot", username: ci}
      dropped: false
    addons:
      coredns: {version: {v1.34: v1.12.3-eksbuild.1}, values: {replicaCount: 3, corefile: "{{ kept }}"}}
      aws-ebs-csi-driver: {version: 1.52.1-eksbuild.1, role: "arn:aws:iam::111111111111:role/ebs"}
      dropped: false
  network: {nodes: 10.30.0.0/16, pods: 172.16.0.0/14, services: 172.24.0.0/16, mtu: 1300, cni: cilium, kubeProxy: false}
  zones:
    us-east-1a: {}
    us-east-1b: {subnets: {private: 10.31.0.0/22, public: 10.31.4.0/24}}
    us-east-1c: {retired: true}
    us-east-1-nyc-2a: {slot: 3, public: true}
  api:
    allowedCIDRs: [198.51.100.0/24, 192.0.2.0/24]
    oidc:
      issuer: https://login.example.com/realm
      clientID: kubernetes
      usernameClaim: email
      usernamePrefix: "oidc:"
      groupsClaim: groups
      groupsPrefix: "team:"
  bastion: {machine: t3.small, image: ami-0cccccccccccccccc, allowedCIDRs: [192.0.2.0/24], sshKeyName: gate, enabled: true}
  tags: {team: a}
  nodes:
    files:
      /etc/motd: {content: "Welcome\n", mode: "640", owner: "root:adm", append: true}
      /etc/no-end: {content: "héllo {{ kept }}"}
      /etc/token: {secret: node-secrets, key: token, encoding: base64}
      /etc/never: false
    commands: {before: ["echo '{{ kept }}'", "echo é", "cat <<END\n--//\nEND"]}
    kubeletArgs: {max-pods: 90, root-dir: '/var/"é"\k'}
    registryMirrors: {docker.io: ["https://mirror.example.com"]}
    proxy: {url: "http://proxy.example.com:3128", bypass: [.example.com]}
    trustedCAs: [&pem "-----BEGIN CERTIFICATE-----\nTUlJQg==\n-----END CERTIFICATE-----\n"]
    sshKeys: ["ssh-ed25519 AAAA first"]
    sshUser: ops
    users:
      audit: {sshKeys: ["ssh-ed25519 BBBB second"], sudo: true, groups: [adm], shell: /bin/sh}
      dropped: false
    ntp: [time.example.com]
  pools:
    managed:
      machine: m6i.xlarge
      version: "1.33"
      zones: [us-east-1a]
      retiredZones: [us-east-1b]
      perZone: {min: 2, max: 4}
      role: workers
      spot: true
      disk: &volume {size: 100Gi, type: gp3, iops: 4000, throughput: 250, encrypted: true, kmsKey: alias/root}
      disks:
        images: {size: 50Gi, device: /dev/sdg, type: gp3, iops: 5000, throughput: 300, encrypted: true, kmsKey: alias/data, mount: /var/lib/containerd, filesystem: xfs}
        logs: 30Gi
      securityGroups: [sg-0123456789abcdef0, monitoring]
      labels: {example.com/team: a}
      taints: ["b:PreferNoSchedule", "a=1:NoSchedule", "c:NoExecute"]
      rollout: {maxUnavailable: 25%}
      healthCheck: false
      nodes:
        files:
          /etc/own: {content: "Group\n", mode: "0600", owner: "root:adm", append: true}
          /etc/group-token: {secret: group-secrets, key: token, encoding: gzip+base64}
          /etc/motd: false
        commands: {before: [date]}
        kubeletArgs: {max-pods: 60}
        registryMirrors: {_default: ["http://cache.example.com:5000"]}
        proxy: {url: "https://inner.example.com:3129", bypass: [inner.example.com]}
        trustedCAs: {own: *pem}
        sshKeys: ["ssh-ed25519 CCCC third"]
        sshUser: admin2
        users:
          own: {sshKeys: ["ssh-ed25519 DDDD fourth"], sudo: true, groups: [adm], shell: /bin/sh}
          audit: false
        ntp: [10.0.0.123]
    mixed:
      type: autoScalingGroup
      machine: c6i.2xlarge
      otherMachines: [c6a.2xlarge, c5.2xlarge]
      spot: true
      onDemand: {base: 1, percent: 20}
      image: node-{version}
      zones: [us-east-1a, us-east-1c]
      replicas: {min: 0, max: 7}
      instanceProfile: workers
      disk: {size: 50Gi, iops: 3000}
      disks: {cold: {size: 125Gi, type: st1}}
      drainTimeout: 10m
      rollout: {maxSurge: 50%, maxUnavailable: 25%}
      labels: {example.com/team: b}
      taints: ["a=1:NoSchedule"]
    local:
      type: machines
      machine: t3.xlarge
      image: {v1.34: ami-0dddddddddddddddd}
      zones: [us-east-1-nyc-2a]
      replicas: {min: 0, max: 2}
      public: true
      disk: {type: standard}
      spot: {maxPrice: "0.25"}
      capacity: {cpu: 4, memory: 16Gi, disk: 100Gi, gpu: 1, gpuType: amd.com/gpu}
      labels: {node-role.kubernetes.io/edge: ""}
      rollout: {after: "2031-02-01T00:00:00Z"}
      healthCheck: {startupTimeout: 20m, unhealthyAfter: 2m, maxUnhealthy: 3, conditions: {KernelDeadlock: 2m}}
      volumeDetachTimeout: 5m
      nodeDeletionTimeout: 1m
      deletionOrder: Oldest
  addons:
    cilium: {version: 1.19.6}
    autoscaler: {version: {v1.34: 1.34.2}}
    dns: {repo: "https://charts.example.com", chart: external-dns, version: 1.15.0, namespace: dns, substitute: true, values: {api: "{api.host}"}}
    facts: {manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: facts}}]}
  objects:
    inventory: {manifest: {apiVersion: v1, kind: ConfigMap, data: {name: "{cluster}"}}, substitute: true}
    plain: {manifest: {apiVersion: v1, kind: ConfigMap}}
  patches:
    - target: {kind: AWSManagedMachinePool, pool: managed, zone: us-east-1a}
      merge: {spec: {rolePath: /nodes/}}
    - target: {kind: HelmChartProxy, name: full-dns}
      json: [{op: add, path: /spec/options/wait, value: true}]
  waive: {autoscaler-skips-pool: The cloud's own scales those.}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: full, namespace: zzz-eks-other-account}
spec:
  version: v1.32.0
  paused: true
  eks: {region: us-east-1, credentials: {identity: other}, account: "111111111112", vpc: vpc-0123456789abcdef0}
  network: {cni: calico}
  zones:
    us-east-1a: {subnets: {private: subnet-0a1}}
    us-east-1b: {subnets: {private: subnet-0b1}}
  api: {internal: true, allowedCIDRs: [10.9.0.0/16]}
  nodes: {sshKeyName: ops}
  poolDefaults: {zones: [us-east-1a]}
  pools:
    plain: {machine: m7g.large, replicas: 2, disk: 40Gi, rollout: {maxUnavailable: 2}, nodes: {sshKeyName: own}}
    gpu: {machine: g5.xlarge, replicas: 1, retired: true}
    neuron: {machine: inf2.xlarge, replicas: 1}
    rocket: {machine: g5.xlarge, replicas: 1, os: bottlerocket}
    old: {machine: g5.xlarge, replicas: 1, os: al2}
    asked: {machine: m6i.large, perZone: 1, launchTemplate: true}
    script:
      type: machines
      machine: g5.xlarge
      replicas: 1
      os: al2
      labels: {a: b}
      taints: ["a:NoSchedule"]
      nodes: {commands: {before: [date], after: [sync]}}
    spot: {type: autoScalingGroup, machine: m6i.large, replicas: 0, os: al2, spot: {maxPrice: "0.5"}}
  addons:
    calico: {version: v3.31.6}
  adopt:
    AWSManagedMachinePool: {full-plain-us-east-1a: older}
    EKSConfigTemplate: {full-script: {name: older, hash: c5f85938}}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: script, namespace: zzz-eks-other-account}
spec:
  edition: 2
  version: v1.34
  image: ami-0aaaaaaaaaaaaaaaa
  eks: {region: eu-west-1}
  zones: [eu-west-1a, eu-west-1b]
  nodes: {commands: {after: [sync]}, proxy: {url: "http://proxy.example.com:3128"}}
  pools:
    general: {machine: m6i.large, zones: [eu-west-1a], replicas: 1, os: al2, public: true}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: groups, namespace: zzz-groups}
spec:
  version: v1.34.3
  image: ami-0123456789abcdef0
  aws: {region: us-east-1}
  network: {mtu: 1300}
  zones: {us-east-1a: {}, us-east-1-nyc-2a: {slot: 0}}
  controlPlane: {machine: m6i.large}
  pools:
    mixed:
      type: autoScalingGroup
      machine: c6i.2xlarge
      otherMachines: [c6a.2xlarge]
      spot: true
      onDemand: {base: 1, percent: 20}
      perZone: {min: 0, max: 3}
      labels: {example.com/team: b}
      taints: ["a=1:NoSchedule"]
    flatcar: {type: autoScalingGroup, machine: m6i.large, zones: [us-east-1-nyc-2a], replicas: 1, nodes: {format: ignition}}
