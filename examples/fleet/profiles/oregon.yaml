apiVersion: capifold.dev/v1
kind: Profile
metadata:
  name: oregon
spec:
  version: 4.20.2
  rosa:
    region: us-west-2
    credentials: {secret: ocm-credentials}
    networkRef: oregon
    roles: {version: 4.20.2}
  network: {nodes: 10.32.0.0/16}
  zones: [us-west-2a, us-west-2b, us-west-2c]
  pools:
    workers: {machine: m6i.xlarge, perZone: {min: 1, max: 3}}
