import { mapFrom } from '../../contract/importing.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { sortedSet, toList } from '../../lib/collections.ts';
import type { JsonObject } from '../../lib/json.ts';
import { fitName } from '../../lib/names.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { nearest } from '../../lib/wording.ts';
import { DEFAULT_PROFILES } from '../aws/schema.ts';
import { partitionOf } from '../aws/zones.ts';
import { DEFAULT_ROLE as NODE_ROLE } from '../eks-node-groups/kinds.ts';
import type { Managed } from '../eks-node-groups/schema.ts';
import { entriesOf, type Access, type Eks, type EksCluster } from './schema.ts';
import type { AccessEntry } from './types.ts';

const SESSION = ':{{SessionName}}';

/** The provider makes an entry anew at every reconcile while its name differs from EKS's, so it always has one. */
const impliedUsername = (name: string, principal: string) => (principal.includes(':role/') ? name + SESSION : name);

function accessEntry([name, { principal, policy, namespaces, groups, username }]: [string, Access]): AccessEntry {
  const partition = principal.split(':')[1];
  return {
    principalARN: principal,
    // The default. Argo CD compares this list whole, and would take it for drift if the server filled it in.
    type: 'standard',
    username: username ?? impliedUsername(name, principal),
    kubernetesGroups: nonEmpty(sortedSet(groups)),
    accessPolicies: nonEmpty(
      sortedSet(toList(policy)).map((each) => ({
        policyARN: `arn:${partition}:eks::aws:cluster-access-policy/${each}`,
        accessScope: namespaces ? { type: 'namespace', namespaces: sortedSet(namespaces) } : { type: 'cluster' },
      })),
    ),
  };
}

export const accessEntries = ({ settings }: EksCluster): AccessEntry[] | undefined =>
  nonEmpty(entriesOf(settings.access).map(accessEntry));

export function accessFields(entries: AccessEntry[] = []): JsonObject | undefined {
  return mapFrom(entries, ({ principalARN: principal, username, kubernetesGroups: groups, accessPolicies = [] }) => {
    const stated = username?.replace(SESSION, '') ?? '';
    const isKey = /^[a-z0-9](?:[\w.-]{0,61}[a-z0-9])?$/i.test(stated);
    const name = isKey ? stated : fitName(principal.replace(/.*[/:]/, ''));
    const policies = accessPolicies.map(({ policyARN }) => policyARN.replace(/.*\//, ''));
    const entry = {
      principal,
      policy: policies.length > 1 ? policies : policies[0],
      namespaces: accessPolicies[0]?.accessScope.namespaces,
      groups,
      username: unless(impliedUsername(name, principal), username),
    };
    return [name, entry];
  });
}

function isOfNodes(principal: string, { pools }: EksCluster): boolean {
  const role = /:role\/(?:.*\/)?(.*)/.exec(principal)?.[1];
  const named = pools.flatMap(({ spec }) => [spec.instanceProfile, (spec as Managed['machine']).role]);
  return role !== undefined && [DEFAULT_PROFILES.pool, NODE_ROLE, ...named].includes(role);
}

/** Those for people. AWS adds more for its own services. */
const COMMON_POLICIES = ['ClusterAdmin', 'Admin', 'AdminView', 'Edit', 'View'].map((name) => `AmazonEKS${name}Policy`);

export const ACCESS_RULES: Rule<Eks>[] = [
  {
    id: 'eks-access',
    why: 'EKS has one access entry for a principal, and keeps some names for itself. An entry that it refuses stops every node from joining.',
    fix: 'correct the entry',
    cluster(cluster, report) {
      const { access, region } = cluster.settings;
      const partition = partitionOf(region);
      entriesOf(access).forEach(([name, entry], index, entries) => {
        const { principal, policy, namespaces, groups = [], username } = entry;
        const at = (...field: (string | number)[]) => ['eks', 'access', name, ...field];
        const [twin] = entries.slice(0, index).find(([, other]) => other.principal === principal) ?? [];
        const hasPolicy = toList(policy).length > 0;
        if (twin)
          report(at('principal'), `${principal} also has the entry ${twin}`, 'give one entry a list of policies');
        if (principal.includes(':role/aws-service-role/'))
          report(at('principal'), 'a service-linked role cannot have an access entry');
        if (isOfNodes(principal, cluster))
          report(at('principal'), 'nodes have this role, and cannot join while it has an entry of yours', 'remove it');
        if (partition && !principal.startsWith(`arn:${partition}:`))
          report(at('principal'), `an ARN for ${region} starts with arn:${partition}:`);
        if (namespaces && !hasPolicy)
          report(at('namespaces'), `the entry ${name} has namespaces, but no policy`, 'add policy');
        else if (namespaces?.length === 0)
          report(at('namespaces'), 'the list of namespaces is empty', 'name one, or remove the list');
        else if (!hasPolicy && groups.length === 0 && !username)
          report(at(), `the entry ${name} grants nothing`, 'add policy or groups');
        const [reserved] = /^(?:system|eks|aws|amazon|iam):/.exec(username ?? impliedUsername(name, principal)) ?? [];
        if (reserved)
          report(username ? at('username') : at(), `a username cannot start with ${reserved}`, 'set another username');
        groups.forEach((group, position) => {
          if (group.startsWith('system:'))
            report(
              at('groups', position),
              `an access entry cannot have the group ${group}`,
              'use policy: AmazonEKSClusterAdminPolicy, or a group of your own',
            );
        });
      });
    },
  },
  {
    id: 'eks-policy-unknown',
    severity: 'warning',
    why: 'An access policy is one of those that `aws eks list-access-policies` prints, and not a policy of IAM.',
    fix: `use one of ${COMMON_POLICIES.join(', ')}`,
    cluster({ settings }, report) {
      for (const [name, { policy }] of entriesOf(settings.access)) {
        for (const each of toList(policy).filter((given) => !COMMON_POLICIES.includes(given))) {
          const meant = each === 'AmazonEKSClusterPolicy' ? COMMON_POLICIES[0] : nearest(each, COMMON_POLICIES, 3);
          if (meant)
            report(
              ['eks', 'access', name, 'policy'],
              `capifold knows no access policy ${each}`,
              `did you mean ${meant}?`,
            );
        }
      }
    },
  },
];
