import type { Report, Rule } from '../../intent/rules/rule.ts';
import { contains, isCidr, rangeOf } from '../../lib/cidr.ts';
import { isObject } from '../../lib/json.ts';
import { isOfKind, specOf } from '../../lib/kube.ts';
import { valueAt } from '../../lib/paths.ts';
import { checkTags } from '../aws/account.ts';
import { DENIED } from '../launch-templates/rules.ts';
import { EKS_CONTROL_PLANE } from './kinds.ts';
import { VPC_CNI } from './schema.ts';
import type { ControlPlaneSpec } from './types.ts';

// What the control plane's webhook checks of the fields that only a patch can set.

type Check = (spec: ControlPlaneSpec, report: Report) => void;

const access: Check = ({ accessConfig, accessEntries = [], iamAuthenticatorConfig: mappings }, report) => {
  const usesConfigMap = (accessConfig?.authenticationMode ?? 'config_map') === 'config_map';
  if (usesConfigMap && (accessEntries.length > 0 || accessConfig?.bootstrapClusterCreatorAdminPermissions === false))
    report('spec.accessConfig', "the mode config_map has no access entries, and always admits the cluster's creator");
  accessEntries.forEach(({ type = '', kubernetesGroups = [], accessPolicies = [] }, index) => {
    const at = ['spec', 'accessEntries', index];
    if (/^ec2_/.test(type) && kubernetesGroups.length + accessPolicies.length > 0)
      report(at, `an access entry of the type ${type} takes no groups and no policies`);
    if (accessPolicies.length > 20) report(at, 'an access entry takes at most 20 policies');
    if (accessPolicies.some(({ accessScope }) => accessScope.type === 'namespace' && !accessScope.namespaces?.length))
      report(at, 'a scope of the type namespace needs namespaces');
  });
  for (const [list, what] of [
    ['mapRoles', 'role'],
    ['mapUsers', 'user'],
  ] as const) {
    mappings?.[list]?.forEach((mapping, index) => {
      const isArn = new RegExp(`^arn:(?:[^:]*:){4}.*${what}/`).test(mapping[`${what}arn`] ?? '');
      if (!isArn || !mapping.username.trim() || mapping.groups.length === 0)
        report(
          ['spec', 'iamAuthenticatorConfig', list, index],
          `a mapping needs the ARN of a ${what}, a username and groups`,
        );
    });
  }
};

const secondaryRange: Check = ({ secondaryCidrBlock: range, network }, report) => {
  if (range === undefined) return;
  const at = 'spec.secondaryCidrBlock';
  const { cidrBlock, secondaryCidrBlocks = [] } = network?.vpc ?? {};
  const isInside = isCidr(range) && ['100.64.0.0/10', '198.19.0.0/16'].some((outer) => contains(outer, range));
  if (!isInside || rangeOf(range).prefix < 16 || rangeOf(range).prefix > 28)
    report(at, 'secondaryCidrBlock is from /16 to /28, within 100.64.0.0/10 or 198.19.0.0/16');
  else if (range === cidrBlock) report(at, "secondaryCidrBlock is the VPC's first range");
  else if (secondaryCidrBlocks.length > 0 && !secondaryCidrBlocks.some(({ ipv4CidrBlock }) => ipv4CidrBlock === range))
    report(at, `secondaryCidrBlock ${range} is not among the VPC's further ranges`, 'add it to eks.secondaryCIDRs');
};

const addons: Check = (spec, report) => {
  for (const [field, addon] of [
    ['vpcCni', VPC_CNI],
    ['kubeProxy', 'kube-proxy'],
  ] as const) {
    if (spec[field]?.disable && spec.addons?.some(({ name }) => name === addon))
      report(['spec', field], `${addon} is both disabled and listed as an add-on`);
  }
};

const ipv6: Check = (spec, report) => {
  const at = ['spec', 'network', 'vpc', 'ipv6'];
  const given = valueAt(spec, at.slice(1));
  if (!isObject(given)) return;
  const { cidrBlock, poolId, ipamPool } = given;
  const [, minor = '99', patch = '0'] =
    /^v?1\.(\d+)\.(\d+)/.exec(spec.addons?.find(({ name }) => name === VPC_CNI)?.version ?? '') ?? [];
  const hostnames = valueAt(spec, ['network', 'vpc', 'privateDnsHostnameTypeOnLaunch']) ?? 'resource-name';
  if (!spec.addons?.length || Number(minor) * 1000 + Number(patch) < 10_002)
    report(at, 'IPv6 needs add-ons under eks.addons, and a vpc-cni from v1.10.2');
  if (hostnames !== 'resource-name') report(at, 'IPv6 needs host names of the type resource-name');
  if (cidrBlock && !poolId) report(at, 'an IPv6 cidrBlock needs a poolId');
  if (isObject(ipamPool) && (poolId || !(ipamPool.id || ipamPool.name)))
    report(at, 'an IPv6 ipamPool needs an id or a name, and excludes cidrBlock and poolId');
};

const rest: Check = (spec, report) => {
  const { restrictPrivateSubnets, network, additionalTags, bastion } = spec;
  if (restrictPrivateSubnets && network?.vpc?.id && (network.subnets ?? []).every(({ isPublic }) => isPublic))
    report('spec.network', 'restrictPrivateSubnets needs a private subnet of the existing VPC');
  if (valueAt(bastion, ['disableIngressRules']) === true && bastion?.allowedCIDRBlocks?.length)
    report('spec.bastion', "a bastion's disableIngressRules excludes allowedCIDRBlocks");
  checkTags(additionalTags, (_, message, fix) => report('spec.additionalTags', message, fix));
};

export const ADMISSION: Rule = {
  ...DENIED,
  patched(object, report) {
    if (isOfKind(object, EKS_CONTROL_PLANE))
      for (const check of [access, secondaryRange, addons, ipv6, rest]) check(specOf(object), report);
  },
};
