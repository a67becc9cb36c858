import type { Prerequisite } from '../../contract/part.ts';
import { secretNeeded } from '../../contract/prerequisites.ts';
import { DEFAULT_NAMESPACE } from '../../intent/defaults.ts';
import { findObject, type KubeObject } from '../../lib/kube.ts';
import { CLUSTER } from '../cluster/kinds.ts';
import { MIRROR_FOLDER } from '../machines/containerd.ts';
import { diskPrerequisites } from '../machines/disks.ts';
import type { BootstrapFile, SetupSpec } from './types.ts';

export const TIME_CLIENT: Prerequisite = {
  category: 'image',
  text: 'In the images, for ntp: chrony or systemd-timesyncd, or else cloud-init tries to install a client',
};

function forFile({ path, contentFrom }: BootstrapFile, namespace: string | undefined): Prerequisite[] {
  if (contentFrom) {
    const { name, key } = contentFrom.secret;
    return [secretNeeded(namespace, name, `for ${path}`, key)];
  }
  const text = `In the images, for mirrors: containerd with config_path set to ${MIRROR_FOLDER}`;
  return path.startsWith(`${MIRROR_FOLDER}/`) ? [{ category: 'image', text }] : [];
}

/** What the files and commands of one of a cluster's configurations need. */
export function forSetup(
  objects: readonly KubeObject[],
  { files = [] }: SetupSpec,
  commands: string[] = [],
): Prerequisite[] {
  const { namespace = DEFAULT_NAMESPACE } = findObject(objects, CLUSTER)?.metadata ?? {};
  return [...files.flatMap((file) => forFile(file, namespace)), ...diskPrerequisites(commands)];
}
