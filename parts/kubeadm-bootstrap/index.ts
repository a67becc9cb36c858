import type { Bootstrap } from '../../contract/part.ts';
import { containerdSetup } from '../machines/containerd.ts';
import { BOOT_RULES } from './boot-rules.ts';
import { bootstrapBytes, formatOf } from './encoding.ts';
import { IGNITION_RULES } from './ignition-rules.ts';
import { draftNodes, refuseCredentials } from './import.ts';
import { CONFIG_TEMPLATE } from './kinds.ts';
import { KUBELET_RULES } from './kubelet-rules.ts';
import { templateSpec } from './objects.ts';
import { prerequisites } from './prerequisites.ts';
import { RULES } from './rules.ts';
import { TEMPLATE_RULES } from './template-rules.ts';

export const kubeadmBootstrap: Bootstrap = {
  title: 'kubeadm bootstrap',
  honours: [
    '<group>.nodes',
    'nodes.format',
    'nodes.files',
    'nodes.commands',
    'nodes.kubeletArgs',
    'nodes.registryMirrors',
    'nodes.proxy',
    'nodes.trustedCAs',
    'nodes.sshKeys',
    'nodes.sshUser',
    'nodes.users',
    'nodes.ntp',
  ],
  rules: [...RULES, ...KUBELET_RULES, ...TEMPLATE_RULES, ...BOOT_RULES, ...IGNITION_RULES],
  kinds: [CONFIG_TEMPLATE],
  setup: (group) => containerdSetup(group, formatOf(group).trustStore),
  bootstrapBytes,
  templateSpec,
  prerequisites,
  draftNodes,
  refuseCredentials,
};
