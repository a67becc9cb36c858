apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: billing
  namespace: fleet
spec:
  profiles: [oregon]
  rosa:
    roles: {prefix: bill}
