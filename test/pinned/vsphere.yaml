apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: zones, namespace: vsphere}
spec:
  profiles: [nodes, machines, patched]
  image: ubuntu-{version}
  vsphere:
    server: vcenter.example.com
    thumbprint: 5f:6b:2e:c5:89:3c:47:0a:d1:7e:90:b4:1c:62:f8:3d:a7:05:e9:44
    credentials: {identity: fra}
    datacenter: east
    computeCluster: cc1
    resourcePool: k8s
    datastore: shared
    folder: clusters
    storagePolicy: gold
    network: nodes
    ipPool: {name: nodes, kind: GlobalInClusterIPPool, apiGroup: ipam.example.com}
    tagCategories: {region: site, zone: room}
    zoneLabel: example.com/zone
  zones:
    a: {hostGroup: hosts-a, vmGroup: vms-a, regionTag: frankfurt, zoneTag: room-a}
    b: {datacenter: /eu/west, computeCluster: cc2, resourcePool: Resources/own, datastore: ds2, folder: west}
    Standalone_C: {host: esx1.example.com, storagePolicy: silver, retired: true}
  network: {dns: [10.0.0.53]}
  api:
    port: 8443
    vip: {address: 10.40.0.10, image: "ghcr.io/kube-vip/kube-vip:v1.0.1", interface: eth0}
  controlPlane:
    machine: {cpu: 4, memory: 16Gi}
    image: control-{version}
    zones: [a, b]
    disk: {size: 60Gi}
    disks: &disks {etcd: {size: 10Gi, type: EagerlyZeroed}, logs: 20Gi}
    network: control
    ipPool: &pool {name: own, kind: OwnPool, apiGroup: own.example.com}
    networks: &networks
      - storage
      - {network: backup, ipPool: backup}
      - {network: replication, ipPool: *pool}
    storagePolicy: platinum
  pools:
    tuned:
      machine: {cpu: 8, memory: 32Gi}
      image: tuned-{version}
      zones: [a]
      retiredZones: [b]
      disk: {size: 100Gi}
      disks: *disks
      network: workers
      ipPool: *pool
      networks: *networks
      storagePolicy: bronze
    split: {machine: {cpu: 4, memory: 6144Mi}, disk: 50Gi, dhcp: true, antiAffinity: false}
    idle: {machine: {cpu: 2, memory: 4Gi}, zones: [a], ipPool: idle}
    from-zero: {machine: {cpu: 2, memory: 4Gi}, zones: [a], disk: 30Gi, replicas: {min: 0, max: 2}}
  addons:
    cloudController: {version: 1.34.0}
  patches:
    - target: {kind: VSphereMachineTemplate, pool: split, zone: b}
      merge: {spec: {template: {spec: {hardwareVersion: vmx-19}}}}
    - target: {kind: HelmChartProxy, name: zones-dns}
      json: [{op: add, path: /spec/options/wait, value: true}]
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: standalone, namespace: vsphere}
spec:
  profiles: [other-forms]
  image: {v1.34.3: by-version}
  vsphere: {server: "vcenter.example.com:8443", credentials: {secret: own}, datacenter: east, host: esx1, network: nodes, ipPool: nodes}
  network: {cni: calico}
  api: {endpoint: {host: api.example.com, port: 443}}
  controlPlane: {machine: {cpu: 2, memory: 4Gi}, image: {v1.34.3: control-by-version}, disk: 40Gi, dhcp: true}
  pools:
    one: {machine: {cpu: 2, memory: 4Gi}, image: {v1.34.3: pool-by-version}}
    plain: {machine: {cpu: 2, memory: 4Gi}, replicas: 2}
  addons:
    cloudController: {version: 1.34.0, resourceSet: own-credentials}
  adopt:
    VSphereCluster: {standalone: standalone-vc}
    VSphereMachineTemplate: {standalone-one: {name: standalone-worker, hash: "bff4c62e"}}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: routed, namespace: vsphere}
spec:
  version: v1.34.3
  image: ubuntu
  vsphere:
    server: vcenter.example.com
    thumbprint: 5F:6B:2E:C5:89:3C:47:0A:D1:7E:90:B4:1C:62:F8:3D:A7:05:E9:44
    datacenter: east
    dhcp: true
  zones:
    a: {computeCluster: cc1, network: net-a, ipPool: pool-a, folder: only-here}
    b: {computeCluster: cc2, network: net-b, dhcp: true}
    c: {computeCluster: cc3, network: net-c, ipPool: {name: pool-c, kind: OwnPool, apiGroup: own.example.com}}
    plant:
      server: vcenter.plant.example.com
      thumbprint: 0a:1b:2c:3d:4e:5f:60:71:82:93:a4:b5:c6:d7:e8:f9:0a:1b:2c:3d
      computeCluster: floor
      network: net-plant
  network: {dns: [10.0.0.53]}
  api: {endpoint: "api.example.com:6443"}
  controlPlane: {machine: {cpu: 2, memory: 4Gi}}
  pools:
    general: {machine: {cpu: 2, memory: 4Gi}, perZone: 1}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: no-module, namespace: vsphere}
spec:
  version: v1.34.3
  image: ubuntu
  vsphere: {server: vcenter.example.com, datacenter: east, resourcePool: /east/host/cc1/Resources, network: nodes}
  api: {vip: {address: 10.40.0.11, image: "ghcr.io/kube-vip/kube-vip:v1.0.1"}}
  controlPlane: {machine: {cpu: 2, memory: 4Gi}, antiAffinity: false, ipPool: control}
