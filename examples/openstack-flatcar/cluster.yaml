# Flatcar, which reads Ignition. The node setup is written as for any other image.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: till
  namespace: fleet
spec:
  edition: 2
  version: v1.34.3
  image: flatcar-stable-kube-{version}
  openstack:
    credentials: {secret: ams-cloud}
    externalNetwork: public
  network:
    nodes: 10.7.0.0/24
  nodes:
    format: ignition
    ntp: [time.example.com]
    files:
      /etc/sysctl.d/90-inotify.conf: {content: "fs.inotify.max_user_instances = 8192\n"}
  controlPlane:
    machine: m1.large
  pools:
    general: {machine: m1.xlarge, replicas: 2}
