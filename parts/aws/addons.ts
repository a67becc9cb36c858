import { proxyOf } from '../../intent/node-settings.ts';
import type { Chart } from '../addons/chart.ts';
import { ON_CONTROL_PLANE, proxyEnvironment, TOLERATE_ALL } from '../addons/cloud.ts';
import type { AwsCluster } from './schema.ts';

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

export function csiChart(cluster: AwsCluster): Chart {
  const proxy = proxyOf(cluster, cluster.controlPlane);
  return {
    repo: 'https://kubernetes-sigs.github.io/aws-ebs-csi-driver',
    chart: EBS_CHART,
    namespace: 'kube-system',
    values: {
      controller: { region: cluster.settings.region, ...ON_CONTROL_PLANE },
      defaultStorageClass: { enabled: true },
      proxy: proxy && { http_proxy: proxy.url, no_proxy: proxy.bypass },
    },
  };
}
