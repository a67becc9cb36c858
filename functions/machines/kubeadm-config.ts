import { bootstrapOf } from '../../intent/bootstrap.ts';
import type { Group } from '../../intent/group.ts';
import { taintsOf } from '../../intent/labels.ts';
import type { Setting } from '../../intent/node-settings.ts';
import type { KubeadmConfigSpec, NodeRegistration } from '../../lib/cluster-api.ts';
import { nonEmpty } from '../../lib/sparse.ts';
import { seconds } from '../../lib/units.ts';

export function valuesOf<T>(settings: Setting<T>[]): T[] | undefined {
  return nonEmpty(settings.map(({ value }) => value));
}

export function nodeRegistration(group: Group): NodeRegistration {
  const { nodeName, kubeletArgs } = bootstrapOf(group);
  return { name: nodeName, kubeletExtraArgs: valuesOf(kubeletArgs), taints: taintsOf(group) };
}

/** The part of a bootstrap configuration that cloud-init carries out, not kubeadm. */
export function machineSetup(group: Group): KubeadmConfigSpec {
  const { files, before, after, ssh } = bootstrapOf(group);
  return {
    files: valuesOf(files),
    preKubeadmCommands: valuesOf(before),
    postKubeadmCommands: valuesOf(after),
    users: ssh && [{ name: ssh.value.user, sudo: 'ALL=(ALL) NOPASSWD:ALL', sshAuthorizedKeys: ssh.value.keys }],
  };
}

export function deletion({ spec: { drainTimeout } }: Group): { nodeDrainTimeoutSeconds: number } | undefined {
  return drainTimeout === undefined ? undefined : { nodeDrainTimeoutSeconds: seconds(drainTimeout) };
}
