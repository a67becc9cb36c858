import { ANYWHERE } from '../../intent/firewall.ts';
import type { Group } from '../../intent/group.ts';
import { NAMESPACE, type Report, type Rule } from '../../intent/rules/rule.ts';
import { contains, isCidr } from '../../lib/cidr.ts';
import { toList } from '../../lib/collections.ts';
import { valueAt } from '../../lib/paths.ts';
import { identityRef } from './account.ts';
import { subnetsOf, vpcRange } from './layout.ts';
import type { Aws, AwsCluster } from './schema.ts';

const LONGEST_BALANCER_NAME = 32;

/** Undefined where the provider takes a hash for it, or a patch names it. */
function balancerName(cluster: AwsCluster): string | undefined {
  const name = `${cluster.namespace}-${cluster.name}-apiserver`;
  return name.length > LONGEST_BALANCER_NAME || isRenamed(cluster) ? undefined : name;
}

function isRenamed({ spec }: AwsCluster): boolean {
  return (spec.patches ?? []).some(
    ({ merge, json = [] }) =>
      valueAt(merge, ['spec', 'controlPlaneLoadBalancer', 'name']) !== undefined ||
      json.some(({ path }) => /^\/spec\/controlPlaneLoadBalancer(?:\/name)?$/.test(path)),
  );
}

/** The ranges, if they keep anyone out. */
function restriction({ spec }: AwsCluster): string[] | undefined {
  return spec.api?.allowedCIDRs?.includes(ANYWHERE) ? undefined : spec.api?.allowedCIDRs;
}

function checkPublicPool(pool: Group<Aws>, result: string, report: Report): void {
  if (pool.spec.public && restriction(pool.cluster) && !pool.cluster.spec.api?.internal)
    report(pool.at('public'), `api.allowedCIDRs cannot admit the public addresses of ${pool.title}, ${result}`);
}

export const BALANCER_RULES: Rule<Aws>[] = [
  {
    id: 'aws-balancer-name',
    why: 'The load balancer is called NAMESPACE-NAME-apiserver. AWS has one of a name in a region, and none that starts with internal-.',
    fix: 'rename the cluster or its namespace',
    cluster(cluster, report) {
      const name = balancerName(cluster);
      if (name?.startsWith('internal-'))
        report(
          NAMESPACE,
          `the load balancer would be called ${name}, and AWS refuses a name that starts with internal-`,
        );
    },
    claims(cluster) {
      const { region, credentials, account } = cluster.settings;
      const [joined, { kind, name }] = [`${cluster.namespace}-${cluster.name}`, identityRef(credentials)];
      const what = `the joined name ${joined}, which names the load balancer,`;
      const owners = isRenamed(cluster) ? [] : [`${kind}/${name}`, ...toList(account)];
      return owners.map((owner) => ({ key: `${owner} ${region} ${joined}`, what, field: '' }));
    },
  },
  {
    id: 'aws-nodes-locked-out',
    waivable: true,
    why: "Beside `api.allowedCIDRs`, the load balancer admits only the NAT gateways, or if it is internal the VPC's first range.",
    fix: 'remove public, or set api.internal',
    pool(pool, report) {
      if (!pool.cluster.settings.vpc) checkPublicPool(pool, 'so it never joins', report);
    },
    cluster(cluster, report) {
      const ranges = restriction(cluster);
      if (!ranges || !cluster.spec.api?.internal || !cluster.settings.secondaryCIDRs) return;
      for (const { zone, tier, address = '' } of subnetsOf(cluster)) {
        const isUsed = cluster.groups.some(
          ({ zones, spec }) => zones.includes(zone) && (spec.public ? 'public' : 'private') === tier,
        );
        if (isUsed && isCidr(address) && ![vpcRange(cluster), ...ranges].some((range) => contains(range, address)))
          report('api.allowedCIDRs', `api.allowedCIDRs locks out the nodes in ${zone}`, `add ${address}`);
      }
    },
  },
  {
    id: 'aws-public-pool-doubtful',
    severity: 'warning',
    why: 'In an existing VPC, the load balancer admits either the NAT gateways alone beside `api.allowedCIDRs`, or everyone.',
    fix: 'remove public, or set api.internal',
    pool(pool, report) {
      if (pool.cluster.settings.vpc) checkPublicPool(pool, 'so it joins only while the API is open to all', report);
    },
  },
  {
    id: 'aws-api-open',
    severity: 'warning',
    why: 'Unless it finds a NAT gateway in one of the listed subnets, the provider admits 0.0.0.0/0 beside `api.allowedCIDRs`.',
    fix: "list the public subnets that hold the VPC's NAT gateways, and then waive this; or set api.internal",
    cluster(cluster, report) {
      if (cluster.settings.vpc && restriction(cluster) && !cluster.spec.api?.internal)
        report('api.allowedCIDRs', 'api.allowedCIDRs is open to all unless a listed subnet has a NAT gateway');
    },
  },
];
