module capifold.dev/conformance/serve

go 1.24.0

require (
	k8s.io/apimachinery v0.32.0
	k8s.io/client-go v0.32.0
	sigs.k8s.io/controller-runtime v0.20.0
)
