import type { Prerequisite } from '../../contract/part.ts';
import type { KubeObject } from '../../lib/kube.ts';
import { forSetup, TIME_CLIENT } from '../cloud-init/prerequisites.ts';
import { bootstrapConfigs } from './objects.ts';

const IGNITION_GATE: Prerequisite = {
  category: 'feature-gate',
  text: 'KubeadmBootstrapFormatIgnition on both kubeadm providers (EXP_KUBEADM_BOOTSTRAP_FORMAT_IGNITION=true)',
};

export function prerequisites(objects: readonly KubeObject[]): Prerequisite[] {
  return bootstrapConfigs(objects).flatMap((config) => [
    ...(config.format === 'ignition' ? [IGNITION_GATE] : config.ntp?.enabled ? [TIME_CLIENT] : []),
    ...forSetup(objects, config, config.preKubeadmCommands),
  ]);
}
