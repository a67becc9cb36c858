apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: catalog
  namespace: fleet
  labels: {team: discovery}
spec:
  profiles: [production]
  version: v1.35.0
  image: ami-0123456789abcdef0
  aws:
    region: eu-west-1
  zones: [eu-west-1a, eu-west-1b, eu-west-1c]
  api:
    allowedCIDRs: [198.51.100.0/24]
    encryption: {secret: catalog-encryption, key: config.yaml}
  bastion:
    allowedCIDRs: [198.51.100.0/24]
  controlPlane:
    machine: m6i.large
  pools:
    general:
      machine: m6i.xlarge
      perZone: {min: 1, max: 4}
  addons:
    cloudController: {version: 0.0.10}
    csi: {version: 2.64.0}
