import { firewallRule, type FirewallRule } from '../../intent/firewall.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { BASTION_UNUSABLE, bastionKey, hasBastion } from '../machines/bastion.ts';
import { resourceName } from './cloud-config.ts';
import { attachmentOf, portOn, wantsExternalNetwork } from './layout.ts';
import { flavorOf, volumeOf } from './machines.ts';
import type { OpenStack, OpenStackCluster } from './schema.ts';
import { param, type ClusterSpec } from './types.ts';

// The provider's group for a bastion admits SSH from everywhere, and takes no rules of ours. So the bastion's port is
// in the workers' group instead, which does.

const SSH = 22;
export const TO_BASTION = 'ssh-to-bastion';
export const FROM_BASTION = 'ssh-from-bastion';

export function bastionRules(cluster: OpenStackCluster): FirewallRule[] {
  if (!hasBastion(cluster)) return [];
  return [
    firewallRule(FROM_BASTION, { port: SSH }),
    firewallRule(TO_BASTION, { port: SSH, from: cluster.spec.bastion?.allowedCIDRs, to: 'workers' }),
  ];
}

export function bastionSpec(cluster: OpenStackCluster): ClusterSpec['bastion'] {
  if (!cluster.spec.bastion) return undefined;
  const { machine, image, disk, zone, floatingIP } = cluster.spec.bastion;
  // The controller writes what a port leaves open back into the spec, where Argo CD would see a difference.
  const { network = resourceName(cluster), subnet } = attachmentOf(cluster, zone);
  const isDeferred = cluster.settings.routed && cluster.zone(zone).subnet === undefined;
  const workers = param(`k8s-cluster-${cluster.namespace}-${cluster.name}-secgroup-worker`);
  return {
    enabled: hasBastion(cluster),
    spec: {
      ...flavorOf(machine),
      image: param(image.replaceAll('{version}', cluster.version)),
      sshKeyName: bastionKey(cluster),
      rootVolume: disk === undefined ? undefined : volumeOf(disk),
      ports: [{ ...portOn({ network, subnet: isDeferred ? undefined : subnet }), securityGroups: [workers] }],
    },
    availabilityZone: zone,
    floatingIP,
  };
}

export const BASTION_PLACE: Rule<OpenStack> = {
  ...BASTION_UNUSABLE,
  cluster(cluster, report) {
    if (!cluster.spec.bastion) return;
    const { zone, disk, floatingIP } = cluster.spec.bastion;
    const { firewall, network } = cluster.settings;
    if (firewall === 'none')
      report(
        'bastion',
        'with firewall: none, nothing would keep to bastion.allowedCIDRs',
        'use another openstack.firewall',
      );
    if (zone !== undefined && !cluster.hasZone(zone))
      report('bastion.zone', `the zone ${zone} is not in spec.zones`, 'add it there, or name another');
    else if (attachmentOf(cluster, zone).network !== network)
      report(
        'bastion.zone',
        `the provider wants the bastion on the cluster's network, which zone ${zone} is not`,
        'name another',
      );
    if (typeof disk === 'object' && disk.zone === 'machine' && zone === undefined)
      report(
        'bastion.disk.zone',
        "the volume follows its machine's zone, but the bastion has none",
        'add bastion.zone',
      );
    if (floatingIP && !(cluster.settings.externalNetwork ?? wantsExternalNetwork(cluster)))
      report(
        'bastion.floatingIP',
        'without an external network, the provider refuses a floating address',
        'set openstack.externalNetwork',
      );
  },
};
