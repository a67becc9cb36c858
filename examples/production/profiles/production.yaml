# What every production cluster has, on any cloud.
apiVersion: capifold.dev/v1
kind: Profile
metadata:
  name: production
spec:
  edition: 2
  network:
    kubeProxy: false
  api:
    audit:
      policy:
        omitStages: [RequestReceived]
        rules:
          - {level: None, nonResourceURLs: [/healthz*, /livez*, /readyz*]}
          - {level: RequestResponse, resources: [{group: rbac.authorization.k8s.io}]}
          - {level: Metadata}
    podSecurity: {enforce: baseline, warn: restricted}
    oidc:
      issuer: https://login.example.com
      clientID: kubernetes
      groupsClaim: groups
      groupsPrefix: "oidc:"
  nodes:
    sshKeyName: operations
    ntp: [time.example.com]
  controlPlane:
    renewCertificatesDays: 30
    disks:
      etcd: {size: 20Gi, mount: /var/lib/etcd}
  poolDefaults:
    disk: 100Gi
    drainTimeout: 15m
    volumeDetachTimeout: 5m
  addons:
    cilium: {version: 1.19.6}
    csi:
      storageClasses:
        standard: {default: true}
        kept: {reclaimPolicy: Retain}
    autoscaler:
      version: {v1.35: v1.35.1, v1.36: v1.36.0}
    dns:
      repo: https://kubernetes-sigs.github.io/external-dns
      chart: external-dns
      version: 1.19.0
      substitute: true
      values: {txtOwnerId: "{namespace}-{cluster}"}
    access:
      substitute: true
      manifests:
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata: {name: owners}
          roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
          subjects:
            - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "oidc:{labels.team}"}
  objects:
    # Makes the Secret CLUSTER-encryption, which each cluster names in api.encryption.
    encryption:
      substitute: true
      manifest:
        apiVersion: external-secrets.io/v1
        kind: ExternalSecret
        spec:
          secretStoreRef: {kind: ClusterSecretStore, name: vault}
          data:
            - secretKey: config.yaml
              remoteRef: {key: "clusters/{cluster}/encryption"}
