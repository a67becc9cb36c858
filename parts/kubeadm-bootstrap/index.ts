import type { Bootstrap } from '../../contract/part.ts';
import { containerdSetup } from '../machines/containerd.ts';
import { BOOT_RULES } from './boot-rules.ts';
import { bootstrapBytes } from './cloud-config.ts';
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
    'nodes.files',
    'nodes.commands',
    'nodes.kubeletArgs',
    'nodes.registryMirrors',
    'nodes.proxy',
    'nodes.trustedCAs',
    'nodes.sshKeys',
    'nodes.sshUser',
  ],
  rules: [...RULES, ...KUBELET_RULES, ...TEMPLATE_RULES, ...BOOT_RULES],
  kinds: [CONFIG_TEMPLATE],
  setup: containerdSetup,
  bootstrapBytes,
  templateSpec,
  prerequisites,
  draftNodes,
  refuseCredentials,
};
