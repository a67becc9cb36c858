import type { Existing, ExistingGroup } from '../contract/importing.ts';
import { typeNamedBy } from '../contract/kinds.ts';
import type { Provider } from '../contract/provider.ts';
import type { Registry } from '../contract/registry.ts';
import { bootstrapConfigs } from '../functions/prerequisites.ts';
import {
  CORE_API,
  GROUP,
  type ClusterSpec,
  type ControlPlaneSpec,
  type MachinePoolSpec,
  type ObjectRef,
} from '../lib/cluster-api.ts';
import { byText, own } from '../lib/collections.ts';
import { credentialIn } from '../lib/credentials.ts';
import { Refusal } from '../lib/diagnostics.ts';
import { decodeContent } from '../lib/escape.ts';
import { findObject, specOf, titleOf, type KubeObject } from '../lib/kube.ts';

export interface Found extends Existing {
  provider: Provider;
  registry: Registry;
}

const CORE_RESOURCES = [
  ...['clusters', 'machinedeployments', 'machinepools', 'machinehealthchecks'].map(
    (resource) => `${resource}.v1beta2.${GROUP.core}`,
  ),
  `kubeadmcontrolplanes.v1beta2.${GROUP.controlPlane}`,
  `kubeadmconfigtemplates.v1beta2.${GROUP.bootstrap}`,
];

export function olderVersion(object: KubeObject, resources: string): Refusal {
  const command = `kubectl get -n ${object.metadata.namespace ?? 'default'} -o yaml ${resources}`;
  return new Refusal(
    `${titleOf(object)} is ${object.apiVersion}, which capifold does not read. The API server converts it:\n  ${command}`,
  );
}

export function follow(nearby: readonly KubeObject[], from: KubeObject, ref: ObjectRef | undefined): KubeObject {
  const type = typeNamedBy(ref);
  const target = type && findObject(nearby, type, ref?.name);
  if (!target)
    throw new Refusal(
      `${titleOf(from)} refers to ${ref ? `${ref.kind}/${ref.name}, which is not among the input` : 'nothing'}`,
    );
  return target;
}

function providerFor(cluster: KubeObject, registry: Registry): Provider {
  if (cluster.apiVersion !== CORE_API) throw olderVersion(cluster, CORE_RESOURCES.join());
  const { infrastructureRef, controlPlaneRef, topology } = specOf<ClusterSpec & { topology?: unknown }>(cluster);
  if (topology)
    throw new Refusal(
      `${titleOf(cluster)} is a ClusterClass topology. Its controller owns its objects, and would undo every change to them`,
    );
  const controlPlane = controlPlaneRef?.kind ?? 'no control plane';
  const service = registry.providers.map(({ notImported }) => own(notImported, controlPlane)).find(Boolean);
  if (service)
    throw new Refusal(`${titleOf(cluster)} is an ${service} cluster (${controlPlane}), which capifold does not build`);
  // vSphere's supervisor mode uses the same kinds in a group of its own.
  if (infrastructureRef && infrastructureRef.apiGroup !== GROUP.infrastructure)
    throw new Refusal(
      `${titleOf(cluster)} has ${infrastructureRef.kind}.${infrastructureRef.apiGroup}, which capifold does not build`,
    );
  const provider = registry.ofCluster(cluster);
  if (!provider?.kinds.some(({ kind }) => kind === controlPlane))
    throw new Refusal(
      `${titleOf(cluster)} has ${infrastructureRef?.kind ?? 'no infrastructure'} and ${controlPlane}, which capifold does not build`,
    );
  return provider;
}

export function findExisting(cluster: KubeObject, nearby: readonly KubeObject[], registry: Registry): Found {
  const provider = providerFor(cluster, registry);
  const { infrastructureRef, controlPlaneRef } = specOf<ClusterSpec>(cluster);
  const controlPlane = follow(nearby, cluster, controlPlaneRef);
  const owners = nearby.filter(
    (object) =>
      registry.kinds.roleOf(object) === 'pool' && specOf<MachinePoolSpec>(object).clusterName === cluster.metadata.name,
  );
  const older = [controlPlane, ...owners].find(({ apiVersion }) => !apiVersion.endsWith('/v1beta2'));
  if (older) throw olderVersion(older, CORE_RESOURCES.join());
  const workers = owners
    .sort((a, b) => byText(a.metadata.name, b.metadata.name))
    .map((owner): ExistingGroup => {
      const { infrastructureRef: ref, failureDomain, bootstrap } = specOf<MachinePoolSpec>(owner).template.spec;
      if (
        !provider.kinds.some(({ kind }) => kind === ref.kind) ||
        (provider.kubeadm && bootstrap.configRef?.kind !== 'KubeadmConfigTemplate')
      ) {
        throw new Refusal(
          `${titleOf(owner)} uses ${ref.kind} and ${bootstrap.configRef?.kind ?? 'its own bootstrap data'}, which capifold does not build`,
        );
      }
      return { owner, template: follow(nearby, owner, ref), failureDomain: failureDomain || undefined };
    });
  const controlPlaneGroup = provider.kubeadm && {
    owner: controlPlane,
    template: follow(
      nearby,
      controlPlane,
      specOf<ControlPlaneSpec>(controlPlane).machineTemplate.spec.infrastructureRef,
    ),
  };
  return {
    provider,
    registry,
    cluster,
    infrastructure: follow(nearby, cluster, infrastructureRef),
    controlPlane,
    controlPlaneGroup,
    workers,
    nearby,
  };
}

/** An intent is committed, so it must not inherit what should never have been in a manifest. */
export function refuseCredentials(object: KubeObject): void {
  for (const { files = [], preKubeadmCommands = [], postKubeadmCommands = [], users = [] } of bootstrapConfigs([
    object,
  ])) {
    const texts = [
      ...files.map((file) => ({ place: `the file ${file.path}`, found: credentialIn(decodeContent(file)) })),
      ...[...preKubeadmCommands, ...postKubeadmCommands].map((text) => ({
        place: 'a command',
        found: credentialIn(text),
      })),
      ...users.map((user) => ({
        place: `the user ${user.name}`,
        found: 'passwd' in user ? 'a password hash' : undefined,
      })),
    ];
    const { place, found } = texts.find((text) => text.found) ?? {};
    if (!found) continue;
    throw new Refusal(
      `${titleOf(object)}: ${place} holds ${found}. Move it to a Secret first, which replaces these machines once:\n` +
        `  kubectl create secret generic NAME -n ${object.metadata.namespace ?? 'default'} --from-file=content=FILE\n` +
        '  then give the file contentFrom: {secret: {name: NAME, key: content}}, or the user passwdFrom, and import again',
    );
  }
}
