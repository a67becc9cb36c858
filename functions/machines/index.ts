import { newObject, refTo } from '../../contract/objects.ts';
import { kindIn, type Provider } from '../../contract/provider.ts';
import type { Cluster } from '../../intent/cluster.ts';
import { KUBEADM_PORT, type ClusterSpec } from '../../lib/cluster-api.ts';
import { MARK, type KubeObject } from '../../lib/kube.ts';
import { unless } from '../../lib/sparse.ts';
import { CLUSTER } from '../../parts/cluster/kinds.ts';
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
      kindIn(provider, 'control-plane', 'hosted-control-plane'),
      cluster.controlPlane.name,
    ),
    infrastructureRef: refTo(cluster, kindIn(provider, 'infrastructure'), cluster.name),
  };
  const annotations = provider.kubeadm && {
    [MARK.cni]: cluster.cnis.join(),
    [MARK.mtu]: cluster.spec.network?.mtu?.toString(),
  };
  return newObject(cluster, CLUSTER, { name: cluster.name, labels: cluster.intent.labels, annotations }, { spec });
}

export const machines: Stage = ({ cluster, provider, objects }) => {
  objects.push(clusterObject(cluster, provider));
  if (!provider.kubeadm) return;
  const templateKind = kindIn(provider, 'machine-template');
  objects.push(controlPlaneObject(cluster.controlPlane, templateKind), ...healthChecks(cluster.controlPlane));
  for (const pool of cluster.pools) objects.push(...poolObjects(pool, provider, templateKind), ...healthChecks(pool));
};
