# Rendered stage by stage, with a function of your own before seal.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: orders
  namespace: fleet
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  version: v1.34.3
  image: ubuntu-2404-kube-{version}
  openstack:
    credentials: {secret: ams-cloud}
    network: prod
    subnet: prod-az1
    externalNetwork: public
  zones:
    az1: {subnet: prod-az1}
    az2: {subnet: prod-az2}
    az3: {subnet: prod-az3}
  controlPlane:
    machine: m1.large
  pools:
    general:
      machine: m1.xlarge
      perZone: {min: 1, max: 4}
      labels: {example.com/team: payments}
