import type { Chart } from '../../contract/provider.ts';
import { proxyOf } from '../../intent/node-settings.ts';
import { ON_CONTROL_PLANE, proxyEnvironment, TOLERATE_ALL } from '../addons/chart-values.ts';
import type { AwsCluster } from './schema.ts';

export const EBS_CHART = 'aws-ebs-csi-driver';

/** Both log in through the control plane's instance profile. */
export function chart(cluster: AwsCluster, addon: 'cloudController' | 'csi'): Chart {
  if (addon === 'cloudController') {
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
