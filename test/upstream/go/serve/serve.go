// Package serve runs a provider's own webhooks on loopback. The providers' stock managers
// cannot: none has a flag for the address that its webhook listener binds.
package serve

import (
	"context"
	"flag"
	"log"

	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
)

// Webhook is the shape that every provider gives its exported webhooks.
type Webhook interface {
	SetupWebhookWithManager(ctrl.Manager) error
}

// Manager parses the flags and returns a manager that knows the given API types.
func Manager(types ...func(*runtime.Scheme) error) (context.Context, ctrl.Manager) {
	port := flag.Int("webhook-port", 0, "port on 127.0.0.1")
	certificates := flag.String("webhook-cert-dir", "", "folder with tls.crt and tls.key")
	flag.Parse()
	ctrl.SetLogger(zap.New())

	scheme := runtime.NewScheme()
	for _, add := range append(types, clientgoscheme.AddToScheme) {
		Must(add(scheme))
	}
	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme:        scheme,
		Metrics:       metrics.Options{BindAddress: "0"},
		WebhookServer: webhook.NewServer(webhook.Options{Host: "127.0.0.1", Port: *port, CertDir: *certificates}),
	})
	Must(err)
	return ctrl.SetupSignalHandler(), manager
}

// Run registers the webhooks and serves until the process is told to stop.
func Run(ctx context.Context, manager ctrl.Manager, webhooks ...Webhook) {
	for _, hook := range webhooks {
		Must(hook.SetupWebhookWithManager(manager))
	}
	Must(manager.Start(ctx))
}

// Must ends the process on an error.
func Must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
