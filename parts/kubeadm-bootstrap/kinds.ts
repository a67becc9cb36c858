import type { Kind } from '../../contract/kinds.ts';
import { IN_PLACE, type FieldChange } from '../../contract/updates.ts';
import { GROUP } from '../../lib/cluster-api.ts';
import { own } from '../../lib/collections.ts';
import { below } from '../../lib/paths.ts';
import { templateOf } from '../../lib/shape.ts';
import { describeMounts } from '../machines/disks.ts';
import { kubeadmConfigSpecShape } from './types.ts';

export const BOOTSTRAP_WORDS = {
  files: 'file',
  preKubeadmCommands: 'commands.before',
  postKubeadmCommands: 'commands.after',
  users: 'SSH user',
  'ntp.servers': 'ntp',
  ignition: 'Ignition unit',
  '*.nodeRegistration.kubeletExtraArgs': 'kubelet flag',
  '*.nodeRegistration.kubeletExtraArgs.node-labels': 'labels',
  '*.nodeRegistration.taints': 'taints',
  'clusterConfiguration.apiServer.certSANs': 'api.names',
  'clusterConfiguration.apiServer.extraArgs': 'apiServer flag',
  'clusterConfiguration.controllerManager.extraArgs': 'controllerManager flag',
  'clusterConfiguration.scheduler.extraArgs': 'scheduler flag',
  'clusterConfiguration.etcd.local.extraArgs': 'etcd flag',
  'clusterConfiguration.*.extraVolumes': 'mount',
};

/** `fileWords` has the field behind each generated file. */
export function describeSetupChange(
  { path, before, after }: FieldChange,
  fileWords: Readonly<Record<string, string>> = {},
): string | undefined {
  if (path.at(-1) === 'preKubeadmCommands') return describeMounts(before, after);
  const [file, ...within] = path.includes('files') ? path.slice(path.indexOf('files') + 1) : [];
  const field = own(fileWords, String(file));
  return field && `${field} ${within.length ? 'changed' : before ? 'removed' : 'added'}`;
}

export const BOOTSTRAP_DEFAULTS = { format: 'cloud-config', '*.nodeRegistration.imagePullPolicy': 'IfNotPresent' };

export const CONFIG_TEMPLATE: Kind = {
  apiVersion: `${GROUP.bootstrap}/v1beta2`,
  kind: 'KubeadmConfigTemplate',
  shape: templateOf(kubeadmConfigSpecShape),
  role: 'bootstrap',
  hashed: true,
  prune: 'freely',
  holdsUserText: true,
  references: [],
  updates: {
    defaulted: below('template.spec', BOOTSTRAP_DEFAULTS),
    words: below('template.spec', BOOTSTRAP_WORDS),
    describe: describeSetupChange,
    rules: [
      {
        fields: ['template.spec'],
        effect: 'ineffective',
        because: 'under the same name it reaches only machines made later',
      },
    ],
    otherwise: IN_PLACE,
  },
};
