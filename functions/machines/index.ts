import type { Cluster } from '../../intent/cluster.ts';
import { CORE_API, GROUP, KUBEADM_PORT, type ClusterSpec } from '../../lib/cluster-api.ts';
import { MARK, type KubeObject } from '../../lib/kube.ts';
import { unless } from '../../lib/sparse.ts';
import { newObject, refTo } from '../../providers/objects.ts';
import type { Provider } from '../../providers/provider.ts';
import type { Stage } from '../stage.ts';
import { controlPlaneObject } from './control-plane.ts';
import { healthChecks } from './health-checks.ts';
import { poolObjects } from './pools.ts';

function clusterObject(cluster: Cluster, provider: Provider): KubeObject {
  const spec: ClusterSpec = {
    clusterNetwork: provider.kubeadm && {
      apiServerPort: unless(KUBEADM_PORT, cluster.apiPort),
      pods: { cidrBlocks: [cluster.pods] },
      services: { cidrBlocks: [cluster.services] },
    },
    controlPlaneRef: refTo(
      cluster,
      GROUP.controlPlane,
      provider.controlPlaneKind ?? 'KubeadmControlPlane',
      cluster.controlPlane.name,
    ),
    infrastructureRef: refTo(cluster, GROUP.infrastructure, provider.infrastructureKind, cluster.name),
  };
  const annotations = provider.kubeadm && {
    [MARK.cni]: cluster.cnis.join(),
    [MARK.mtu]: cluster.spec.network?.mtu?.toString(),
  };
  return newObject(
    cluster,
    { apiVersion: CORE_API, kind: 'Cluster', name: cluster.name, labels: cluster.intent.labels, annotations },
    { spec },
  );
}

export const machines: Stage = ({ cluster, provider, objects }) => {
  objects.push(clusterObject(cluster, provider));
  const { templateKind } = provider;
  if (templateKind === undefined) return;
  objects.push(controlPlaneObject(cluster.controlPlane, templateKind), ...healthChecks(cluster.controlPlane));
  for (const pool of cluster.pools) objects.push(...poolObjects(pool, provider, templateKind), ...healthChecks(pool));
};
