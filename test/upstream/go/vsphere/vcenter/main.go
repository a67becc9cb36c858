// Runs govmomi's vCenter simulator on loopback: datacenters DC0 and DC1 with two compute clusters
// each, tagged as regions and zones. GET /modules maps each cluster module to its compute cluster.
package main

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/url"

	"github.com/vmware/govmomi"
	"github.com/vmware/govmomi/find"
	"github.com/vmware/govmomi/object"
	"github.com/vmware/govmomi/simulator"
	"github.com/vmware/govmomi/vapi/cluster"
	_ "github.com/vmware/govmomi/vapi/cluster/simulator"
	"github.com/vmware/govmomi/vapi/rest"
	_ "github.com/vmware/govmomi/vapi/simulator"
	"github.com/vmware/govmomi/vapi/tags"

	"capifold.dev/conformance/serve"
)

func must[T any](value T, err error) T {
	serve.Must(err)
	return value
}

func main() {
	port := flag.Int("port", 0, "port on 127.0.0.1")
	flag.Parse()
	ctx := context.Background()

	model := simulator.VPX()
	model.Datacenter, model.Cluster = 2, 2
	// The simulator says 6.5 by default, and the provider makes no cluster modules below 7.
	model.ServiceContent.About.Version = "8.0.3"
	serve.Must(model.Create())
	model.Service.TLS = new(tls.Config)
	model.Service.RegisterEndpoints = true
	model.Service.Listen = &url.URL{Host: fmt.Sprintf("127.0.0.1:%d", *port)}
	server := model.Service.NewServer()

	client := must(govmomi.NewClient(ctx, server.URL, true))
	session := rest.NewClient(client.Client)
	serve.Must(session.Login(ctx, simulator.DefaultLogin))
	labels := tags.NewManager(session)
	regions := must(labels.CreateCategory(ctx, &tags.Category{Name: "k8s-region", Cardinality: "SINGLE"}))
	zones := must(labels.CreateCategory(ctx, &tags.Category{Name: "k8s-zone", Cardinality: "SINGLE"}))
	tag := func(category, name string, target object.Reference) {
		id := must(labels.CreateTag(ctx, &tags.Tag{Name: name, CategoryID: category}))
		serve.Must(labels.AttachTag(ctx, id, target))
	}

	paths := map[string]string{}
	finder := find.NewFinder(client.Client)
	for _, datacenter := range must(finder.DatacenterList(ctx, "*")) {
		tag(regions, datacenter.Name(), datacenter)
		for _, compute := range must(finder.ClusterComputeResourceList(ctx, datacenter.InventoryPath+"/host/*")) {
			tag(zones, compute.Name(), compute)
			paths[compute.Reference().Value] = compute.InventoryPath
		}
	}

	model.Service.ServeMux.HandleFunc("/modules", func(response http.ResponseWriter, _ *http.Request) {
		modules := map[string]string{}
		for _, module := range must(cluster.NewManager(session).ListModules(ctx)) {
			modules[module.Module] = paths[module.Cluster]
		}
		serve.Must(json.NewEncoder(response).Encode(modules))
	})
	fmt.Println("ready", server.CertificateInfo().ThumbprintSHA1)
	select {}
}
