import type { Prerequisite } from '../../contract/part.ts';
import type { Provider } from '../../contract/provider.ts';
import { DEFAULT_NAMESPACE } from '../../intent/defaults.ts';
import { findObject, type KubeObject } from '../../lib/kube.ts';
import { CLUSTER } from './kinds.ts';

export function prerequisites(objects: readonly KubeObject[], { roles }: Provider): Prerequisite[] {
  const namespace = findObject(objects, CLUSTER)?.metadata.namespace ?? DEFAULT_NAMESPACE;
  const { providers } = roles.controlPlane;
  return [
    { category: 'provider', text: `Cluster API 1.13 or 1.14${providers ? `, with ${providers}` : ''}` },
    { category: 'namespace', text: `Namespace ${namespace}`, command: `kubectl create namespace ${namespace}` },
  ];
}
