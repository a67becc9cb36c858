# Fields and corrections that came after the first release.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: router, namespace: zz-added}
spec:
  version: v1.34.3
  image: ubuntu
  openstack: {credentials: {secret: cloud}, network: prod, subnet: prod-a, router: gateway, externalNetwork: public}
  api: {allowedCIDRs: [192.0.2.0/24]}
  controlPlane: {machine: m1.large, healthCheck: false}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: split-ranges, namespace: zz-added}
spec:
  version: v1.34.3
  image: ami-0123456789abcdef0
  aws: {region: us-east-1}
  zones: [us-east-1a]
  api: {internal: true, allowedCIDRs: [192.0.2.0/24, 10.0.0.0/16]}
  controlPlane: {machine: m6i.large, healthCheck: false}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: second-openstack, namespace: zz-added}
spec:
  edition: 2
  version: v1.34.3
  image: 5F6B2EC5-893C-470A-D17E-90B41C62F83D
  openstack: {credentials: {secret: cloud}, network: prod, subnet: prod-a, externalNetwork: public, loadBalancer: ovn}
  nodes: {files: {/etc/motd: {content: a, mode: "0644", owner: root}}}
  controlPlane: {machine: m1.large, networks: [storage], drainTimeout: 0s, healthCheck: false}
  addons: {cloudController: {version: 2.34.2}, csi: {version: 2.34.3}}
  waive: {duration-doubtful: It may wait.}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: second-aws, namespace: zz-added}
spec:
  edition: 2
  version: v1.34.3
  image: ami-0123456789abcdef0
  aws: {region: us-east-1}
  zones: {us-east-1a: {}, us-east-1-nyc-2a: {slot: 0}}
  controlPlane: {machine: m6i.large, healthCheck: false}
  addons: {csi: {version: 2.64.0}}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: second-rosa, namespace: zz-added}
spec:
  edition: 2
  version: 4.20.2
  rosa: {region: us-west-2, roles: {prefix: scnd, version: 4.20.2}, acknowledgeUpgrades: true}
  zones: {us-west-2a: {subnets: {private: subnet-0aaaaaaaaaaaaaaa1}}, us-west-2b: {}}
  pools:
    workers: {machine: m6i.xlarge, disk: 200Gi, version: 4.20.1, perZone: {min: 1, max: 3}}
    batch: {machine: m6i.xlarge, disk: 200Gi, zones: [us-west-2a], replicas: 1}
  waive: {rosa-pool-disk: It never changes.}
---
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata: {name: second-vsphere, namespace: zz-added}
spec:
  edition: 2
  version: v1.34.3
  image: ubuntu
  vsphere: {server: vcenter.example.com, credentials: {identity: site}, datacenter: east, network: nodes}
  zones: {a: {computeCluster: cc1}, b: {computeCluster: cc2, network: other}}
  api: {endpoint: api.example.com}
  controlPlane: {machine: {cpu: 4, memory: 16Gi}, healthCheck: false}
  pools:
    general: {machine: {cpu: 4, memory: 16Gi}, zones: [b], replicas: 1, healthCheck: false}
  waive: {vsphere-no-thumbprint: It is a lab.}
