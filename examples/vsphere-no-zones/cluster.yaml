# No zones: cluster modules alone spread the machines, and one pool opts out.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: bench
  namespace: fleet
spec:
  version: v1.34.3
  image: ubuntu-2404-kube-{version}
  vsphere:
    server: vcenter.example.com
    thumbprint: 5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44
    credentials: {identity: fra}
    datacenter: east
    computeCluster: cc1
    network: k8s-nodes
  api:
    vip: {address: 10.40.0.13, image: "ghcr.io/kube-vip/kube-vip:v1.0.1"}
  nodes:
    sshKeys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIExampleExampleExampleExampleExampleExampleE ops@example.com]
  controlPlane:
    machine: {cpu: 4, memory: 16Gi}
  pools:
    general:
      machine: {cpu: 8, memory: 32Gi}
      replicas: 3
    build:
      machine: {cpu: 16, memory: 64Gi}
      replicas: 6
      antiAffinity: false
