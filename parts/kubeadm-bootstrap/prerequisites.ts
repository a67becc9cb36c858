import type { Prerequisite } from '../../contract/part.ts';
import { secretNeeded } from '../../contract/prerequisites.ts';
import { DEFAULT_NAMESPACE } from '../../intent/defaults.ts';
import { findObject, type KubeObject } from '../../lib/kube.ts';
import { CLUSTER } from '../cluster/kinds.ts';
import { MIRROR_FOLDER } from '../machines/containerd.ts';
import { diskPrerequisites } from '../machines/disks.ts';
import { bootstrapConfigs } from './objects.ts';
import type { BootstrapFile } from './types.ts';

const IGNITION_GATE: Prerequisite = {
  category: 'feature-gate',
  text: 'KubeadmBootstrapFormatIgnition on both kubeadm providers (EXP_KUBEADM_BOOTSTRAP_FORMAT_IGNITION=true)',
};

const TIME_CLIENT: Prerequisite = {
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

export function prerequisites(objects: readonly KubeObject[]): Prerequisite[] {
  const { namespace = DEFAULT_NAMESPACE } = findObject(objects, CLUSTER)?.metadata ?? {};
  return bootstrapConfigs(objects).flatMap(({ files = [], preKubeadmCommands = [], format, ntp }) => [
    ...(format === 'ignition' ? [IGNITION_GATE] : ntp?.enabled ? [TIME_CLIENT] : []),
    ...files.flatMap((file) => forFile(file, namespace)),
    ...diskPrerequisites(preKubeadmCommands),
  ]);
}
