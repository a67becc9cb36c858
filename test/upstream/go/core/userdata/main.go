// Turns bootstrap configurations into what a machine receives, with Cluster API's own code. It reads a
// JSON list of {version, pods, services, config} and writes one of {userData, kubeadm, faults}.
package main

import (
	"encoding/json"
	"os"

	"github.com/blang/semver/v4"
	validator "github.com/flatcar/ignition/config/v2_3"
	bootstrapv1 "sigs.k8s.io/cluster-api/api/bootstrap/kubeadm/v1beta2"
	"sigs.k8s.io/cluster-api/bootstrap/kubeadm/pkg/cloudinit"
	"sigs.k8s.io/cluster-api/bootstrap/kubeadm/pkg/ignition"
	"sigs.k8s.io/cluster-api/bootstrap/kubeadm/pkg/types"
	"sigs.k8s.io/cluster-api/bootstrap/kubeadm/pkg/types/upstream"

	"capifold.dev/conformance/serve"
)

type request struct {
	Version, Pods, Services string
	Config                  bootstrapv1.KubeadmConfigSpec
}

func must[T any](value T, err error) T {
	serve.Must(err)
	return value
}

func answer(each request) map[string]any {
	version, config := must(semver.ParseTolerant(each.Version)), each.Config
	// The controller adds a token when it bootstraps a machine.
	config.JoinConfiguration.Discovery.BootstrapToken = bootstrapv1.BootstrapTokenDiscovery{
		Token: "abcdef.0123456789abcdef", APIServerEndpoint: "127.0.0.1:6443", UnsafeSkipCAVerification: new(true),
	}
	join := must(types.MarshalJoinConfigurationForVersion(&config.JoinConfiguration, version))
	kubeadm := []string{join}
	if config.InitConfiguration.IsDefined() {
		cluster := &upstream.AdditionalData{KubernetesVersion: &each.Version, PodSubnet: &each.Pods, ServiceSubnet: &each.Services}
		kubeadm = append(kubeadm, must(types.MarshalClusterConfigurationForVersion(&config.ClusterConfiguration, version, cluster))+
			"---\n"+must(types.MarshalInitConfigurationForVersion(&config.InitConfiguration, version)))
	}
	input := &cloudinit.NodeInput{JoinConfiguration: join, BaseUserData: cloudinit.BaseUserData{
		AdditionalFiles: config.Files, Users: config.Users,
		PreKubeadmCommands: config.PreKubeadmCommands, PostKubeadmCommands: config.PostKubeadmCommands,
	}}
	if config.NTP.IsDefined() {
		input.NTP = &config.NTP
	}
	if config.Format != bootstrapv1.Ignition {
		return map[string]any{"userData": string(must(cloudinit.NewNode(input))), "kubeadm": kubeadm}
	}
	userData, faults := asIgnition(&ignition.NodeInput{NodeInput: input, Ignition: &config.Ignition})
	return map[string]any{"userData": string(userData), "kubeadm": kubeadm, "faults": faults}
}

// asIgnition also gives all that Cluster API, and then Ignition's own validator, find wrong or doubtful.
func asIgnition(input *ignition.NodeInput) ([]byte, string) {
	userData, warnings, err := ignition.NewNode(input)
	if err != nil {
		return nil, err.Error()
	}
	_, report, err := validator.Parse(userData)
	if err != nil {
		warnings += err.Error()
	}
	return userData, warnings + report.String()
}

func main() {
	var requests []request
	serve.Must(json.NewDecoder(os.Stdin).Decode(&requests))
	answers := make([]map[string]any, len(requests))
	for index, each := range requests {
		answers[index] = answer(each)
	}
	serve.Must(json.NewEncoder(os.Stdout).Encode(answers))
}
