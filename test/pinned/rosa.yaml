apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: created, namespace: rosa}
spec:
  profiles: [patched]
  version: v4.20.2
  rosa:
    region: us-west-2
    credentials: {secret: ocm, identity: rosa, kind: static}
    roles: {prefix: abc, version: v4.20.1}
    stackName: Own-Stack
    clusterName: own-name
    domainPrefix: own
    channelGroup: eus
    billingAccount: "111111111111"
    etcdKey: arn:aws:kms:us-west-2:111111111111:key/7d3c1a52-5b1e-4f0a-9c44-2e8f6b0d9a17
    fips: true
  network: {nodes: 10.30.0.0/16, pods: 10.132.0.0/14, services: 172.31.0.0/16}
  zones:
    us-west-2a: {subnets: {private: subnet-0a1}}
    us-west-2b: {subnets: {private: subnet-0b1}}
  tags: {team: a}
  pools:
    workers: {machine: m6i.xlarge, disk: 200Gi, perZone: {min: 1, max: 3}}
    document-scanning:
      machine: g5.xlarge
      version: 4.19.5
      zones: [us-west-2a]
      retiredZones: [us-west-2b]
      replicas: {min: 1, max: 5}
      disk: {size: 300Gi}
      labels: {example.com/work: scanning}
      taints: ["nvidia.com/gpu=present:NoSchedule", "a:NoExecute"]
      securityGroups: [sg-02, sg-01]
      rollout: {maxSurge: 2, maxUnavailable: 10%}
      drainTimeout: 1h30m
      healthCheck: false
    batch: {machine: m6i.large, replicas: 3, drainTimeout: 45s, rollout: {maxUnavailable: 1}}
    idle: {machine: m6i.large, zones: [us-west-2a], perZone: 2, retired: true, rollout: {maxSurge: 3}}
  addons:
    dns: {repo: "https://charts.example.com", chart: external-dns, version: 1.15.0, namespace: edge, values: {a: b}}
  patches:
    - target: {kind: ROSAMachinePool, pool: batch, zone: us-west-2b}
      merge: {spec: {capacityReservationID: cr-1}}
    - target: {kind: HelmChartProxy, name: created-dns}
      json: [{op: add, path: /spec/options/wait, value: true}]
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: 1-existing, namespace: rosa}
spec:
  version: 4.20.2
  rosa:
    region: us-west-2
    vpc: existing
    fips: false
    roles:
      oidcID: 2a3b4c5d
      installer: arn:aws:iam::111111111111:role/installer
      support: arn:aws:iam::111111111111:role/support
      worker: arn:aws:iam::111111111111:role/worker
      operators:
        controlPlaneOperator: arn:aws:iam::111111111111:role/control-plane-operator
        imageRegistry: arn:aws:iam::111111111111:role/image-registry
        ingress: arn:aws:iam::111111111111:role/ingress
        kmsProvider: arn:aws:iam::111111111111:role/kms-provider
        kubeCloudController: arn:aws:iam::111111111111:role/cloud-controller
        network: arn:aws:iam::111111111111:role/network
        nodePoolManagement: arn:aws:iam::111111111111:role/node-pools
        storage: arn:aws:iam::111111111111:role/storage
  network: {nodes: 10.31.0.0/16}
  zones:
    us-west-2a: {subnets: {private: subnet-0a1, public: subnet-0a2}}
  pools:
    workers: {machine: m6i.xlarge, replicas: 2}
    more: {machine: m6i.xlarge, perZone: 1}
  adopt:
    MachinePool: {1-existing-more-us-west-2a: more}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: private, namespace: rosa}
spec:
  version: 4.20.2
  rosa:
    region: us-west-2
    credentials: {identity: rosa, kind: static}
    roles: {prefix: prv, version: 4.20.2, oidcID: 9z8y}
    vpc: existing
  network: {nodes: 10.32.0.0/16}
  zones:
    us-west-2a: {subnets: {private: subnet-0a1}}
  api: {internal: true}
  pools:
    workers: {machine: m6i.xlarge, replicas: 2}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: by-reference, namespace: rosa}
spec:
  version: 4.20.2
  rosa: {region: us-west-2, credentials: {identity: rosa}, roles: {prefix: ref, version: 4.20.2}, networkRef: shared}
  network: {nodes: 10.33.0.0/16}
  zones: [us-west-2a, us-west-2b]
  pools:
    workers: {machine: m6i.xlarge, perZone: 1}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: defaults, namespace: 1-rosa}
spec:
  version: 4.20.2
  rosa: {region: us-west-2, credentials: {identity: rosa}, roles: {prefix: def, version: 4.20.2}}
  zones: [us-west-2a]
  pools:
    workers: {machine: m6i.xlarge, replicas: 2}
