import type { Rule } from '../../intent/rules/rule.ts';
import { checkCredentials, CREDENTIAL_IN_VALUES } from '../../intent/rules/values.ts';
import { sortedEntries } from '../../lib/collections.ts';
import { isObject } from '../../lib/json.ts';
import { minorOf, minorsAhead } from '../../lib/versions.ts';
import { nearest, show } from '../../lib/wording.ts';
import { versionMapRule } from '../addons/rules.ts';
import { WIDEST_SKEW } from '../machines/rules.ts';
import { entriesOf, VITAL_ADDONS, VPC_CNI, type Eks } from './schema.ts';

const EKS_BUILD = '-eksbuild.';

/** The common ones. AWS and its partners have many more. */
const KNOWN_ADDONS = [
  ...VITAL_ADDONS,
  ...['ebs', 'efs', 'fsx', 'mountpoint-s3'].map((store) => `aws-${store}-csi-driver`),
  'eks-pod-identity-agent',
  'metrics-server',
  'snapshot-controller',
];

export const ADDON_RULES: Rule<Eks>[] = [
  versionMapRule(['eks', 'addons']),
  {
    ...CREDENTIAL_IN_VALUES,
    cluster({ settings }, report) {
      for (const [name, { values }] of entriesOf(settings.addons))
        checkCredentials(values, ['eks', 'addons', name, 'values'], report);
    },
  },
  {
    id: 'eks-addon',
    waivable: true,
    why: 'While an add-on fails, the provider never gets to admitting the nodes that EKS does not manage.',
    fix: 'find a version with: aws eks describe-addon-versions --kubernetes-version RELEASE --addon-name NAME',
    cluster(cluster, report) {
      for (const [name, addon] of entriesOf(cluster.settings.addons)) {
        const at = (field: string) => ['eks', 'addons', name, field];
        const version = cluster.addonVersion(addon);
        const ahead = name === 'kube-proxy' && version ? minorsAhead(version, cluster.version) : 0;
        if (ahead > 0 || ahead < -WIDEST_SKEW)
          report(at('version'), `kube-proxy ${version} does not fit Kubernetes ${minorOf(cluster.version)}`);
        if (version && VITAL_ADDONS.includes(name) && !version.includes(EKS_BUILD))
          report(at('version'), `each version of ${name} in EKS ends in -eksbuild and a number`);
        if (addon.role && !cluster.settings.irsa)
          report(at('role'), `the add-on ${name} has a role, which needs irsa`, 'set eks.irsa: true');
        const env = name === VPC_CNI && isObject(addon.values?.env) ? addon.values.env : {};
        for (const [key, value] of Object.entries(env).filter(([, each]) => typeof each !== 'string'))
          report([...at('values'), 'env', key], `${VPC_CNI} takes ${key} as text`, `write "${show(value)}", in quotes`);
      }
      for (const [name, addon] of sortedEntries(cluster.spec.addons)) {
        if (!addon.repo && cluster.addonVersion(addon)?.includes(EKS_BUILD))
          report(
            ['addons', name, 'version'],
            `${name} has the version of an add-on of EKS's own`,
            'move it under eks.addons',
          );
      }
    },
  },
  {
    id: 'eks-addon-unknown',
    severity: 'warning',
    why: 'An add-on is one of those that `aws eks describe-addon-versions` prints.',
    fix: 'correct the name',
    cluster({ settings }, report) {
      for (const [name] of entriesOf(settings.addons).filter(([given]) => !KNOWN_ADDONS.includes(given))) {
        const meant = KNOWN_ADDONS.find((known) => known.endsWith(`-${name}`)) ?? nearest(name, KNOWN_ADDONS);
        if (meant) report(['eks', 'addons', name], `capifold knows no add-on ${name}`, `did you mean ${meant}?`);
      }
    },
  },
];
