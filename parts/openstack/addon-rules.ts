import { NEXT_EDITION } from '../../intent/edition.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { valueAt } from '../../lib/paths.ts';
import { kubeletOf } from '../flags/command-line.ts';
import { DELIVERED_SECRET } from './addons.ts';
import { addressChoice, groupWithFurtherNetworks } from './cloud-config.ts';
import type { OpenStack, OpenStackCluster } from './schema.ts';

/** Whether capifold writes the cloud controller's configuration, and the user's values leave these keys of it alone. */
function leavesUnset(cluster: OpenStackCluster, section: string, ...keys: string[]): boolean {
  const { resourceSet, values, version } = cluster.addon('cloudController') ?? {};
  const isSet = (key: string) => valueAt(values, ['cloudConfig', section, key]) !== undefined;
  return version !== undefined && !resourceSet && !values?.cloudConfigContents && !keys.some(isSet);
}

export const ADDON_RULES: Rule<OpenStack>[] = [
  {
    id: 'openstack-secret-shared',
    severity: 'warning',
    why: "In edition 1 the cloud controller's chart owns the Secret that a resource set delivers, and Helm fails if it comes second.",
    fix: `give cloudController the same resourceSet, or ${NEXT_EDITION}`,
    cluster(cluster, report) {
      const controller = cluster.addon('cloudController');
      if (!controller || controller.resourceSet || !cluster.addon('csi')?.resourceSet) return;
      if (!cluster.has('separateSecrets') && valueAt(controller.values, ['secret', 'name']) === undefined) {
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
      if (!group || !leavesUnset(cluster, 'networking', 'internal-network-name', 'address-sort-order')) return;
      const canChoose = addressChoice(cluster) !== undefined;
      if ((canChoose && cluster.has('nodeAddress')) || kubeletOf(group).has('node-ip')) return;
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
    fix: `set lb-provider: ovn and lb-method: SOURCE_IP_PORT under cloudConfig.loadBalancer in its values, or ${NEXT_EDITION}`,
    cluster(cluster, report) {
      if (cluster.settings.loadBalancer !== 'ovn' || cluster.has('serviceBalancers')) return;
      if (leavesUnset(cluster, 'loadBalancer', 'lb-provider', 'enabled'))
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
      if (!csi || cluster.has('storageClasses') || cluster.zoneNames.length < 2) return;
      if (['enabled', 'custom'].every((key) => valueAt(csi.values, ['storageClass', key]) === undefined))
        report('addons.csi', 'the storage classes of csi lack WaitForFirstConsumer, which a cluster with zones needs');
    },
  },
];
