import { mapFrom } from '../../contract/importing.ts';
import { proxyOf } from '../../intent/node-settings.ts';
import { toList } from '../../lib/collections.ts';
import type { Json, JsonObject } from '../../lib/json.ts';
import { valueAt } from '../../lib/paths.ts';
import type { Chart } from '../addons/chart.ts';
import { onControlPlane, proxyEnvironment, TOLERATE_ALL } from '../addons/cloud.ts';
import { AS_DEFAULT_CLASS, classEntry, storageClassesOf } from '../addons/storage-classes.ts';
import { DEFAULTS, type AwsCluster } from './schema.ts';
import { isEdge } from './zones.ts';

export const EBS_CHART = 'aws-ebs-csi-driver';

// Both log in through the control plane's instance profile.

export function controllerChart(cluster: AwsCluster): Chart {
  return {
    repo: 'https://kubernetes.github.io/cloud-provider-aws',
    chart: 'aws-cloud-controller-manager',
    namespace: 'kube-system',
    values: {
      hostNetworking: true,
      args: ['--v=2', '--cloud-provider=aws', '--configure-cloud-routes=false'],
      tolerations: TOLERATE_ALL,
      env: proxyEnvironment(cluster),
    },
  };
}

const DEFAULT_CLASS = 'ebs-csi-default-sc';
const CLASS_PARAMETERS = { type: DEFAULTS['addons.*.storageClasses.*.type'], encrypted: 'true' };

/** The chart's own default class is not encrypted, and many edge zones lack its gp3. */
function chartsClasses(cluster: AwsCluster): JsonObject[] | undefined {
  const { defaultStorageClass, storageClasses: given } = cluster.addon('csi')?.values ?? {};
  if (!cluster.has('storageClasses') || (defaultStorageClass ?? given) !== undefined) return undefined;
  const ofType = (type: string) => ({ allowVolumeExpansion: true, parameters: { type, encrypted: 'true' } });
  return [
    { name: DEFAULT_CLASS, annotations: AS_DEFAULT_CLASS, ...ofType('gp3') },
    ...(cluster.zoneNames.some(isEdge) ? [{ name: 'ebs-csi-gp2', ...ofType('gp2') }] : []),
  ];
}

export function csiChart(cluster: AwsCluster): Chart {
  const proxy = proxyOf(cluster, cluster.controlPlane);
  const own = storageClassesOf(cluster, CLASS_PARAMETERS);
  const classes = own?.map(({ settings, ...metadata }) => ({ ...metadata, ...settings })) ?? chartsClasses(cluster);
  return {
    repo: 'https://kubernetes-sigs.github.io/aws-ebs-csi-driver',
    chart: EBS_CHART,
    namespace: 'kube-system',
    values: {
      controller: { region: cluster.settings.region, ...onControlPlane(cluster) },
      defaultStorageClass: classes ? undefined : { enabled: true },
      storageClasses: classes,
      proxy: proxy && { http_proxy: proxy.url, no_proxy: proxy.bypass },
    },
    replacesClasses: classes && !own ? [DEFAULT_CLASS] : undefined,
    classes: own,
  };
}

export function classesIn(values: Json | undefined): JsonObject | undefined {
  const classes = toList<Json>(valueAt(values, ['storageClasses']));
  return mapFrom(classes, (each) => classEntry(each, each, CLASS_PARAMETERS));
}
