# A component for the kustomization that installs Argo CD. Point the image "capifold" at your own build of the Dockerfile.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: capifold-plugin
    files: [plugin.yaml]
patches:
  - path: sidecar.yaml
    target: {kind: Deployment, name: argocd-repo-server}
