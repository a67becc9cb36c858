import { API_CONFLICT, checkBalancerIsUsed } from '../../intent/rules/network.ts';
import type { Claim, Rule } from '../../intent/rules/rule.ts';
import { contains } from '../../lib/cidr.ts';
import type { Path } from '../../lib/paths.ts';
import { BASTION_RULES, hasBastion } from '../machines/bastion.ts';
import { BASTION_PLACE } from './bastion.ts';
import { isElsewhere, wantsExternalNetwork } from './layout.ts';
import type { OpenStack, OpenStackCluster, OpenStackGroup, PortOptions } from './schema.ts';

// Rules on the addresses by which a cluster is reached, and on its ports' firewalls.

function optionsIn(group: OpenStackGroup): (PortOptions & { at: Path })[] {
  const { port, networks = [] } = group.spec;
  return [
    { ...port, at: group.at('port') },
    ...networks.flatMap((entry, index) =>
      typeof entry === 'string' ? [] : { ...entry, at: group.at('networks', index) },
    ),
  ];
}

function ownRange(cluster: OpenStackCluster): string | undefined {
  const ofZones = cluster.zoneNames.flatMap((zone) =>
    isElsewhere(cluster, zone) ? [] : (cluster.zone(zone).cidr ?? []),
  );
  return cluster.spec.network?.nodes ?? ofZones[0];
}

const claim = (scope: string | undefined, address: string | undefined, field: string): Claim[] =>
  scope && address ? [{ key: `${scope} ${address}`, what: `the address ${address}`, field }] : [];

export const ACCESS_RULES: Rule<OpenStack>[] = [
  {
    ...API_CONFLICT,
    cluster(cluster, report) {
      const { api } = cluster.spec;
      for (const field of ['healthMonitor', 'floatingIP', 'fixedIP'] as const)
        if (api?.[field]) checkBalancerIsUsed(cluster, field, report);
      if (api?.floatingIP && api.internal)
        report('api.floatingIP', 'with api.internal, the API has no floating address');
    },
  },
  {
    id: 'openstack-address',
    why: "A fixed address lies in the cluster's subnet, and the provider takes a floating one away from whatever has it.",
    fix: 'choose another address',
    cluster(cluster, report) {
      const { api, bastion } = cluster.spec;
      const range = api?.fixedIP && ownRange(cluster);
      if (range && api.fixedIP && !contains(range, api.fixedIP))
        report('api.fixedIP', `${api.fixedIP} is not in ${range}`);
      if (bastion?.floatingIP && bastion.floatingIP === api?.floatingIP)
        report('bastion.floatingIP', `${bastion.floatingIP} is also api.floatingIP`);
    },
    claims: ({ spec: { api, bastion }, settings }) => [
      ...claim(`floating ${settings.externalNetwork}`, api?.floatingIP, 'api.floatingIP'),
      ...claim(`floating ${settings.externalNetwork}`, bastion?.floatingIP, 'bastion.floatingIP'),
      ...claim(settings.subnet, api?.fixedIP, 'api.fixedIP'),
    ],
  },
  {
    id: 'openstack-host-unaddressed',
    severity: 'warning',
    why: "The first machine needs the name at once, and the load balancer's address is known only just before.",
    fix: 'add api.floatingIP, or with api.internal api.fixedIP, and point the name at it',
    cluster({ spec: { api }, endpoint }, report) {
      if (api?.host && !endpoint && !(api.internal ? api.fixedIP : api.floatingIP))
        report('api.host', `${api.host} cannot point at the load balancer before the cluster is created`);
    },
  },
  ...BASTION_RULES,
  BASTION_PLACE,
  {
    id: 'openstack-bastion-private',
    severity: 'warning',
    why: 'Where the API needs no external network, capifold turns it off unless one is named, and that cannot change later.',
    fix: 'set openstack.externalNetwork: to a network, or to false for a bastion with a private address',
    cluster(cluster, report) {
      if (!hasBastion(cluster) || cluster.spec.bastion?.floatingIP) return;
      if (cluster.settings.externalNetwork === undefined && !wantsExternalNetwork(cluster))
        report('bastion', 'without openstack.externalNetwork, the bastion gets no floating address');
    },
  },
  {
    id: 'openstack-port-security',
    why: 'A port without security has neither groups nor allowed addresses, and the provider refuses its server.',
    fix: 'remove one of the two',
    cluster({ settings, spec }, report) {
      if (settings.firewall === 'none' && spec.network?.allow)
        report('network.allow', 'with firewall: none, there is no security group for network.allow');
    },
    group(group, report) {
      for (const { at, allowedAddresses } of optionsIn(group).filter(({ portSecurity }) => portSecurity === false)) {
        if (allowedAddresses) report([...at, 'allowedAddresses'], 'a port without security may send from any address');
        if (group.spec.securityGroups?.length)
          report(
            [...at, 'portSecurity'],
            `the provider puts the securityGroups of ${group.title} on every port, this one too`,
          );
      }
    },
  },
  {
    id: 'openstack-port-outside',
    severity: 'warning',
    why: 'The firewall admits nodes by their security group, and a port without security is in none.',
    fix: 'use port.allowedAddresses, or turn port security off on every group',
    group(group, report) {
      const { cluster, spec } = group;
      if (spec.port?.portSecurity !== false || cluster.settings.firewall === 'none') return;
      const guarded = cluster.groups.find((other) => other.spec.port?.portSecurity !== false);
      if (guarded)
        report(group.at('port', 'portSecurity'), `the firewall of ${guarded.title} will not admit ${group.title}`);
    },
  },
];
