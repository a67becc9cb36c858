# A cluster once its network exists: a zone's subnet id lets a further pool run there.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: journal
  namespace: fleet
spec:
  edition: 2
  version: 4.20.2
  rosa:
    region: us-west-2
    credentials: {secret: ocm-credentials}
    roles: {prefix: jrnl, version: 4.20.2}
  network:
    nodes: 10.30.0.0/16
  zones:
    us-west-2a:
      subnets: {private: subnet-0aaaaaaaaaaaaaaa1}
    us-west-2b: {}
    us-west-2c: {}
  pools:
    workers:
      machine: m6i.xlarge
      perZone: {min: 1, max: 3}
    batch:
      machine: m6i.2xlarge
      zones: [us-west-2a]
      replicas: 2
