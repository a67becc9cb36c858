# What every cluster with machines of its own shares. ROSA takes none of it.
apiVersion: capifold.dev/v1
kind: Profile
metadata:
  name: company
spec:
  version: v1.34.3
  image: ubuntu-2404-kube-{version}
  api:
    oidc: {issuer: https://login.example.com, clientID: kubernetes, groupsClaim: groups}
  nodes:
    registryMirrors:
      docker.io: [https://mirror.example.com]
    proxy: {url: http://proxy.example.com:3128, bypass: [.example.com]}
    files:
      /etc/motd: {content: "Managed from Git. ${HOME} and {{ braces }} reach the machine as typed.\n"}
  addons:
    cilium: {version: 1.19.6}
    autoscaler: {version: v1.34.2}
