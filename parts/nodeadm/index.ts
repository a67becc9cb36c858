import type { Bootstrap } from '../../contract/part.ts';
import { forSetup } from '../cloud-init/prerequisites.ts';
import { SETUP_FIELDS } from '../machines/bootstrap.ts';
import { containerdSetup } from '../machines/containerd.ts';
import { draftNodes, refuseCredentials } from './import.ts';
import { NODEADM, SCRIPT } from './kinds.ts';
import { bootstrapBytes, configOf, joiningIn, TRUST_STORE } from './objects.ts';
import { RULES } from './rules.ts';

/** Joins a machine to EKS with nodeadm, or with the script that came before it. */
export const nodeadm: Bootstrap = {
  title: 'nodeadm',
  honours: ['pools.*.nodes', ...SETUP_FIELDS],
  reasons: Object.fromEntries(
    ['nodes.format', 'pools.*.nodes.format'].map((field) => [field, "a pool's os decides how its machines are set up"]),
  ),
  rules: RULES,
  kinds: [NODEADM.config, NODEADM.template, SCRIPT.config, SCRIPT.template],
  setup: (pool) => containerdSetup(pool, TRUST_STORE),
  bootstrapBytes,
  configOf,
  prerequisites: (objects) =>
    objects.flatMap((object) => {
      const config = joiningIn(object);
      return config ? forSetup(objects, config, config.before) : [];
    }),
  draftNodes,
  refuseCredentials,
};
