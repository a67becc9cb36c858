# A self-managed cluster whose workers are Auto Scaling groups: one of a fixed size, and one of spot instances.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: builds
  namespace: fleet
spec:
  edition: 2
  version: v1.34.3
  image: ami-0123456789abcdef0
  aws:
    region: us-east-1
  network:
    nodes: 10.23.0.0/16
  zones: [us-east-1a, us-east-1b]
  controlPlane:
    machine: m6i.large
  poolDefaults:
    type: autoScalingGroup
    drainTimeout: 10m
  pools:
    general:
      machine: m6i.xlarge
      zones: [us-east-1a]
      replicas: 2
    runners:
      machine: c6i.2xlarge
      spot: true
      perZone: {min: 0, max: 10}
      labels: {example.com/work: builds}
