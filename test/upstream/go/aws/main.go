// Serves the webhooks of the AWS provider, ROSA's included.
package main

import (
	infrav1 "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"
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
	ctx, manager := serve.Manager(infrav1.AddToScheme, expv1.AddToScheme, rosav1.AddToScheme)
	serve.Run(ctx, manager,
		&webhooks.AWSCluster{},
		&webhooks.AWSMachine{},
		&webhooks.AWSMachineTemplate{},
		&rosa.ROSAControlPlane{},
		&exp.ROSAMachinePool{},
		&exp.ROSANetwork{},
		&exp.ROSARoleConfig{},
	)
}
