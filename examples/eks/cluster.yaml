# EKS with each type of pool: managed groups, spot instances in Auto Scaling groups, and single machines at the edge.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: shop
  namespace: fleet
spec:
  edition: 2
  version: v1.34
  eks:
    region: us-east-1
    logs: [api, audit]
    access:
      operators:
        principal: arn:aws:iam::123456789012:role/operators
        policy: AmazonEKSClusterAdminPolicy
    addons:
      vpc-cni: {version: v1.20.4-eksbuild.1}
      coredns: {version: v1.12.3-eksbuild.1}
  network:
    nodes: 10.22.0.0/16
  zones:
    us-east-1a: {}
    us-east-1b: {}
    us-east-1-nyc-2a: {slot: 0}
    us-east-1-wl1-nyc-wlz-1: {slot: 1}
  pools:
    general:
      machine: m6i.xlarge
      perZone: {min: 2, max: 4}
    batch:
      type: autoScalingGroup
      machine: c6i.2xlarge
      otherMachines: [c6a.2xlarge, c5.2xlarge]
      spot: true
      image: ami-0123456789abcdef0
      zones: [us-east-1a]
      replicas: {min: 0, max: 10}
      taints: ["example.com/batch=true:NoSchedule"]
    edge:
      type: machines
      machine: t3.xlarge
      zones: [us-east-1-nyc-2a, us-east-1-wl1-nyc-wlz-1]
      perZone: 1
      nodes:
        kubeletArgs: {max-pods: 30}
