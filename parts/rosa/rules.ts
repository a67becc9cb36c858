import { boundsOf } from '../../intent/group.ts';
import { checkAgainstClusterRanges } from '../../intent/rules/network.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { overlaps, rangeOf } from '../../lib/cidr.ts';
import { isOlder, withoutV } from '../../lib/versions.ts';
import { checkTags, identityRef, TAG_RULE } from '../aws/account.ts';
import { checkZoneName, isEdge } from '../aws/zones.ts';
import { createsNetwork, machineRange, rosaClusterName, stackName } from './layout.ts';
import { ACCOUNT_ROLES, type Rosa } from './schema.ts';

export const OLDEST_VERSION = '4.14.0';
const STACK = { widest: 16, narrowest: 21, zones: 4, machinesInZone: 250 };
const RESERVED_RANGES = ['100.64.0.0/16', '100.88.0.0/16', '172.20.0.1/32'];
const NARROWEST = { nodes: 25, pods: 21, services: 24 };

export const RULES: Rule<Rosa>[] = [
  {
    id: 'rosa-version',
    why: 'On ROSA the version is that of OpenShift, from 4.14.0.',
    fix: 'give an OpenShift version such as 4.20.2',
    cluster({ version, settings }, report) {
      for (const [field, value] of [
        ['version', version],
        ['rosa.roles.version', settings.roles.version],
      ] as const) {
        if (value && isOlder(value, OLDEST_VERSION))
          report(field, `${withoutV(value)} is not an OpenShift version that ROSA runs`);
      }
    },
  },
  {
    id: 'rosa-zone',
    why: "ROSA runs in regular zones of the cluster's region, and its default pool never leaves one.",
    fix: 'list regular zones in spec.zones',
    cluster({ zoneNames, spec }, report) {
      if (zoneNames.length === 0 && !spec.adopt) report('zones', 'the cluster has no zones');
    },
    zone(zone, report, cluster) {
      checkZoneName(zone, cluster.settings.region, report);
      if (isEdge(zone)) report(['zones', zone], `ROSA cannot use the edge zone ${zone}`);
    },
  },
  {
    id: 'rosa-network',
    why: 'The network is created, or is a ROSANetwork kept elsewhere, or is an existing VPC. The last two need their range stated.',
    fix: 'keep one of rosa.networkRef and rosa.vpc',
    cluster(cluster, report) {
      const { networkRef, vpc, stackName: stack } = cluster.settings;
      if (networkRef && vpc) report('rosa.vpc', 'rosa.networkRef and rosa.vpc exclude each other');
      if (createsNetwork(cluster)) return;
      if (stack) report('rosa.stackName', 'no network is created, so there is no stack to name', 'remove it');
      if (!cluster.spec.network?.nodes) {
        report(
          vpc ? 'rosa.vpc' : 'rosa.networkRef',
          "network.nodes is missing: ROSA does not read the VPC's range by itself",
          "set network.nodes to the VPC's range",
        );
      }
    },
  },
  {
    id: 'rosa-stack-size',
    why: "The network's stack always carves eight /24 blocks, two for each of up to four zones.",
    fix: 'use a range from /16 to /21, and at most four zones',
    cluster(cluster, report) {
      const { prefix } = rangeOf(machineRange(cluster));
      if (cluster.settings.vpc) return;
      if (prefix < STACK.widest || prefix > STACK.narrowest)
        report('network.nodes', `the range of a ROSANetwork must be from /16 to /21, not /${prefix}`);
      if (cluster.zoneNames.length > STACK.zones)
        report('zones', `a ROSANetwork has at most ${STACK.zones} zones, not ${cluster.zoneNames.length}`);
    },
  },
  {
    id: 'rosa-zone-full',
    severity: 'warning',
    why: 'Each private subnet of a ROSANetwork is a /24, however large the VPC.',
    fix: 'lower the sizes, or use an existing VPC',
    zone(zone, report, { settings, pools }) {
      const sizes = pools.flatMap(({ placements }) => placements.filter((placement) => placement.zone === zone));
      const most = sizes.reduce((sum, { size }) => sum + boundsOf(size).max, 0);
      if (!settings.vpc && most > STACK.machinesInZone)
        report(['zones', zone], `the subnet of ${zone} cannot hold the ${most} machines that its pools can reach`);
    },
  },
  {
    id: 'rosa-range',
    why: 'OpenShift reserves 100.64.0.0/16, 100.88.0.0/16 and 172.20.0.1, and gives each node a /23 of the pod range.',
    fix: 'choose another range',
    cluster(cluster, report) {
      const ranges = { nodes: machineRange(cluster), pods: cluster.pods, services: cluster.services };
      if (!cluster.spec.network?.nodes) checkAgainstClusterRanges(cluster, 'network.nodes', ranges.nodes, report);
      for (const name of ['nodes', 'pods', 'services'] as const) {
        const reserved = RESERVED_RANGES.find((range) => overlaps(range, ranges[name]));
        if (reserved) report(['network', name], `network.${name} overlaps ${reserved}, which OpenShift reserves`);
        if (rangeOf(ranges[name]).prefix > NARROWEST[name] && (name !== 'nodes' || cluster.settings.vpc)) {
          report(['network', name], `network.${name} must be a /${NARROWEST[name]} or wider`);
        }
      }
    },
  },
  {
    id: 'rosa-subnets',
    why: 'An existing VPC gives each zone a private subnet, and a public one exactly if the API is public.',
    fix: 'give the zone its subnets: {private, public}',
    cluster(cluster, report) {
      const { internal } = cluster.spec.api ?? {};
      const { vpc } = cluster.settings;
      if (internal && !vpc) {
        report(
          'api.internal',
          'api.internal cannot work with a ROSANetwork, whose public subnets the provider submits too',
          'use rosa.vpc: existing with private subnets only',
        );
      }
      const seen = new Set<string>();
      for (const zone of cluster.zoneNames) {
        const { subnets = {} } = cluster.zone(zone);
        if (vpc && !subnets.private) report(['zones', zone], `zone ${zone} needs the id of its private subnet`);
        if (subnets.public && (internal || !vpc)) {
          report(
            ['zones', zone, 'subnets', 'public'],
            vpc
              ? 'with api.internal, ROSA refuses a public subnet'
              : "a ROSANetwork's public subnets are found by reference",
            'remove it',
          );
        }
        for (const [tier, id] of Object.entries(subnets)) {
          if (seen.has(id))
            report(['zones', zone, 'subnets', tier], `the subnet ${id} is named twice`, 'correct one of the two');
          seen.add(id);
        }
      }
      if (vpc && !internal && !cluster.zoneNames.some((zone) => cluster.zone(zone).subnets?.public)) {
        report('zones', 'a public API needs a public subnet', 'add subnets.public to a zone, or set api.internal');
      }
    },
  },
  {
    id: 'rosa-roles',
    why: 'Roles are created from a prefix and a version, or all exist already with their OIDC configuration.',
    fix: 'give prefix and version, or oidcID, installer, support, worker and operators',
    cluster({ settings: { roles } }, report) {
      const existing = [...ACCOUNT_ROLES, 'operators'] as const;
      const creates = (roles.prefix ?? roles.version) !== undefined;
      const stray = creates ? existing.find((field) => roles[field]) : undefined;
      const missing = (creates ? (['prefix', 'version'] as const) : (['oidcID', ...existing] as const)).filter(
        (field) => !roles[field],
      );
      if (stray) report(['rosa', 'roles', stray], `rosa.roles has both a prefix and the existing ${stray}`);
      else if (missing.length) report('rosa.roles', `rosa.roles lacks ${missing.join(', ')}`);
    },
  },
  {
    id: 'rosa-setting',
    why: 'FIPS needs a key for etcd, and an identity kind needs an identity.',
    fix: 'add rosa.etcdKey',
    cluster({ settings: { fips, etcdKey, credentials } }, report) {
      if (fips && !etcdKey) report('rosa.fips', 'rosa.fips needs rosa.etcdKey');
      if (
        etcdKey &&
        !/^arn:aws[\w-]*:kms:[\w-]+:\d{12}:key\/(?:mrk-[0-9a-f]{32}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/.test(
          etcdKey,
        )
      ) {
        report('rosa.etcdKey', 'rosa.etcdKey is not the ARN of a KMS key', 'write arn:aws:kms:REGION:ACCOUNT:key/ID');
      }
      if (credentials?.kind && !credentials.identity)
        report('rosa.credentials.kind', 'rosa.credentials has a kind but no identity', 'add identity');
    },
  },
  { id: 'rosa-tags', ...TAG_RULE, cluster: ({ spec }, report) => checkTags(spec.tags, report) },
  {
    id: 'rosa-name-taken',
    why: 'Stacks, roles and clusters are found by name. Two objects of one name share them, and deleting either deletes both.',
    fix: 'give each cluster its own',
    claims(cluster) {
      const { roles, credentials, stackName: stack, clusterName } = cluster.settings;
      const name = rosaClusterName(cluster);
      return [
        {
          key: `cluster ${credentials?.secret} ${name}`,
          what: `the ROSA cluster name ${name}`,
          field: clusterName ? 'rosa.clusterName' : '',
        },
        ...(createsNetwork(cluster)
          ? [
              {
                key: `stack ${stackName(cluster)}`,
                what: `the stack name ${stackName(cluster)}`,
                field: stack ? 'rosa.stackName' : '',
              },
            ]
          : []),
        ...(roles.prefix
          ? [{ key: `prefix ${roles.prefix}`, what: `the role prefix ${roles.prefix}`, field: 'rosa.roles.prefix' }]
          : []),
      ];
    },
  },
  {
    id: 'rosa-first-client',
    severity: 'warning',
    why: 'In release 2.11, the controller of ROSANetwork keeps the account and region of the first object that it sees.',
    fix: 'use one account and region on each management cluster, or an existing VPC',
    agreement(cluster) {
      const { region, credentials } = cluster.settings;
      const what = `the network is created in ${region} as the identity ${identityRef(credentials).name}`;
      return createsNetwork(cluster) ? { key: what, what, field: 'rosa.region' } : undefined;
    },
  },
  {
    id: 'rosa-first-account',
    severity: 'warning',
    why: 'In release 2.11, the controller of ROSARoleConfig keeps the account of the first object that it sees.',
    fix: 'use one account on each management cluster, or existing roles',
    agreement({ settings: { roles, credentials } }) {
      const what = `the roles are created as the identity ${identityRef(credentials).name}`;
      return roles.prefix ? { key: what, what, field: 'rosa.roles' } : undefined;
    },
  },
];
