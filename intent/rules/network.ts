import { overlaps } from '../../lib/cidr.ts';
import type { RuleInfo } from '../../lib/diagnostics.ts';
import type { Path } from '../../lib/paths.ts';
import { toFlowYaml } from '../../lib/yaml/emit.ts';
import type { Cluster } from '../cluster.ts';
import { admits, ANYWHERE, firewallRule, openingsOf, userRules, type FirewallRule } from '../firewall.ts';
import { pathOf, type Field, type Report, type Rule } from './rule.ts';

/** Reports a range of the machines that pods or Services also use. */
export function checkAgainstClusterRanges(cluster: Cluster, field: Field, range: string, report: Report): void {
  for (const name of ['pods', 'services'] as const) {
    if ((name === 'pods' && !cluster.hasPodRange) || !overlaps(range, cluster[name])) continue;
    const given = cluster.spec.network?.[name] !== undefined;
    const message = `${pathOf(field).join('.')} ${range} overlaps ${given ? '' : 'the default of '}network.${name}, ${cluster[name]}`;
    report(field, message, `choose another range here, or set network.${name}`);
  }
}

/** For providers with a firewall. `generated` are their own rules and those that capifold adds. */
export function checkRuleIsNew(cluster: Cluster, generated: FirewallRule[], report: Report): void {
  const taken = new Map(generated.flatMap((rule) => openingsOf(rule).map((opening) => [opening, rule.name] as const)));
  for (const rule of userRules(cluster)) {
    const cause: Path = rule.cause ?? [];
    const twin = openingsOf(rule)
      .map((opening) => taken.get(opening))
      .find(Boolean);
    if (twin) report(cause, `the rule ${rule.name} opens what the rule ${twin} already opens`);
    else if (generated.some(({ name }) => name === rule.name)) {
      report(cause, `the name ${rule.name} belongs to a generated rule`, 'rename the rule');
    }
    for (const opening of openingsOf(rule)) taken.set(opening, rule.name);
  }
}

export const API_CONFLICT: RuleInfo = {
  id: 'api-conflict',
  why: "The API has one endpoint, and settings of the provider's load balancer do nothing without it.",
  fix: 'remove one of the two',
};

/** For a field of `api` that is set, and that is about the provider's load balancer. */
export function checkBalancerIsUsed({ spec: { api } }: Cluster, field: string, report: Report): void {
  const chosen = api?.vip ? 'vip' : api?.endpoint !== undefined && 'endpoint';
  if (chosen) report(['api', field], `api.${field} is for the provider's load balancer, which api.${chosen} replaces`);
}

/** Groups of the user's own, or a patch, may admit anything. */
function hasUnseenRules(cluster: Cluster): boolean {
  return (
    cluster.groups.some(({ spec }) => 'securityGroups' in spec) || cluster.isPatchedAt(/securityGroup|IngressRules/i)
  );
}

export const API_ROUTE: RuleInfo = {
  id: 'api-without-route',
  severity: 'warning',
  why: 'Cluster API must reach the API to finish a cluster, and nothing routes into a network that was just created.',
  fix: 'connect the network to the management cluster once it exists, or use an existing one',
};

export const NETWORK_RULES: Rule[] = [
  {
    id: 'range-overlap',
    why: 'Overlapping node, pod and Service ranges pass both kubeadm and the webhooks, and then break routing.',
    fix: 'choose ranges that share no address',
    cluster(cluster, report) {
      if (cluster.hasPodRange && overlaps(cluster.pods, cluster.services)) {
        const field = cluster.spec.network?.services === undefined ? 'network.pods' : 'network.services';
        report(field, `the pod range ${cluster.pods} and the Service range ${cluster.services} overlap`);
      }
      const nodes = cluster.spec.network?.nodes;
      if (nodes) checkAgainstClusterRanges(cluster, 'network.nodes', nodes, report);
    },
  },
  {
    id: 'cni-list',
    why: '`network.cni` names one CNI, or two different ones during a migration.',
    fix: 'write cilium, calico, none or [cilium, calico]',
    cluster({ cnis }, report) {
      if (cnis.length === 0 || (cnis.length > 1 && cnis.includes('none')))
        report('network.cni', 'network.cni is not a CNI or a pair of them');
    },
  },
  {
    id: 'firewall-rule',
    why: 'A tcp or udp rule needs a port, no other protocol has one, and every rule needs a source.',
    fix: 'add or remove port',
    cluster(cluster, report) {
      for (const { name, protocol, ports, from, cause = [] } of userRules(cluster)) {
        const hasPorts = protocol === 'tcp' || protocol === 'udp';
        if (hasPorts !== (ports !== undefined)) {
          report([...cause, 'port'], `the rule ${name} ${hasPorts ? 'needs a port' : 'cannot have a port'}`);
        }
        if (from.length === 0)
          report([...cause, 'from'], `the rule ${name} has no source`, 'list a range, or remove the rule');
      }
    },
  },
  {
    id: 'traffic-closed',
    severity: 'warning',
    why: 'The firewall admits what the add-ons need as capifold sets them up, and what `network.allow` lists.',
    fix: 'open it in network.allow',
    cluster(cluster, report) {
      const { machines, parts } = cluster.dialect;
      const needs = machines?.firewall ? parts.flatMap((part) => part.traffic?.(cluster) ?? []) : [];
      const given = needs.length > 0 && !hasUnseenRules(cluster) && machines?.firewall?.(cluster);
      if (!given) return;
      const rules = [...given, ...userRules(cluster)];
      for (const { what, allowance, cause } of needs) {
        const { protocol = 'tcp', port } = allowance;
        if (admits(rules, firewallRule(what, allowance))) continue;
        report(
          cause,
          `${what} needs ${[protocol, port].join(' ').trim()}, which the firewall does not admit`,
          `add ${toFlowYaml({ protocol, port })} to network.allow`,
        );
      }
    },
  },
  {
    id: 'api-open',
    severity: 'warning',
    why: 'A list of allowed ranges that has 0.0.0.0/0 restricts nothing.',
    fix: 'remove that range, or the others',
    cluster({ spec }, report) {
      const ranges = spec.api?.allowedCIDRs ?? [];
      if (new Set(ranges).size > 1 && ranges.includes(ANYWHERE))
        report(['api', 'allowedCIDRs', ranges.indexOf(ANYWHERE)], `with ${ANYWHERE}, api.allowedCIDRs is open to all`);
    },
  },
  {
    ...API_CONFLICT,
    cluster(cluster, report) {
      const { api } = cluster.spec;
      if (api?.endpoint !== undefined && api.vip) report('api.vip', 'api.endpoint and api.vip exclude each other');
      for (const field of ['internal', 'allowedCIDRs', 'host'] as const)
        if (api?.[field]) checkBalancerIsUsed(cluster, field, report);
      if (api?.allowedCIDRs?.length === 0) {
        report(
          'api.allowedCIDRs',
          'an empty api.allowedCIDRs would admit everyone',
          'list a range, or write [0.0.0.0/0]',
        );
      }
    },
  },
];
