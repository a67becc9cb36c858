import type { Bootstrap } from '../../contract/part.ts';
import { containerdSetup } from '../machines/containerd.ts';
import { bootstrapBytes } from './cloud-config.ts';
import { draftNodes, refuseCredentials } from './import.ts';
import { CONFIG_TEMPLATE } from './kinds.ts';
import { templateSpec } from './objects.ts';
import { prerequisites } from './prerequisites.ts';
import { RULES } from './rules.ts';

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
  rules: RULES,
  kinds: [CONFIG_TEMPLATE],
  setup: containerdSetup,
  bootstrapBytes,
  templateSpec,
  prerequisites,
  draftNodes,
  refuseCredentials,
};
