# A private ROSA cluster in an existing VPC, with existing roles.
apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: claims
  namespace: fleet
spec:
  edition: 2
  version: 4.20.2
  rosa:
    region: us-west-2
    credentials: {secret: ocm-credentials}
    vpc: existing
    roles:
      oidcID: 2a3b4c5d6e7f8g9h0i1j2k3l4m5n6o7p
      installer: arn:aws:iam::123456789012:role/claims-installer
      support: arn:aws:iam::123456789012:role/claims-support
      worker: arn:aws:iam::123456789012:role/claims-worker
      operators:
        controlPlaneOperator: arn:aws:iam::123456789012:role/claims-control-plane-operator
        imageRegistry: arn:aws:iam::123456789012:role/claims-image-registry
        ingress: arn:aws:iam::123456789012:role/claims-ingress
        kmsProvider: arn:aws:iam::123456789012:role/claims-kms-provider
        kubeCloudController: arn:aws:iam::123456789012:role/claims-cloud-controller
        network: arn:aws:iam::123456789012:role/claims-network
        nodePoolManagement: arn:aws:iam::123456789012:role/claims-node-pools
        storage: arn:aws:iam::123456789012:role/claims-storage
  network:
    nodes: 10.31.0.0/16
  zones:
    us-west-2a: {subnets: {private: subnet-0aaaaaaaaaaaaaaa1}}
    us-west-2b: {subnets: {private: subnet-0bbbbbbbbbbbbbbb1}}
  api: {internal: true}
  pools:
    workers: {machine: m6i.xlarge, perZone: 1}
    document-scanning:
      machine: g5.xlarge
      perZone: {min: 1, max: 5}
      labels: {example.com/work: scanning}
      taints: ["nvidia.com/gpu=present:NoSchedule"]
      drainTimeout: 10m
