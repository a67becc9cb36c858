import { NEXT_EDITION } from '../../intent/edition.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { valueAt } from '../../lib/paths.ts';
import { storageClassRule } from '../addons/storage-classes.ts';
import { DELIVERED_SECRET } from './addons.ts';
import { addressChoice, groupWithFurtherNetworks, leavesAddressOpen, setsOwn } from './cloud-config.ts';
import type { OpenStack, OpenStackCluster } from './schema.ts';

function writesCloudConfig(cluster: OpenStackCluster): boolean {
  const controller = cluster.addon('cloudController');
  return controller !== undefined && !controller.resourceSet && !controller.values?.cloudConfigContents;
}

export const ADDON_RULES: Rule<OpenStack>[] = [
  storageClassRule(['storageClass']),
  {
    id: 'openstack-secret-shared',
    severity: 'warning',
    why: "In edition 1 the cloud controller's chart owns the Secret that a resource set delivers, and Helm fails if it comes second.",
    fix: `give cloudController the same resourceSet, or ${NEXT_EDITION}`,
    cluster(cluster, report) {
      const controller = cluster.addon('cloudController');
      if (!controller || controller.resourceSet || !cluster.addon('csi')?.resourceSet) return;
      const [name, create] = ['name', 'create'].map((key) => valueAt(controller.values, ['secret', key]));
      if (!cluster.has('separateSecrets') && name === undefined && create !== false) {
        report(
          'addons.csi.resourceSet',
          `the resourceSet and the chart of cloudController both write the Secret kube-system/${DELIVERED_SECRET}`,
        );
      }
    },
  },
  {
    id: 'openstack-node-address',
    severity: 'warning',
    why: "The cloud controller takes a node's address from whichever port Neutron lists first.",
    fix: "give each zone its cidr, or set cloudConfig.networking.internal-network-name in the cloud controller's values",
    cluster(cluster, report) {
      const group = groupWithFurtherNetworks(cluster);
      if (!group || !writesCloudConfig(cluster) || !leavesAddressOpen(cluster)) return;
      const canChoose = addressChoice(cluster) !== undefined;
      if (canChoose && cluster.has('nodeAddress')) return;
      report(
        group.at('networks'),
        `a node of ${group.title} may get its InternalIP from one of its further networks`,
        canChoose ? NEXT_EDITION : undefined,
      );
    },
  },
  {
    id: 'openstack-service-balancers',
    severity: 'warning',
    why: "In edition 1 the cloud controller asks for amphora load balancers, whichever provider the API's has.",
    fix: `set lb-provider: ovn, lb-method: SOURCE_IP_PORT and manage-security-groups: true under cloudConfig.loadBalancer in its values, or ${NEXT_EDITION}`,
    cluster(cluster, report) {
      if (cluster.settings.loadBalancer !== 'ovn' || cluster.has('serviceBalancers')) return;
      if (writesCloudConfig(cluster) && !setsOwn(cluster, 'loadBalancer', 'lb-provider', 'enabled'))
        report('openstack.loadBalancer', 'the API has an ovn load balancer, but Services will ask for amphora');
    },
  },
  {
    id: 'openstack-volume-binding',
    severity: 'warning',
    why: "In edition 1 Cinder's storage classes make a volume before its pod has a node, so the two can end up in different zones.",
    fix: `define classes with WaitForFirstConsumer under storageClass.custom in its values, or ${NEXT_EDITION}`,
    cluster(cluster, report) {
      const csi = cluster.addon('csi');
      if (!csi || csi.storageClasses || cluster.has('storageClasses') || cluster.zoneNames.length < 2) return;
      if (['enabled', 'custom'].every((key) => valueAt(csi.values, ['storageClass', key]) === undefined))
        report('addons.csi', 'the storage classes of csi lack WaitForFirstConsumer, which a cluster with zones needs');
    },
  },
];
