import type { Cluster } from '../../intent/cluster.ts';
import { builtInAddons } from '../../intent/dialect.ts';
import { WRITTEN_TWICE } from '../../intent/rules/nodes.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { sortedEntries } from '../../lib/collections.ts';
import type { Path } from '../../lib/paths.ts';
import { CNIS } from '../addons/cni.ts';
import { checkedMinor, KNOWN } from '../flags/known.ts';
import { NEED_CONFIGURATION } from '../flags/pairs.ts';
import type { Audit } from './api-schema.ts';
import { ALWAYS_EXEMPT, apiServerSetup, MODES } from './api-server.ts';
import { lineOf } from './command-lines.ts';
import type { Kubeadm } from './schema.ts';

type AuditRule = Audit['policy']['rules'][number];

const RULES_AT = ['api', 'audit', 'policy', 'rules'];

function coversSecrets({ resources = [], nonResourceURLs = [] }: AuditRule): boolean {
  const namesThem = ({ group = '', resources: names = [] }: (typeof resources)[number]) =>
    group === '' && (names.length === 0 || names.some((name) => name === 'secrets' || name === '*'));
  return nonResourceURLs.length === 0 && (resources.length === 0 || resources.some(namesThem));
}

const isForAll = ({ users, userGroups, verbs, namespaces }: AuditRule) =>
  [users, userGroups, verbs, namespaces].every((list) => !list?.length);

const ENABLE = 'enable-admission-plugins';
const UNTYPED_PLUGINS = ['ImagePolicyWebhook', 'PodNodeSelector'];
/** Of the plugins that take a configuration. */
const OFF_BY_DEFAULT = [...NEED_CONFIGURATION, 'PodNodeSelector', 'PodTolerationRestriction'];

const enabledPlugins = ({ controlPlane }: Cluster<Kubeadm>) => lineOf(controlPlane, 'apiServer').list(ENABLE) ?? [];

