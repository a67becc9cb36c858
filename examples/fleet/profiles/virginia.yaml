apiVersion: capifold.dev/v1
kind: Profile
metadata:
  name: virginia
spec:
  image: {v1.34.3: ami-0123456789abcdef0}
  aws:
    region: us-east-1
    credentials: {identity: production}
  zones: [us-east-1a, us-east-1b, us-east-1c]
  tags: {cost-centre: platform}
  controlPlane: {machine: m6i.large}
  pools:
    general: {machine: m6i.xlarge, perZone: {min: 1, max: 4}}
  addons:
    cloudController: {version: 0.0.10}
    csi: {version: 2.64.0}
