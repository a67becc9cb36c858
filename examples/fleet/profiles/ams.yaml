# What is true of one place.
apiVersion: capifold.dev/v1
kind: Profile
metadata:
  name: ams
spec:
  openstack:
    credentials: {secret: ams-cloud}
    network: prod
    subnet: prod-az1
    externalNetwork: public
  zones:
    az1: {subnet: prod-az1, cidr: 10.1.0.0/24}
    az2: {subnet: prod-az2, cidr: 10.2.0.0/24}
    az3: {subnet: prod-az3, cidr: 10.3.0.0/24}
  addons:
    cloudController: {version: 2.34.2}
  controlPlane:
    machine: m1.large
    zones: [az1, az2, az3]
  pools:
    general: {machine: m1.xlarge, perZone: {min: 1, max: 4}}
