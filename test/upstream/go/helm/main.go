// Serves the webhook of the Helm add-on provider.
package main

import (
	addonsv1 "sigs.k8s.io/cluster-api-addon-provider-helm/api/v1alpha1"

	"capifold.dev/conformance/serve"
)

func main() {
	ctx, manager := serve.Manager(addonsv1.AddToScheme)
	serve.Run(ctx, manager, &addonsv1.HelmChartProxy{})
}
