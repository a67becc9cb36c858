# Fields and corrections that came after the first release.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: router, namespace: zz-added}
spec:
  version: v1.34.3
  image: ubuntu
  openstack: {credentials: {secret: cloud}, network: prod, subnet: prod-a, router: gateway, externalNetwork: public}
  api: {allowedCIDRs: [192.0.2.0/24]}
  controlPlane: {machine: m1.large, healthCheck: false}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: split-ranges, namespace: zz-added}
spec:
  version: v1.34.3
  image: ami-0123456789abcdef0
  aws: {region: us-east-1}
  zones: [us-east-1a]
  api: {internal: true, allowedCIDRs: [192.0.2.0/24, 10.0.0.0/16]}
  controlPlane: {machine: m6i.large, healthCheck: false}
