import type { Group } from '../../intent/group.ts';
import { taintsOf } from '../../intent/labels.ts';
import type { Setting } from '../../intent/node-settings.ts';
import { flagOf, setupOf, type Flag } from '../../intent/node-setup.ts';
import type { JsonObject } from '../../lib/json.ts';
import { isOfKind, specOf, templateSpecOf, type KubeObject } from '../../lib/kube.ts';
import { matchingPaths, valueAt, type Path } from '../../lib/paths.ts';
import { nonEmpty } from '../../lib/sparse.ts';
import { unescapeJinja } from './cloud-config.ts';
import { encodedSetupOf, formatOf } from './encoding.ts';
import { CONFIG_TEMPLATE } from './kinds.ts';
import type { KubeadmConfigSpec, NodeRegistration } from './types.ts';
import type { Argument } from './types.ts';

export function valuesOf<T>(settings: Setting<T>[]): T[] | undefined {
  return nonEmpty(settings.map(({ value }) => value));
}

export function nodeRegistration(group: Group): NodeRegistration {
  const { nodeName, kubeletArgs } = encodedSetupOf(group);
  return { name: nodeName, kubeletExtraArgs: valuesOf(kubeletArgs), taints: taintsOf(group) };
}

export const FULL_SUDO = 'ALL=(ALL) NOPASSWD:ALL';

/** To cloud-init, the image's own user, who gets the cloud's key pair. Any list of users without it replaces it. */
export const IMAGE_USER = 'default';

/** The part of a bootstrap configuration that cloud-init or Ignition carries out, not kubeadm. */
export function machineSetup(group: Group): KubeadmConfigSpec {
  const { files, before, after } = encodedSetupOf(group);
  const { users, timeServers } = setupOf(group);
  const keepsImageUser = users.length > 0 && group.sshKeyName !== undefined && group.format === 'cloud-config';
  return {
    files: valuesOf(files),
    preKubeadmCommands: valuesOf(before),
    postKubeadmCommands: valuesOf(after),
    users: nonEmpty([
      ...users.map(({ value: { name, sudo, groups, shell, sshKeys } }) => ({
        name,
        sudo: sudo ? FULL_SUDO : undefined,
        // Ignition's template splits at exactly this.
        groups: groups.join(', ') || undefined,
        shell,
        sshAuthorizedKeys: nonEmpty(sshKeys),
      })),
      ...(keepsImageUser ? [{ name: IMAGE_USER }] : []),
    ]),
    ntp: nonEmpty(timeServers) && { enabled: true, servers: timeServers },
    ...formatOf(group).fields(group),
  };
}

export function templateSpec(pool: Group): JsonObject {
  return {
    template: { spec: { joinConfiguration: { nodeRegistration: nodeRegistration(pool) }, ...machineSetup(pool) } },
  };
}

/** The bootstrap data in some objects. A kubeadm control plane holds its own, in the same form as a template. */
export function bootstrapConfigs(objects: readonly KubeObject[]): KubeadmConfigSpec[] {
  return objects.flatMap((object) =>
    isOfKind(object, CONFIG_TEMPLATE)
      ? templateSpecOf<KubeadmConfigSpec>(object)
      : (specOf<{ kubeadmConfigSpec?: KubeadmConfigSpec }>(object).kubeadmConfigSpec ?? []),
  );
}

export const fileAt = ({ files }: KubeadmConfigSpec, path: string) => files?.find((file) => file.path === path);

/** The places in an object that fit a pattern within its bootstrap data, if it has any. */
export function configPaths(object: KubeObject, pattern: string): Path[] {
  const config = isOfKind(object, CONFIG_TEMPLATE) ? 'spec.template.spec' : 'spec.kubeadmConfigSpec';
  return matchingPaths(object, `${config}.${pattern}`);
}

export const KUBELET_FLAGS = '*.nodeRegistration.kubeletExtraArgs';

/** Each list of flags at a pattern, with every flag's place in the object. */
export function flagsIn(object: KubeObject, pattern: string): Setting<Flag>[][] {
  return configPaths(object, pattern).map((path) =>
    (valueAt(object, path) as Argument[]).map(({ name, value }, index) =>
      flagOf(name, unescapeJinja(value) ?? { template: value }, [...path, index]),
    ),
  );
}
