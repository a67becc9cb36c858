// Serves the webhooks of the AWS provider, those for EKS and ROSA included.
package main

import (
	infrav1 "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"
	bootstrapv1 "sigs.k8s.io/cluster-api-provider-aws/v2/bootstrap/eks/api/v1beta2"
	bootstrap "sigs.k8s.io/cluster-api-provider-aws/v2/bootstrap/eks/webhooks"
	eksv1 "sigs.k8s.io/cluster-api-provider-aws/v2/controlplane/eks/api/v1beta2"
	eks "sigs.k8s.io/cluster-api-provider-aws/v2/controlplane/eks/webhooks"
	rosav1 "sigs.k8s.io/cluster-api-provider-aws/v2/controlplane/rosa/api/v1beta2"
	rosa "sigs.k8s.io/cluster-api-provider-aws/v2/controlplane/rosa/webhooks"
	expv1 "sigs.k8s.io/cluster-api-provider-aws/v2/exp/api/v1beta2"
	exp "sigs.k8s.io/cluster-api-provider-aws/v2/exp/webhooks"
	"sigs.k8s.io/cluster-api-provider-aws/v2/feature"
	"sigs.k8s.io/cluster-api-provider-aws/v2/webhooks"

	"capifold.dev/conformance/serve"
)

func main() {
	serve.Must(feature.MutableGates.Set("BootstrapFormatIgnition=true"))
	ctx, manager := serve.Manager(infrav1.AddToScheme, expv1.AddToScheme, rosav1.AddToScheme,
		eksv1.AddToScheme, bootstrapv1.AddToScheme)
	serve.Run(ctx, manager,
		&webhooks.AWSCluster{},
		&webhooks.AWSMachine{},
		&webhooks.AWSMachineTemplate{},
		&eks.AWSManagedControlPlane{},
		&bootstrap.EKSConfig{},
		&bootstrap.EKSConfigTemplate{},
		&exp.AWSMachinePool{},
		&exp.AWSManagedMachinePool{},
		&rosa.ROSAControlPlane{},
		&exp.ROSAMachinePool{},
		&exp.ROSANetwork{},
		&exp.ROSARoleConfig{},
	)
}
