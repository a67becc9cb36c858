apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: checkout
  namespace: fleet
spec:
  profiles: [company, virginia]
  network: {nodes: 10.21.0.0/16}
  api: {allowedCIDRs: [198.51.100.0/24]}
  pools:
    batch: {machine: c6i.4xlarge, spot: true, perZone: {min: 0, max: 10}}
  addons:
    metrics-server:
      repo: https://kubernetes-sigs.github.io/metrics-server
      chart: metrics-server
      version: 3.13.0
      namespace: kube-system
