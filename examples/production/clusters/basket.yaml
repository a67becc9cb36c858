apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: basket
  namespace: fleet
  labels: {team: shop}
  annotations: {example.com/on-call: "https://on-call.example.com/shop"}
spec:
  profiles: [production, amsterdam]
  version: v1.35.0
  api:
    floatingIP: 203.0.113.10
    host: basket.k8s.example.com
    encryption: {secret: basket-encryption, key: config.yaml}
  bastion:
    machine: m1.small
    image: ubuntu-2404
    allowedCIDRs: [198.51.100.0/24]
  pools:
    general:
      machine: m1.xlarge
      perZone: {min: 1, max: 4}
    training:
      machine: g1.xlarge
      zones: [az1]
      replicas: 2
      drainTimeout: 1h
      disks:
        images: {size: 500Gi, mount: /var/lib/containerd}
      networks:
        - {network: rdma, vnicType: direct, portSecurity: false}
