# Standalone hosts, where only the zones keep machines apart.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: depot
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
    host-1: {host: esx1.example.com, datastore: local-1}
    host-2: {host: esx2.example.com, datastore: local-2}
    host-3: {host: esx3.example.com, datastore: local-3}
  api:
    vip: {address: 10.40.0.12, image: "ghcr.io/kube-vip/kube-vip:v1.0.1"}
  controlPlane:
    machine: {cpu: 4, memory: 16Gi}
  pools:
    general:
      machine: {cpu: 8, memory: 32Gi}
      perZone: 1
