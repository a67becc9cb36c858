import { DEFAULT_NAMESPACE } from '../../intent/defaults.ts';
import { specOf, type KubeObject } from '../../lib/kube.ts';

const LIMITS = { eksClusterName: 100, eksNodegroupName: 64 };
type NameField = keyof typeof LIMITS;

/** The name that an object has in EKS. Undefined if it states none, and the webhook would take a hash for one. */
export function eksNameOf(object: KubeObject, field: NameField): string | undefined {
  const { name, namespace = DEFAULT_NAMESPACE } = object.metadata;
  const joined = `${namespace}_${name.replaceAll('.', '_')}`;
  return (
    specOf<Partial<Record<NameField, string>>>(object)[field] || (joined.length < LIMITS[field] ? joined : undefined)
  );
}

/** As the webhook leaves it. */
export function withEksName(object: KubeObject, field: NameField): KubeObject {
  return { ...object, spec: { ...specOf<object>(object), [field]: eksNameOf(object, field) } };
}
