import type { Prerequisite } from '../../contract/part.ts';
import type { Provider } from '../../contract/provider.ts';
import { DEFAULT_NAMESPACE } from '../../intent/defaults.ts';
import { annotation, findObject, MARK, type KubeObject } from '../../lib/kube.ts';
import { CLUSTER } from './kinds.ts';

export function prerequisites(objects: readonly KubeObject[], { roles }: Provider): Prerequisite[] {
  const cluster = findObject(objects, CLUSTER);
  const namespace = cluster?.metadata.namespace ?? DEFAULT_NAMESPACE;
  const host = cluster && annotation(cluster, MARK.apiHost);
  const record = `A DNS record ${host} for the API's load balancer, which nodes and the management cluster can resolve before the first machine boots`;
  const { providers } = roles.controlPlane;
  return [
    { category: 'provider', text: `Cluster API 1.13 or 1.14${providers ? `, with ${providers}` : ''}` },
    { category: 'namespace', text: `Namespace ${namespace}`, command: `kubectl create namespace ${namespace}` },
    ...(host ? [{ category: 'cloud' as const, text: record }] : []),
  ];
}
