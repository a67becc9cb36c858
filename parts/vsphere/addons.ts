import { sortedSet } from '../../lib/collections.ts';
import { fitName } from '../../lib/names.ts';
import type { Chart } from '../addons/chart.ts';
import { furtherTaints, TOLERATE_ALL } from '../addons/cloud.ts';
import { siteOf } from './layout.ts';
import { tagCategories } from './objects.ts';
import type { VSphereCluster } from './schema.ts';

export const CONTROLLER_CHART = 'vsphere-cpi';
export const WORKLOAD_SECRET = 'vsphere-cloud-secret';

export function controllerChart(cluster: VSphereCluster): Chart {
  const { server, thumbprint } = cluster.settings;
  const { zoneNames } = cluster;
  const datacenters = (zoneNames.length ? zoneNames : [undefined]).flatMap(
    (zone) => siteOf(cluster, zone).datacenter ?? [],
  );
  return {
    repo: 'https://kubernetes.github.io/cloud-provider-vsphere',
    chart: CONTROLLER_CHART,
    namespace: 'kube-system',
    resourceSet: cluster.addon('cloudController')?.resourceSet ?? fitName(`${cluster.name}-cloud-credentials`),
    values: {
      config: {
        enabled: true,
        vcenter: server,
        datacenter: sortedSet(datacenters).join(),
        thumbprint: thumbprint?.toUpperCase(),
        // The chart's defaults name tag categories, which a cluster without zones need not have.
        ...(zoneNames.length ? tagCategories(cluster) : { region: '', zone: '' }),
        // Left on, the chart would write placeholder credentials.
        secret: { create: false, name: WORKLOAD_SECRET },
      },
      // The chart runs on the control plane, and by itself tolerates only a fixed list of taints.
      daemonset: furtherTaints(cluster).length ? { tolerations: TOLERATE_ALL } : undefined,
    },
  };
}
