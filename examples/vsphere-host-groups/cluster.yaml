# One compute cluster whose racks are host groups. Every group of machines gets a cluster module.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: press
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
    resourcePool: kubernetes
    datastore: vsan
    network: k8s-nodes
  zones:
    rack-1: {hostGroup: rack-1-hosts, vmGroup: rack-1-vms}
    rack-2: {hostGroup: rack-2-hosts, vmGroup: rack-2-vms}
  api:
    vip: {address: 10.40.0.11, image: "ghcr.io/kube-vip/kube-vip:v1.0.1"}
  controlPlane:
    machine: {cpu: 4, memory: 16Gi}
  pools:
    general:
      machine: {cpu: 8, memory: 32Gi}
      perZone: {min: 0, max: 6}
