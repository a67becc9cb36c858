# Workers on a second vCenter, which get no cluster module.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: weld
  namespace: fleet
spec:
  version: v1.34.3
  image: ubuntu-2404-kube-{version}
  vsphere:
    server: vcenter.example.com
    thumbprint: 5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44
    credentials: {identity: fra}
    datacenter: east
    network: k8s-nodes
  zones:
    east-1: {computeCluster: cc1}
    plant:
      server: vcenter.plant.example.com
      thumbprint: 0A:1B:2C:3D:4E:5F:60:71:82:93:A4:B5:C6:D7:E8:F9:0A:1B:2C:3D
      datacenter: plant
      computeCluster: floor
  api:
    endpoint: weld-api.example.com:6443
  controlPlane:
    machine: {cpu: 4, memory: 16Gi}
  pools:
    general:
      machine: {cpu: 8, memory: 32Gi}
      perZone: 2
