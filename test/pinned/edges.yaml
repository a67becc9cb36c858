# Built-in values that the other intents override, names at their limits, and the rarer branches.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: monitored-with-a-name-too-long-for-its-cron-job, namespace: edges}
spec:
  version: v1.34.3
  image: ubuntu
  openstack: {credentials: {secret: cloud}, externalNetwork: public}
  network: {nodes: 10.6.0.0/24, cni: calico}
  api: {healthMonitor: {enabled: false, image: "registry.example.com/osc:1"}}
  controlPlane: {machine: m1.large}
  addons:
    calico: {version: v3.31.6}
    csi: {version: 2.36.0}
    autoscaler: {version: v1.34.2}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: narrowed, namespace: edges}
spec:
  version: v1.34.3
  image: ami-0123456789abcdef0
  aws: {region: us-east-1, vpc: vpc-0123456789abcdef0}
  zones:
    us-east-1a: {subnets: {private: subnet-0a1, public: subnet-0a2}}
    us-east-1b: {subnets: {private: subnet-0b1}}
  controlPlane: {machine: m6i.large, zones: [us-east-1a]}
  pools:
    all: {machine: m6i.large, zones: [us-east-1a], replicas: 1, public: true, securityGroups: [sg-01], spot: true}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: a-rosa-cluster-whose-name-is-longer-than-red-hat-would-take-it, namespace: edges}
spec:
  version: 4.20.2
  rosa: {region: us-west-2, credentials: {identity: rosa}, roles: {prefix: lng, version: 4.20.2}}
  zones: [us-west-2a]
  pools:
    workers: {machine: m6i.xlarge, replicas: 2}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: paths, namespace: edges}
spec:
  version: v1.34.3
  image: ubuntu
  vsphere:
    server: vcenter.example.com
    datacenter: east
    computeCluster: /east/host/floor/cc1
    resourcePool: /east/host/floor/cc1/Resources/k8s
    network: nodes
  api: {endpoint: api.example.com}
  controlPlane: {machine: {cpu: 2, memory: 4Gi}}
