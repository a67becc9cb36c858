import { posix } from 'node:path';
import type { IKustomization } from '@kubernetes-models/flux-cd/kustomize.toolkit.fluxcd.io/v1/Kustomization';
import { deliveryName, policyOf, type Delivery } from './delivery.ts';

interface FluxOptions {
  namespace: string;
  source: string;
  rendered: string;
}

type Spec = NonNullable<IKustomization['spec']>;

export function fluxObjects(
  deliveries: readonly Delivery[],
  { namespace, source, rendered }: FluxOptions,
): IKustomization[] {
  const kustomization = (name: string, path: string, extra: Partial<Spec>): IKustomization => {
    // Removing the Kustomization must not remove the machines. The types of this release predate deletionPolicy.
    const orphan = { deletionPolicy: 'Orphan' };
    const spec: Spec = {
      interval: '10m',
      sourceRef: { kind: 'GitRepository', name: source },
      path: `./${posix.normalize(path)}`,
      prune: true,
      ...orphan,
      ...extra,
    };
    return { apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization', metadata: { name, namespace }, spec };
  };
  const shared = policyOf(deliveries);
  return [
    ...(shared ? [kustomization(shared.name, shared.path, { wait: true })] : []),
    ...deliveries.map(({ id, policy }) =>
      kustomization(deliveryName(id), `${rendered}/${id}`, { dependsOn: policy && [{ name: policy.name }] }),
    ),
  ];
}
