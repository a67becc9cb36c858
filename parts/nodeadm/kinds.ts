import type { FieldChange } from '../../contract/updates.ts';
import { bootstrapKinds } from '../machines/bootstrap.ts';
import { describeMounts } from '../machines/disks.ts';
import { nodeadmSpecShape, scriptSpecShape } from './types.ts';

const WORDS = { files: 'file', users: 'SSH user', 'ntp.servers': 'ntp' };

function describe({ path, before, after }: FieldChange): string | undefined {
  if (/^pre\w+Commands$/.test(String(path.at(-1)))) return describeMounts(before, after);
  if (path.at(-1) !== 'flags' || !Array.isArray(before ?? []) || !Array.isArray(after ?? [])) return undefined;
  const [from = [], to = []] = [before, after] as (string[] | undefined)[];
  const only = (these: string[], others: string[]) =>
    these.filter((flag) => !others.includes(flag)).join(' ') || 'none';
  return `kubelet flags ${only(from, to)} → ${only(to, from)}`;
}

export const NODEADM = bootstrapKinds('NodeadmConfig', {
  shape: nodeadmSpecShape,
  words: { ...WORDS, preNodeadmCommands: 'commands.before' },
  describe,
});

/** For images that join with /etc/eks/bootstrap.sh, as Amazon Linux 2 does. */
export const SCRIPT = bootstrapKinds('EKSConfig', {
  shape: scriptSpecShape,
  words: {
    ...WORDS,
    kubeletExtraArgs: 'kubelet flag',
    preBootstrapCommands: 'commands.before',
    postBootstrapCommands: 'commands.after',
  },
  describe,
});
