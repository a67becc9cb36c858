# Routed segments, where Neutron picks each machine's subnet, on the provider's v1beta2 API.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: archive
  namespace: fleet
spec:
  version: v1.34.3
  image: ubuntu-2404-kube-{version}
  openstack:
    credentials: {identity: ams}
    apiVersion: v1beta2
    network: segments
    subnet: segment-az1
    routed: true
  zones: [az1, az2, az3]
  network:
    cni: calico
  api:
    internal: true
    healthMonitor: {delay: 30, timeout: 20, retriesDown: 10}
  controlPlane:
    machine: m1.large
    serverGroup: archive-control-plane
  pools:
    general: {machine: m1.xlarge, replicas: 4}
  addons:
    calico: {version: v3.31.7}
    cloudController: {version: 2.34.2, resourceSet: archive-cloud-config}
