import { templateSpecOf, type KubeObject } from '../../lib/kube.ts';
import { FROZEN_TEMPLATE, type Updates } from '../updates.ts';
import { KIND, ownerOfPool, type MachineSpec } from './types.ts';

const machine = (template: KubeObject | undefined): MachineSpec => (template ? templateSpecOf(template) : {});

export const updates: Updates = {
  imageOf: (template) => machine(template).template,
  harm({ before, after }) {
    const [old, next] = [machine(before.template), machine(after.template)];
    const [from, to] = [ownerOfPool(old.resourcePool), ownerOfPool(next.resourcePool)];
    if (!old.server || !next.server || !from || !to || from === to) return undefined;
    return `compute cluster ${from} → ${to}: the cluster module stays in the old one, so the new machines silently lose their anti-affinity; retire the zone and add one of another name`;
  },
  kinds: {
    [KIND.cluster]: {
      written: () => ['clusterModules'],
      words: { controlPlaneEndpoint: 'API endpoint', failureDomainSelector: 'zones' },
      rules: [
        {
          fields: ['server'],
          effect: 'ineffective',
          because: 'no webhook guards it, and the existing VMs stay on the old vCenter',
        },
        {
          fields: ['controlPlaneEndpoint'],
          effect: 'ineffective',
          because: 'the Cluster, the certificates and every kubeconfig keep the old address',
        },
        {
          fields: ['disableClusterModule'],
          effect: 'ineffective',
          because: 'the existing modules are never cleaned up',
          when: ({ after }) => after === true,
        },
      ],
    },
    [KIND.template]: {
      words: {
        'template.spec.template': 'image',
        'template.spec.numCPUs': 'cpu',
        'template.spec.memoryMiB': 'memory (Mi)',
        'template.spec.diskGiB': 'disk (Gi)',
        'template.spec.dataDisks': 'disk',
        'template.spec.storagePolicyName': 'storagePolicy',
        'template.spec.network.devices': 'interface',
        'template.spec.server': 'anti-affinity on server',
        'template.metadata.annotations': 'zone',
      },
      rules: [FROZEN_TEMPLATE],
    },
    [KIND.failureDomain]: {
      words: { topology: 'zone' },
      rules: [{ fields: [''], effect: 'refused', because: 'a failure domain cannot change under its name' }],
    },
    [KIND.zone]: {
      defaulted: { controlPlane: true },
      words: { placementConstraint: 'zone' },
      rules: [
        { fields: ['controlPlane'], effect: 'in-place' },
        { fields: [''], effect: 'ineffective', because: 'it is applied to the existing VMs, whose webhook refuses it' },
      ],
    },
  },
};
