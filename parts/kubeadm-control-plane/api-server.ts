import type { Cluster } from '../../intent/cluster.ts';
import type { Setting } from '../../intent/node-settings.ts';
import { flagOf, type Flag, type NodeFile } from '../../intent/node-setup.ts';
import { memoized, sortedEntries, sortedSet } from '../../lib/collections.ts';
import type { JsonObject } from '../../lib/json.ts';
import type { Path } from '../../lib/paths.ts';
import { withV } from '../../lib/versions.ts';
import { toYaml } from '../../lib/yaml/emit.ts';
import type { Audit, PodSecurity } from './api-schema.ts';
import { DEFAULTS, type Kubeadm, type Mount } from './schema.ts';

// The flags, files and mounts behind api.audit, api.encryption, api.podSecurity and api.admission.

const FOLDER = '/etc/kubernetes/api-server';
const LOGS = '/var/log/kubernetes/audit';

export const API_FILES = {
  audit: `${FOLDER}/audit-policy.yaml`,
  encryption: `${FOLDER}/encryption.yaml`,
  admission: `${FOLDER}/admission.yaml`,
};

export const AUDIT_LIMITS = [
  ['maxAge', 'audit-log-maxage'],
  ['maxBackups', 'audit-log-maxbackup'],
  ['maxSize', 'audit-log-maxsize'],
] as const;

export const MODES = ['enforce', 'audit', 'warn'] as const;

/** The control plane's own pods, kube-proxy and the CNI are privileged. */
export const ALWAYS_EXEMPT = 'kube-system';

interface Feature {
  cause: Path;
  file: NodeFile;
  flags: Record<string, string | number>;
  mounts?: Record<string, Mount>;
}

function audit({ policy, ...limits }: Audit): Feature {
  const content = toYaml({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', ...policy });
  return {
    cause: ['api', 'audit'],
    file: { path: API_FILES.audit, content, mode: '0600' },
    flags: {
      'audit-policy-file': API_FILES.audit,
      'audit-log-path': `${LOGS}/audit.log`,
      ...Object.fromEntries(
        AUDIT_LIMITS.map(([field, flag]) => [flag, limits[field] ?? DEFAULTS[`api.audit.${field} with policy`]]),
      ),
    },
    mounts: { 'api-audit-log': { hostPath: LOGS, readOnly: false, type: 'DirectoryOrCreate' } },
  };
}

export function podSecurityConfiguration(given: PodSecurity): JsonObject {
  const defaults = MODES.flatMap((mode) => [
    [mode, given[mode] ?? 'privileged'] as const,
    [`${mode}-version`, given.version ? withV(given.version) : 'latest'] as const,
  ]);
  return {
    apiVersion: 'pod-security.admission.config.k8s.io/v1',
    kind: 'PodSecurityConfiguration',
    defaults: Object.fromEntries(defaults),
    exemptions: { namespaces: sortedSet([ALWAYS_EXEMPT, ...(given.exempt ?? [])]) },
  };
}

function admission(plugins: Record<string, JsonObject>, cause: Path): Feature {
  const content = toYaml({
    apiVersion: 'apiserver.config.k8s.io/v1',
    kind: 'AdmissionConfiguration',
    plugins: sortedEntries(plugins).map(([name, configuration]) => ({ name, configuration })),
  });
  const file = { path: API_FILES.admission, content, mode: '0600' };
  return { cause, file, flags: { 'admission-control-config-file': file.path } };
}

function featuresOf({ spec: { api } }: Cluster<Kubeadm>): Feature[] {
  if (!api) return [];
  const features = api.audit ? [audit(api.audit)] : [];
  if (api.encryption) {
    const file = { path: API_FILES.encryption, ...api.encryption };
    features.push({ cause: ['api', 'encryption'], file, flags: { 'encryption-provider-config': file.path } });
  }
  const plugins = {
    ...api.admission,
    ...(api.podSecurity && { PodSecurity: podSecurityConfiguration(api.podSecurity) }),
  };
  if (Object.keys(plugins).length > 0)
    features.push(admission(plugins, ['api', api.podSecurity ? 'podSecurity' : 'admission']));
  return features;
}

/** What the fields of `api` add to the API server. */
export const apiServerSetup = memoized((cluster: Cluster<Kubeadm>) => {
  const features = featuresOf(cluster);
  const files: Setting<NodeFile>[] = features.map(({ file, cause }) => ({ value: file, cause }));
  const flags: Setting<Flag>[] = features.flatMap(({ flags, cause }) =>
    Object.entries(flags).map(([name, value]) => flagOf(name, value, cause)),
  );
  const configuration: [string, Mount][] = features.length
    ? [['api-config', { hostPath: FOLDER, type: 'Directory' }]]
    : [];
  return { files, flags, mounts: [...configuration, ...features.flatMap(({ mounts = {} }) => Object.entries(mounts))] };
});
