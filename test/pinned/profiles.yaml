# What the clusters with kubeadm machines share. These files are frozen: a new field joins the set in a new intent.
apiVersion: capifold.dev/v1
kind: Profile
metadata: {name: nodes}
spec:
  nodes:
    files:
      /etc/motd: {content: "Welcome\n", mode: "644", owner: "root:adm", append: true}
      /etc/empty: {content: ""}
      /etc/braces: {content: "{{ kept }} ${HOME}\n"}
      /etc/no-end: {content: "héllo"}
      /etc/node-name: {template: "{{ ds.meta_data.hostname }}\n"}
      /etc/token: {secret: node-secrets, key: token, encoding: base64}
      /etc/dropped: {content: "only where no group drops it\n"}
      /etc/never: false
    commands:
      before: ["echo '{{ kept }} {% too %} {# and this'", {template: "echo {{ instance_id }}"}]
      after: [sync, {template: "echo {{ local_hostname }}"}]
    kubeletArgs: {max-pods: 90, serialize-image-pulls: false, root-dir: "/var/{{k}}", node-ip: {template: "{{ds.ip}}"}}
    registryMirrors:
      docker.io: ["https://mirror.example.com", "https://harbor.example.com/v2/hub"]
      quay.io: []
    proxy: {url: "http://proxy.example.com:3128", bypass: [.example.com, 10.0.0.0/8]}
    trustedCAs:
      - &pem |
        -----BEGIN CERTIFICATE-----
        TUlJQg==
        -----END CERTIFICATE-----
    sshKeys: ["ssh-ed25519 BBBB second", "ssh-ed25519 AAAA first"]
    sshUser: ops
  controlPlane:
    nodes: &own
      files:
        /etc/motd: {content: "Group\n", mode: "0640", owner: root, append: true}
        /etc/group-name: {template: "{{ instance_id }}\n"}
        /etc/group-token: {secret: group-secrets, key: token, encoding: gzip+base64}
        /etc/dropped: false
      commands:
        before: [date, {template: "echo {{ region }}"}]
        after: [uptime, {template: "echo {{ platform }}"}]
      kubeletArgs: {max-pods: 60, hostname-override: {template: "{{local_hostname}}"}}
      registryMirrors: {_default: ["http://cache.example.com:5000"]}
      proxy: {url: "https://inner.example.com:3129", bypass: [inner.example.com]}
      trustedCAs: [*pem, "-----BEGIN CERTIFICATE-----\nTUlJQw==\n-----END CERTIFICATE-----"]
      sshKeys: ["ssh-ed25519 CCCC third"]
      sshUser: admin
  pools:
    tuned:
      nodes: *own
---
apiVersion: capifold.dev/v1
kind: Profile
metadata: {name: machines}
spec:
  version: v1.34.3
  network: {pods: 172.16.0.0/14, services: 172.24.0.0/16, mtu: 1450, cni: [cilium, calico]}
  api:
    names: [API.example.com, "*.k8s.example.com", 192.0.2.7]
    oidc:
      issuer: https://login.example.com/realm
      clientID: kubernetes
      usernameClaim: email
      usernamePrefix: "oidc:"
      groupsClaim: groups
      groupsPrefix: "{{team:"
      ca: "-----BEGIN CERTIFICATE-----\nTUlJRA==\n-----END CERTIFICATE-----\n\n"
  controlPlane:
    replicas: 5
    renewCertificatesDays: 21
    labels: {example.com/tier: control, node-role.kubernetes.io/etcd: ""}
    taints: ["example.com/etcd=true:NoExecute"]
    rollout: {maxSurge: 0, after: "2030-01-31T09:00:00Z"}
    drainTimeout: 1h30m
    healthCheck: {startupTimeout: 20m, unhealthyAfter: 8m, maxUnhealthy: 40%}
    apiServer: &component
      args: {v: 2, profiling: false, vmodule: "{{a=1", bind-address: {template: "{{ds.ip}}"}}
      mounts:
        logs: {hostPath: /var/log/own, mountPath: /logs, readOnly: false, type: DirectoryOrCreate}
        config: {hostPath: /etc/own}
    controllerManager: *component
    scheduler: *component
    etcd:
      args: {quota-backend-bytes: 4294967296, name: {template: "{{local_hostname}}"}}
  pools:
    tuned:
      version: v1.34.1
      perZone: {min: 0, max: 4}
      capacity: {cpu: 8, memory: 32768Mi, disk: 100Gi, gpu: 2, gpuType: amd.com/gpu}
      labels: {example.com/team: a, node-restriction.kubernetes.io/secure: "yes", topology.kubernetes.io/region: r}
      taints: ["b:PreferNoSchedule", "a=1:NoSchedule"]
      rollout: {maxSurge: 25%, maxUnavailable: 1, after: "2031-02-01T00:00:00Z"}
      drainTimeout: 90s
      healthCheck: {startupTimeout: 0s, unhealthyAfter: 2m, maxUnhealthy: 3}
    split:
      replicas: {min: 3, max: 7}
      capacity: {cpu: 4, memory: 1536Mi, gpu: 1}
      healthCheck: false
    idle: {replicas: 2, retired: true}
  addons:
    cilium: {version: 1.19.6, values: {hubble: {enabled: true}, note: "{{ kept }}"}}
    calico: {version: v3.31.6, repo: "oci://charts.example.com/mirror", chart: operator, namespace: calico}
    autoscaler:
      version: 1.34.2
      values: {extraArgs: {v: 4, expander: "$(least)"}, image: {repository: registry.example.com/autoscaler}}
    dns: {repo: "https://charts.example.com", chart: external-dns, version: 1.15.0}
---
apiVersion: capifold.dev/v1
kind: Profile
metadata: {name: other-forms}
spec:
  version: 1.34.3
  nodes:
    trustedCAs: {corp: &pem "-----BEGIN CERTIFICATE-----\nTUlJRQ==\n-----END CERTIFICATE-----\n"}
  controlPlane:
    replicas: 1
    taints: []
    healthCheck: false
    nodes: {trustedCAs: {control: *pem}}
  pools:
    one:
      replicas: 1
      nodes: {trustedCAs: {workers: *pem}}
---
apiVersion: capifold.dev/v1
kind: Profile
metadata: {name: patched}
spec:
  patches:
    - target: {kind: Cluster}
      merge: {metadata: {annotations: {example.com/owner: a, argocd.argoproj.io/sync-options: Prune=true}}}
      basis: "95cb9b4f"
    - target: {kind: Cluster}
      json:
        - {op: add, path: /metadata/labels/a, value: b}
        - {op: copy, from: /metadata/labels/a, path: /metadata/labels/c}
    - target: {kind: MachineSet}
      optional: true
      merge: {spec: {replicas: 1}}
