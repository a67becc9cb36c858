import { own } from '../lib/collections.ts';
import type { JsonObject } from '../lib/json.ts';
import type { KubeObject } from '../lib/kube.ts';
import { contentHash } from '../lib/names.ts';
import { objectReferenceAt } from '../providers/objects.ts';
import type { KindFacts, Provider, Reference } from '../providers/provider.ts';

/** Among the kinds that every provider shares, those that `seal` does something for. */
const COMMON_KINDS: Readonly<Record<string, KindFacts>> = {
  Cluster: { prune: 'confirm' },
  KubeadmControlPlane: { prune: 'never', holdsUserText: true },
  KubeadmConfigTemplate: { hashed: true, holdsUserText: true },
  HelmChartProxy: { holdsUserText: true },
};

const MACHINE_REFERENCES = ['template.spec.infrastructureRef', 'template.spec.bootstrap.configRef'];

/** The infrastructure reference comes first. */
const REFERENCE_PATHS: Readonly<Record<string, string[]>> = {
  Cluster: ['infrastructureRef', 'controlPlaneRef'],
  KubeadmControlPlane: ['machineTemplate.spec.infrastructureRef'],
  MachineDeployment: MACHINE_REFERENCES,
  MachinePool: MACHINE_REFERENCES,
};

export function factsOf(kind: string, provider: Provider): KindFacts {
  return own(provider.kinds, kind) ?? own(COMMON_KINDS, kind) ?? {};
}

export function hashOf({ kind, spec }: KubeObject, provider: Provider): string {
  return contentHash(factsOf(kind, provider).hashedPart?.(spec as JsonObject) ?? spec);
}

/** Finds the references in the objects of one cluster. */
export function referenceFinder(
  objects: readonly KubeObject[],
  provider: Provider,
): (object: KubeObject) => Reference[] {
  const kinds = new Set(objects.map(({ kind }) => kind));
  const isEmitted = (kind: string) => kinds.has(kind);
  return (object) => [
    ...(own(REFERENCE_PATHS, object.kind) ?? []).flatMap((path) =>
      objectReferenceAt(object, ['spec', ...path.split('.')]),
    ),
    ...(provider.references?.(object, isEmitted) ?? []),
  ];
}
