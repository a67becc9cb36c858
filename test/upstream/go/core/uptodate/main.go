// Asks the KubeadmControlPlane controller's own check whether an edit outdates its machines. It reads a JSON
// list of {before, after}, each a cluster's objects, and writes one of {init, join}: why the first machine
// and a later one would be replaced, or null.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	bootstrapv1 "sigs.k8s.io/cluster-api/api/bootstrap/kubeadm/v1beta2"
	controlplanev1 "sigs.k8s.io/cluster-api/api/controlplane/kubeadm/v1beta2"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/controlplane/kubeadm/pkg"
	"sigs.k8s.io/cluster-api/controlplane/kubeadm/pkg/desiredstate"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"capifold.dev/conformance/serve"
)

// The machines are made now and judged much later, so that any `rollout.after` still to come has passed.
var ctx, now, later = context.Background(), metav1.Now(), metav1.NewTime(time.Now().AddDate(100, 0, 0))

func must[T any](value T, err error) T {
	serve.Must(err)
	return value
}

// store answers the only two reads that upstream makes: a CRD's contract label, and the machine template.
type store struct {
	client.Client
	objects []unstructured.Unstructured
}

func (s store) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	template, ok := into.(*unstructured.Unstructured)
	if !ok {
		into.SetLabels(map[string]string{clusterv1.GroupVersion.String(): "any"})
		return nil
	}
	for _, each := range s.objects {
		if each.GetKind() == template.GetKind() && each.GetName() == key.Name {
			each.DeepCopyInto(template)
			return nil
		}
	}
	return fmt.Errorf("no %s %s", template.GetKind(), key)
}

func load(objects []unstructured.Unstructured) (store, *clusterv1.Cluster, *controlplanev1.KubeadmControlPlane) {
	cluster, kcp := &clusterv1.Cluster{}, &controlplanev1.KubeadmControlPlane{}
	for _, each := range objects {
		if into, ok := map[string]any{"Cluster": cluster, "KubeadmControlPlane": kcp}[each.GetKind()]; ok {
			serve.Must(runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(each.Object, into, true))
		}
	}
	return store{objects: objects}, cluster, kcp
}

func reasons(before, after []unstructured.Unstructured, isJoin bool) []string {
	reader, cluster, kcp := load(before)
	machine := must(desiredstate.ComputeDesiredMachine(kcp, cluster, "", nil))
	name := machine.Name
	config := must(desiredstate.ComputeDesiredKubeadmConfig(kcp, cluster, isJoin, name, nil))
	infra := must(desiredstate.ComputeDesiredInfraMachine(ctx, reader, kcp, cluster, name, nil))
	// Without this reference the check passes over the KubeadmConfig in silence.
	machine.Spec.Bootstrap.ConfigRef = clusterv1.ContractVersionedObjectReference{
		APIGroup: bootstrapv1.GroupVersion.Group, Kind: "KubeadmConfig", Name: name,
	}
	machine.CreationTimestamp = now

	reader, cluster, kcp = load(after)
	_, result, err := pkg.UpToDate(ctx, reader, cluster, machine, kcp, &later,
		map[string]*unstructured.Unstructured{name: infra}, map[string]*bootstrapv1.KubeadmConfig{name: config})
	serve.Must(err)
	return result.LogMessages
}

func main() {
	var requests []struct{ Before, After []unstructured.Unstructured }
	serve.Must(json.NewDecoder(os.Stdin).Decode(&requests))
	answers := make([]map[string][]string, len(requests))
	for index, each := range requests {
		answers[index] = map[string][]string{
			"init": reasons(each.Before, each.After, false),
			"join": reasons(each.Before, each.After, true),
		}
	}
	serve.Must(json.NewEncoder(os.Stdout).Encode(answers))
}
