# Three compute clusters with a routed network and an IP pool each. The control plane stays in the first.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: paint
  namespace: fleet
spec:
  version: v1.34.3
  image: ubuntu-2404-kube-{version}
  vsphere:
    server: vcenter.example.com
    thumbprint: 5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44
    credentials: {identity: fra}
    datacenter: east
  zones:
    east-1: {computeCluster: cc1, network: nodes-1, ipPool: nodes-1}
    east-2: {computeCluster: cc2, network: nodes-2, ipPool: nodes-2}
    east-3: {computeCluster: cc3, network: nodes-3, ipPool: nodes-3}
  network:
    dns: [10.40.0.53]
  api:
    endpoint: paint-api.example.com:6443
  controlPlane:
    machine: {cpu: 4, memory: 16Gi}
    zones: [east-1]
  pools:
    general:
      machine: {cpu: 8, memory: 32Gi}
      perZone: 2
      disks:
        cache: {size: 200Gi, type: Thin}
