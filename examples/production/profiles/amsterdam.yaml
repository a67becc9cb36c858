# One OpenStack site.
apiVersion: capifold.dev/v1
kind: Profile
metadata:
  name: amsterdam
spec:
  image: ubuntu-2404-kube-{version}
  openstack:
    credentials: {secret: ams-cloud}
    network: prod
    subnet: prod-nodes
    router: prod-gateway
    externalNetwork: public
  zones: [az1, az2, az3]
  api:
    allowedCIDRs: [198.51.100.0/24]
  controlPlane:
    machine: m1.large
  addons:
    # The login reaches both add-ons through a resource set, so a new credential replaces no machine.
    cloudController: {version: 2.36.0, resourceSet: ams-workload-login}
    csi:
      version: 2.36.0
      resourceSet: ams-workload-login
      storageClasses:
        fast: {type: nvme}
