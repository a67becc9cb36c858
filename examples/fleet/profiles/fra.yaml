apiVersion: capifold.dev/v1
kind: Profile
metadata:
  name: fra
spec:
  vsphere:
    server: vcenter.example.com
    thumbprint: 5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44
    credentials: {identity: fra}
    datacenter: east
    network: k8s-nodes
  zones:
    east-1: {computeCluster: cc1}
    east-2: {computeCluster: cc2}
    east-3: {computeCluster: cc3}
  api:
    vip: {image: "ghcr.io/kube-vip/kube-vip:v1.0.1"}
  controlPlane:
    machine: {cpu: 4, memory: 16Gi}
    zones: [east-1, east-2, east-3]
  pools:
    general: {machine: {cpu: 8, memory: 32Gi}, perZone: {min: 1, max: 4}}
  addons:
    cloudController: {version: 1.34.0}
