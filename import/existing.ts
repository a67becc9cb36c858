import { follow, type Existing, type ExistingGroup } from '../contract/importing.ts';
import type { Role } from '../contract/kinds.ts';
import { declares, isHosted, type Provider } from '../contract/provider.ts';
import type { Registry } from '../contract/registry.ts';
import { GROUP, type ClusterSpec, type MachinePoolSpec, type ObjectRef } from '../lib/cluster-api.ts';
import { byText, own } from '../lib/collections.ts';
import { Refusal } from '../lib/diagnostics.ts';
import { groupOf, specOf, titleOf, type KubeObject, type ObjectType } from '../lib/kube.ts';
import { valueAt } from '../lib/paths.ts';

export interface Found extends Existing {
  registry: Registry;
}

/** Control planes that capifold does not build, and that people know under another name. */
const SERVICES: Readonly<Record<string, string>> = { AWSManagedControlPlane: 'EKS' };
const CLUSTER_API_ROLES: Role[] = ['cluster', 'control-plane', 'pool', 'bootstrap', 'health-check'];

/** `types` are those that to ask the API server for, in the versions that capifold reads. */
export function olderVersion(object: KubeObject, types: readonly ObjectType[]): Refusal {
  const resources = types.map(
    (type) => `${type.kind.toLowerCase()}s.${type.apiVersion.replace(/.*\//, '')}.${groupOf(type)}`,
  );
  const command = `kubectl get -n ${object.metadata.namespace ?? 'default'} -o yaml ${resources.join()}`;
  return new Refusal(
    `${titleOf(object)} is ${object.apiVersion}, which capifold does not read. The API server converts it:\n  ${command}`,
  );
}

function requireVersion(object: KubeObject, { kinds }: Registry): void {
  if (object.apiVersion === kinds.of(object)?.apiVersion) return;
  throw olderVersion(
    object,
    kinds.all.filter(({ role }) => CLUSTER_API_ROLES.includes(role)),
  );
}

function providerFor(cluster: KubeObject, registry: Registry): Provider {
  const { infrastructureRef, controlPlaneRef, topology } = specOf<ClusterSpec & { topology?: unknown }>(cluster);
  if (topology)
    throw new Refusal(
      `${titleOf(cluster)} is a ClusterClass topology. Its controller owns its objects, and would undo every change to them`,
    );
  const provider = registry.ofCluster(cluster);
  if (provider && declares(provider, controlPlaneRef)) return provider;
  const controlPlane = controlPlaneRef?.kind ?? 'no control plane';
  const service = own(SERVICES, controlPlane);
  // vSphere's supervisor mode uses the same kinds in a group of its own.
  const isInOtherGroup = infrastructureRef && infrastructureRef.apiGroup !== GROUP.infrastructure;
  const what = service
    ? `is an ${service} cluster (${controlPlane})`
    : isInOtherGroup
      ? `has ${infrastructureRef.kind}.${infrastructureRef.apiGroup}`
      : `has ${infrastructureRef?.kind ?? 'no infrastructure'} and ${controlPlane}`;
  throw new Refusal(`${titleOf(cluster)} ${what}, which capifold does not build`);
}

function findGroup(owner: KubeObject, nearby: readonly KubeObject[], provider: Provider): ExistingGroup {
  const { infrastructureRef: ref, failureDomain, bootstrap } = specOf<MachinePoolSpec>(owner).template.spec;
  if (!declares(provider, ref) || (provider.roles.bootstrap && !declares(provider, bootstrap.configRef))) {
    throw new Refusal(
      `${titleOf(owner)} uses ${ref.kind} and ${bootstrap.configRef?.kind ?? 'its own bootstrap data'}, which capifold does not build`,
    );
  }
  return { owner, template: follow(nearby, owner, ref), failureDomain: failureDomain || undefined };
}

export function findExisting(cluster: KubeObject, nearby: readonly KubeObject[], registry: Registry): Found {
  requireVersion(cluster, registry);
  const provider = providerFor(cluster, registry);
  const { infrastructureRef, controlPlaneRef } = specOf<ClusterSpec>(cluster);
  const controlPlane = follow(nearby, cluster, controlPlaneRef);
  const owners = nearby
    .filter(
      (object) =>
        registry.kinds.roleOf(object) === 'pool' &&
        specOf<MachinePoolSpec>(object).clusterName === cluster.metadata.name,
    )
    .sort((a, b) => byText(a.metadata.name, b.metadata.name));
  for (const object of [controlPlane, ...owners]) requireVersion(object, registry);
  const workers = owners.map((owner) => findGroup(owner, nearby, provider));
  // Cluster API's contract gives every control plane with machines this field.
  const machines = valueAt(controlPlane.spec, ['machineTemplate', 'spec', 'infrastructureRef']) as
    ObjectRef | undefined;
  return {
    provider,
    registry,
    cluster,
    infrastructure: follow(nearby, cluster, infrastructureRef),
    controlPlane,
    controlPlaneGroup: isHosted(provider)
      ? undefined
      : { owner: controlPlane, template: follow(nearby, controlPlane, machines) },
    workers,
    nearby,
  };
}
