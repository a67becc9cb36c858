import { labelsBy, parseTaint } from '../../intent/labels.ts';
import { setupOf } from '../../intent/node-setup.ts';
import type { Report, Rule } from '../../intent/rules/rule.ts';
import { isOfKind, specOf } from '../../lib/kube.ts';
import { dotted } from '../../lib/paths.ts';
import { osOf } from '../aws/images.ts';
import { parseZone, ZONE_TITLES } from '../aws/zones.ts';
import { DENIED, launchRules } from '../launch-templates/rules.ts';
import { syncedLabelsRule } from '../machines/machine-pools.ts';
import { NODE_GROUP } from './kinds.ts';
import { hasLaunchTemplate, needOfLaunchTemplate } from './launch.ts';
import { isManaged, type Managed, type ManagedPool } from './schema.ts';
import type { NodeGroupSpec } from './types.ts';

const EKS_LIMIT = { key: 63, entries: 50, unavailable: 100 };

const onManaged = (check: (pool: ManagedPool, report: Report) => void) => (pool: ManagedPool, report: Report) => {
  if (isManaged(pool)) check(pool, report);
};

function checkPatched(spec: NodeGroupSpec, report: Report): void {
  const { scaling, updateConfig, remoteAccess, awsLaunchTemplate: launch } = spec;
  const { minSize, maxSize } = scaling ?? {};
  if (scaling && (minSize === undefined || maxSize === undefined || minSize < 0 || minSize > maxSize))
    report('spec.scaling', 'scaling needs a minSize from 0 and a maxSize that is no smaller');
  if (
    updateConfig &&
    (updateConfig.maxUnavailable === undefined) === (updateConfig.maxUnavailablePercentage === undefined)
  )
    report('spec.updateConfig', 'updateConfig takes exactly one limit', 'use rollout.maxUnavailable');
  if (remoteAccess?.public && remoteAccess.sourceSecurityGroups?.length)
    report('spec.remoteAccess', 'public remote access takes no sourceSecurityGroups');
  for (const field of ['instanceType', 'diskSize'] as const)
    if (launch && spec[field] !== undefined)
      report(['spec', field], `a launch template excludes ${field}`, 'set launchTemplate: true');
  if (launch?.iamInstanceProfile)
    report(
      'spec.awsLaunchTemplate.iamInstanceProfile',
      "a managed group's launch template takes no instance profile",
      'use role',
    );
}

export const RULES: Rule<Managed>[] = [
  ...launchRules(NODE_GROUP, (pool) => hasLaunchTemplate(pool) && osOf(pool) !== 'bottlerocket'),
  syncedLabelsRule(isManaged),
  {
    id: 'eks-managed-at-edge',
    why: 'The provider finds no edge subnet for a managed node group, and EKS has no such group in a Wavelength Zone.',
    fix: 'set type to machines or autoScalingGroup',
    pool: onManaged((pool, report) => {
      const edge = pool.zones.map(parseZone).find((zone) => zone?.group);
      if (edge)
        report(
          pool.at('zones'),
          `${pool.title} is a managed group, which the provider cannot place in the ${ZONE_TITLES[edge.type]} ${edge.name}`,
        );
    }),
  },
  {
    id: 'eks-launch-template',
    why: 'An image, a node setup, security groups and disk options reach a managed group only through a launch template.',
    fix: 'remove one of the two',
    pool: onManaged((pool, report) => {
      const { launchTemplate } = pool.spec;
      const need = needOfLaunchTemplate(pool) ?? (launchTemplate ? pool.at('launchTemplate') : undefined);
      if (need && launchTemplate === false)
        report(need, `${dotted(need)} needs a launch template, but ${pool.title} has launchTemplate: false`);
      else if (need && osOf(pool) === 'bottlerocket')
        report(
          need,
          `${dotted(need)} needs a launch template, for which the provider cannot write the settings of Bottlerocket`,
        );
    }),
  },
  {
    id: 'eks-node-group',
    why: 'EKS refuses such a node group, after the webhook has admitted it.',
    fix: 'remove it',
    pool: onManaged((pool, report) => {
      const { spot, rollout: { maxUnavailable = 1 } = {}, taints = [] } = pool.spec;
      if (typeof spot === 'object' && spot.maxPrice)
        report(pool.at('spot', 'maxPrice'), 'a managed group takes no maxPrice', 'write spot: true');
      const unavailable = parseInt(String(maxUnavailable));
      if (unavailable < 1 || unavailable > EKS_LIMIT.unavailable)
        report(
          pool.at('rollout', 'maxUnavailable'),
          `a managed group's maxUnavailable is from 1 to 100, not ${maxUnavailable}`,
          'remove it: EKS adds new nodes before it drains old ones',
        );
      const labels = Object.entries(labelsBy('kubelet', pool));
      for (const [key, value] of labels) {
        const at = pool.at('labels', key);
        if (/^(?:kubernetes\.io|k8s\.io|eks\.amazonaws\.com)\//.test(key))
          report(at, `EKS reserves the prefix of the label ${key}`, 'use a domain of your own');
        else if (key.length > EKS_LIMIT.key)
          report(at, 'EKS takes a label key of at most 63 characters, with its prefix', 'shorten it');
        else if (value === '') report(at, `EKS takes no empty value for the label ${key}`, 'write "true"');
      }
      taints.map(parseTaint).forEach(({ key }, index) => {
        if (key.length > EKS_LIMIT.key)
          report(
            pool.at('taints', index),
            'EKS takes a taint key of at most 63 characters, with its prefix',
            'shorten it',
          );
      });
      if (taints.length > EKS_LIMIT.entries) report(pool.at('taints'), 'EKS takes at most 50 taints', 'remove some');
    }),
  },
  {
    id: 'eks-taint-without-value',
    severity: 'warning',
    why: "The provider crashes on a taint that EKS returns without a value, and then takes no change to the group's size or labels.",
    fix: 'give it a value, as in KEY=true:NoSchedule',
    pool: onManaged((pool, report) => {
      pool.spec.taints?.map(parseTaint).forEach(({ key, value }, index) => {
        if (!value) report(pool.at('taints', index), `the taint ${key} of a managed group has no value`);
      });
    }),
  },
  {
    id: 'eks-secret-rolls',
    severity: 'warning',
    why: "The provider makes a managed group's user data anew when a Secret changes, and EKS then replaces the nodes, with no commit for `plan` to show.",
    fix: 'have a command fetch the file, or give each new content a Secret of a new name',
    pool: onManaged((pool, report) => {
      for (const { value, cause } of setupOf(pool).files)
        if (value.secret)
          report(cause, `each change to the Secret for ${value.path} replaces the nodes of ${pool.title}`);
    }),
  },
  {
    ...DENIED,
    patched(object, report) {
      if (isOfKind(object, NODE_GROUP)) checkPatched(specOf(object), report);
    },
  },
];
