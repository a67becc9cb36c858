import type { Prerequisite, Provider } from '../contract/provider.ts';
import { MIRROR_FOLDER } from '../intent/node-files.ts';
import { AUTOSCALER, type ControlPlaneSpec, type KubeadmConfigSpec, type ResourceSetSpec } from '../lib/cluster-api.ts';
import { annotation, findObject, MARK, ofKind, specOf, templateSpecOf, type KubeObject } from '../lib/kube.ts';
import { CHART_PROXY, RESOURCE_SET } from '../parts/addons/kinds.ts';
import { CLUSTER } from '../parts/cluster/kinds.ts';
import { KUBEADM_CONTROL_PLANE } from '../parts/kubeadm-control-plane/kinds.ts';
import { CONFIG_TEMPLATE } from '../parts/kubeadm/kinds.ts';

export function bootstrapConfigs(objects: readonly KubeObject[]): KubeadmConfigSpec[] {
  return [
    ...ofKind(objects, KUBEADM_CONTROL_PLANE).map((object) => specOf<ControlPlaneSpec>(object).kubeadmConfigSpec ?? {}),
    ...ofKind(objects, CONFIG_TEMPLATE).map((object) => templateSpecOf<KubeadmConfigSpec>(object)),
  ];
}

function forBootstrap(objects: readonly KubeObject[], namespace: string): Prerequisite[] {
  return bootstrapConfigs(objects)
    .flatMap(({ files = [] }) => files)
    .flatMap(({ path, contentFrom }): Prerequisite[] => {
      if (contentFrom)
        return [
          {
            category: 'secret',
            text: `Secret ${namespace}/${contentFrom.secret.name} with the key ${contentFrom.secret.key}, for ${path}`,
          },
        ];
      return path.startsWith(`${MIRROR_FOLDER}/`)
        ? [
            {
              category: 'image',
              text: `In the images, for mirrors: containerd with config_path set to ${MIRROR_FOLDER}`,
            },
          ]
        : [];
    });
}

/** What a kubeadm cluster needs to become ready and to scale, and that its intent does not install. */
function missingAddons(objects: readonly KubeObject[], cluster: KubeObject, provider: Provider): string[] {
  const installed = new Set(objects.map((object) => annotation(object, MARK.addon)));
  const mtu = annotation(cluster, MARK.mtu);
  const cnis = (annotation(cluster, MARK.cni) ?? 'none').split(',').filter((cni) => !installed.has(cni));
  const isAutoscaled = objects.some((object) => annotation(object, AUTOSCALER.max) !== undefined);
  return [
    ...cnis.map(
      (cni) =>
        `${cni === 'none' ? 'A CNI, with its ports in network.allow' : `The CNI ${cni}, or addons.${cni}`}${mtu ? `, for a network MTU of ${mtu}` : ''}`,
    ),
    ...(installed.has('cloudController')
      ? []
      : [`The ${provider.title} cloud controller manager, or addons.cloudController`]),
    ...(isAutoscaled && !installed.has('autoscaler') ? ['The cluster autoscaler, or addons.autoscaler'] : []),
  ];
}

/** What must exist before one cluster's objects can work, each once. It reads objects, so `plan` can ask it of old ones. */
export function prerequisitesOf(objects: readonly KubeObject[], provider: Provider): Prerequisite[] {
  const cluster = findObject(objects, CLUSTER);
  if (!cluster) return [];
  const namespace = cluster.metadata.namespace ?? 'default';
  const resourceSets = ofKind(objects, RESOURCE_SET).flatMap(
    (object) => specOf<Partial<ResourceSetSpec>>(object).resources ?? [],
  );
  const all: Prerequisite[] = [
    {
      category: 'provider',
      text: `Cluster API 1.13 or 1.14${provider.kubeadm ? ', with both kubeadm providers' : ''}`,
    },
    { category: 'namespace', text: `Namespace ${namespace}`, command: `kubectl create namespace ${namespace}` },
    ...provider.prerequisites(objects),
    ...forBootstrap(objects, namespace),
    ...(findObject(objects, CHART_PROXY) ? [{ category: 'provider' as const, text: 'Helm add-on provider 0.6' }] : []),
    ...resourceSets.map(({ name }): Prerequisite => ({
      category: 'secret',
      text: `Secret ${namespace}/${name} of the type addons.cluster.x-k8s.io/resource-set, holding the manifest of the add-on's credentials`,
    })),
    ...(provider.kubeadm ? missingAddons(objects, cluster, provider) : []).map((text) => ({
      category: 'add-on' as const,
      text,
    })),
  ];
  return [...new Map(all.map((each) => [each.text, each])).values()];
}
