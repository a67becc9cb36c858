import * as format from '../../intent/schema/formats.ts';
import {
  anyMap,
  deferred,
  exactly,
  flag,
  formatted,
  integer,
  listOf,
  mapOf,
  matching,
  object,
  oneOf,
  optional,
  required,
  type Infer,
} from '../../intent/schema/kit.ts';
import { DNS_SUBDOMAIN } from '../../lib/names.ts';

const texts = (description: string) => optional(listOf(format.line(1024)), description);

const omissions = () => ({
  omitStages: optional(
    listOf(oneOf('RequestReceived', 'ResponseStarted', 'ResponseComplete', 'Panic')),
    'The stages of a request that are not logged.',
  ),
  omitManagedFields: optional(flag(), 'Leaves managed fields out of logged bodies.'),
});

const resource = () =>
  object({
    group: optional(
      formatted('an API group without its version, or "" for the core', (text) =>
        text === '' || DNS_SUBDOMAIN.test(text) ? undefined : {},
      ),
      'The API group.',
    ),
    resources: texts('Its resources, such as `pods` or `pods/log`.'),
    resourceNames: texts('Only the objects of these names.'),
  });

const auditRule = () =>
  object({
    level: required(oneOf('None', 'Metadata', 'Request', 'RequestResponse'), 'How much of a request is logged.'),
    users: texts('Only for these users.'),
    userGroups: texts('Only for these groups.'),
    verbs: texts('Only for these verbs.'),
    resources: optional(listOf(resource()), 'Only for these resources.'),
    namespaces: texts('Only in these namespaces.'),
    nonResourceURLs: optional(
      listOf(matching('a path that may end in *, or * alone', /^(?:\*|\/[^*\s]*\*?)$/)),
      'In place of `resources` and `namespaces`: only for these paths.',
    ),
    ...omissions(),
  });

const audit = () =>
  object({
    policy: required(
      object({
        apiVersion: optional(exactly('audit.k8s.io/v1'), 'Lets you paste a whole policy.'),
        kind: optional(exactly('Policy'), 'Lets you paste a whole policy.'),
        rules: required(listOf(auditRule()), 'The first rule that fits a request decides.'),
        ...omissions(),
      }),
      "Kubernetes' audit policy.",
    ),
    maxAge: optional(integer(0, 3650), 'For how many days old logs are kept. `0` sets no limit.'),
    maxBackups: optional(integer(0, 1000), 'How many old logs are kept. `0` sets no limit.'),
    maxSize: optional(integer(1, 100_000), 'The megabytes at which a new log is begun.'),
  });

const level = (description: string) => optional(oneOf('privileged', 'baseline', 'restricted'), description);

const podSecurity = () =>
  object({
    enforce: level('Pods beyond this standard are refused.'),
    audit: level('Pods beyond this standard are marked in the audit log.'),
    warn: level('Whoever creates a pod beyond this standard is warned.'),
    version: optional(format.minorRelease(), "The release whose standards apply, if not the API server's own."),
    exempt: optional(
      listOf(format.dnsLabel()),
      'Namespaces that are never checked. `kube-system` is always among them.',
    ),
  });

export const apiServerShape = () => ({
  audit: optional(deferred(audit), 'Logs requests to /var/log/kubernetes/audit on each control-plane machine.'),
  encryption: optional(
    deferred(() =>
      object({
        secret: required(format.objectName(), "A Secret in the cluster's namespace."),
        key: required(format.secretKey(), 'Its key that holds the EncryptionConfiguration.'),
      }),
    ),
    'Encrypts what the API servers store in etcd.',
  ),
  podSecurity: optional(deferred(podSecurity), 'The Pod Security Standards of namespaces that have no label for them.'),
  admission: optional(
    deferred(() =>
      mapOf(matching('the name of an admission plugin, with its configuration below it', /^[A-Z][A-Za-z]*$/), anyMap()),
    ),
    'The configuration of admission plugins, by name.',
  ),
});

export type Audit = Infer<typeof audit>;
export type PodSecurity = Infer<typeof podSecurity>;