export const API_RULES: Rule<Kubeadm>[] = [
  {
    id: 'audit-policy',
    why: 'The API server exits on an audit policy that it finds wrong.',
    fix: 'correct the policy',
    cluster({ spec }, report) {
      const rules = spec.api?.audit?.policy.rules;
      if (rules?.length === 0) report(RULES_AT, 'the audit policy has no rules', 'add {level: Metadata}');
      rules?.forEach(({ nonResourceURLs, resources = [], namespaces = [] }, index) => {
        if (nonResourceURLs?.length && resources.length + namespaces.length > 0)
          report(
            [...RULES_AT, index, 'nonResourceURLs'],
            'a rule is either for nonResourceURLs, or for resources and namespaces',
            'split the rule',
          );
        resources.forEach(({ resourceNames, resources: names }, position) => {
          if (resourceNames?.length && !names?.length)
            report(
              [...RULES_AT, index, 'resources', position, 'resourceNames'],
              'resourceNames needs resources',
              'add resources',
            );
        });
      });
    },
  },
  {
    id: 'audit-logs-secrets',
    severity: 'warning',
    why: 'Above the level Metadata, the log has the bodies of requests.',
    fix: 'put {level: Metadata, resources: [{group: "", resources: [secrets]}]} before it',
    cluster({ spec }, report) {
      const rules = spec.api?.audit?.policy.rules ?? [];
      const logsBodies = ({ level }: AuditRule) => level.startsWith('Request');
      const first = rules.find((rule) => coversSecrets(rule) && (logsBodies(rule) || isForAll(rule)));
      if (first && logsBodies(first))
        report(
          [...RULES_AT, rules.indexOf(first), 'level'],
          `the level ${first.level} writes the content of Secrets into the audit log`,
        );
    },
  },
  {
    id: 'audit-rule-idle',
    severity: 'warning',
    why: 'The API server compares verbs, groups and resources as text, so such a rule fits no request.',
    fix: 'write it as a Role does',
    cluster({ spec }, report) {
      spec.api?.audit?.policy.rules.forEach(({ verbs = [], resources = [] }, index) => {
        const check = (words: string[] = [], ...path: Path) => {
          const word = words.find((each) => /[A-Z]/.test(each));
          if (word) report([...RULES_AT, index, ...path], `no request has ${word}, which is not in lower case`);
        };
        check(verbs, 'verbs');
        resources.forEach(({ group = '', resources: names }, position) => {
          check(names, 'resources', position, 'resources');
          if (/^(?:core|v\d+)$/.test(group))
            report(
              [...RULES_AT, index, 'resources', position, 'group'],
              `there is no group ${group}`,
              'write "" for the core',
            );
        });
      });
    },
  },
  {
    id: 'admission-setting',
    why: "A plugin's configuration has a type, some plugins need one, and Pod Security without a standard does nothing.",
    fix: 'add it',
    cluster(cluster, report) {
      const { podSecurity, admission } = cluster.spec.api ?? {};
      if (podSecurity && MODES.every((mode) => !podSecurity[mode]))
        report('api.podSecurity', `api.podSecurity has none of ${MODES.join(', ')}`, 'add enforce: baseline');
      for (const [name, { apiVersion, kind }] of sortedEntries(admission)) {
        if (!UNTYPED_PLUGINS.includes(name) && !(apiVersion && kind))
          report(['api', 'admission', name], `the configuration of ${name} lacks its apiVersion or kind`);
      }
      // Without any of these, a rule on flags reports the missing file.
      for (const name of podSecurity || admission ? enabledPlugins(cluster) : []) {
        if (NEED_CONFIGURATION.includes(name) && !admission?.[name])
          report(
            cluster.controlPlane.at('apiServer', 'args', ENABLE),
            `the API server refuses ${name} without its configuration`,
            `add api.admission.${name}`,
          );
      }
    },
  },
  {
    id: 'admission-idle',
    waivable: true,
    why: 'The API server ignores the configuration of a plugin that it lacks, or that is off.',
    fix: `add it to ${ENABLE} in controlPlane.apiServer.args, beside NodeRestriction`,
    cluster(cluster, report) {
      for (const [name] of sortedEntries(cluster.spec.api?.admission)) {
        const [at, minor] = [['api', 'admission', name], checkedMinor(cluster.version)];
        if (minor !== undefined && KNOWN.plugins.detailOf(name, minor) === undefined)
          report(at, `Kubernetes 1.${minor} has no admission plugin ${name}`, KNOWN.plugins.advice(name, minor));
        else if (OFF_BY_DEFAULT.includes(name) && !enabledPlugins(cluster).includes(name))
          report(at, `the admission plugin ${name} is configured, but not enabled`);
      }
    },
  },
  {
    id: 'pod-security-blocks-addon',
    waivable: true,
    why: 'The CNI, the cloud controller and the CSI driver use the host, which only the standard `privileged` allows.',
    fix: 'add the namespace to api.podSecurity.exempt',
    cluster(cluster, report) {
      const { enforce = 'privileged', exempt = [] } = cluster.spec.api?.podSecurity ?? {};
      for (const name of enforce === 'privileged' ? [] : builtInAddons(cluster.dialect)) {
        const addon = cluster.addon(name);
        const namespace = addon && (addon.namespace ?? CNIS[name]?.chart(cluster).namespace);
        if (namespace && namespace !== ALWAYS_EXEMPT && !exempt.includes(namespace))
          report(
            'api.podSecurity.enforce',
            `${enforce} refuses the pods of ${name} in ${namespace}`,
            `add ${namespace} to api.podSecurity.exempt`,
          );
      }
    },
  },
  {
    ...WRITTEN_TWICE,
    cluster(cluster, report) {
      const { controlPlane, spec } = cluster;
      if (spec.api?.podSecurity && spec.api.admission?.PodSecurity)
        report('api.admission.PodSecurity', 'PodSecurity is configured twice: here, and in api.podSecurity');
      for (const [name] of apiServerSetup(cluster).mounts) {
        if (controlPlane.spec.apiServer?.mounts?.[name])
          report(
            controlPlane.at('apiServer', 'mounts', name),
            `capifold has a mount called ${name} for the fields of api`,
            'rename it',
          );
      }
    },
  },
];
