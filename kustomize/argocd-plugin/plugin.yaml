# A file of the sidecar, not an object of the cluster. It has no version, so that Applications can name it "capifold".
apiVersion: argoproj.io/v1alpha1
kind: ConfigManagementPlugin
metadata:
  name: capifold
spec:
  discover:
    find:
      command: [capifold, argocd-plugin, discover]
  generate:
    command: [capifold, argocd-plugin, generate]
  parameters:
    static:
      - name: paths
        title: Profiles elsewhere in the repository
        tooltip: Files or directories, from the application's directory, or with a leading / from the top of the repository.
        collectionType: array
      - name: strict
        title: Fail on warnings
        tooltip: Argo CD shows nobody the warnings of a render that succeeds.
        itemType: boolean
