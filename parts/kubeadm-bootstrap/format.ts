import { SECRET_FILE_MODE } from '../../intent/defaults.ts';
import type { Group } from '../../intent/group.ts';
import type { NodeFile, Text } from '../../intent/node-setup.ts';
import type { TrustStore } from '../machines/containerd.ts';
import type { BootstrapFile, KubeadmConfigSpec } from './types.ts';

/** How a node setup reaches a machine, in one of the two formats that Cluster API writes. */
export interface Format {
  /** A node's name or a flag's value, which stand in kubeadm's configuration. */
  setting(text: Text, group: Group): string;
  command(text: Text, group: Group): string;
  file(file: NodeFile): BootstrapFile;
  /** Run before all other commands. */
  prelude(group: Group): string[];
  /** What else the bootstrap configuration says. */
  fields(group: Group): KubeadmConfigSpec;
  /** About what a text takes in the user data. */
  bytes(text: string): number;
  trustStore: TrustStore;
  /** A shell's condition that holds on the one machine that runs `kubeadm init`. */
  isFirstNode: string;
}

/**
 * Cluster API pastes content into a YAML `|` block, which keeps text only if it starts with a visible character and
 * ends in exactly one line break.
 */
export const fitsBlock = (text: string): boolean => /^[!-~][\t\n -~]*$/.test(text) && /[^\n]\n$/.test(text);

/** Content that would not arrive as it stands travels as base64. */
export function encodeFile(file: NodeFile, survives: (content: string) => boolean): BootstrapFile {
  const { path, content = '', template, secret, key = '', encoding, mode, owner, append } = file;
  const permissions = (mode ?? (secret && SECRET_FILE_MODE))?.padStart(4, '0');
  const head = { path, owner, permissions, append: append || undefined };
  if (secret) return { ...head, encoding, contentFrom: { secret: { name: secret, key } } };
  if (template || survives(content)) return { ...head, content: template || content };
  return content ? { ...head, encoding: 'base64', content: Buffer.from(content).toString('base64') } : head;
}

export function decodeContent({ content = '', encoding }: BootstrapFile): string {
  return encoding === 'base64' ? Buffer.from(content, 'base64').toString() : content;
}
