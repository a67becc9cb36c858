// Serves the webhooks of the OpenStack provider.
package main

import (
	"errors"

	infrav1alpha1 "sigs.k8s.io/cluster-api-provider-openstack/api/v1alpha1"
	infrav1 "sigs.k8s.io/cluster-api-provider-openstack/api/v1beta1"
	"sigs.k8s.io/cluster-api-provider-openstack/pkg/webhooks"

	"capifold.dev/conformance/serve"
)

func main() {
	ctx, manager := serve.Manager(infrav1.AddToScheme, infrav1alpha1.AddToScheme)
	serve.Must(errors.Join(webhooks.RegisterAllWithManager(manager)...))
	serve.Run(ctx, manager)
}
