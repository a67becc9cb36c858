apiVersion: capifold.dev/v1
kind: ClusterIntent
metadata:
  name: assembly
  namespace: fleet
spec:
  profiles: [company, fra]
  api:
    vip: {address: 10.40.0.20}
