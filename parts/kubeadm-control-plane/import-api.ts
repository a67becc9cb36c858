import type { Reader } from '../../contract/addon.ts';
import { mapFrom } from '../../contract/importing.ts';
import { toList } from '../../lib/collections.ts';
import { equal, isObject, type Json, type JsonObject } from '../../lib/json.ts';
import { valueAt } from '../../lib/paths.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { decodeContent, fileAt } from '../cloud-init/files.ts';
import type { KubeadmConfigSpec } from '../kubeadm-bootstrap/types.ts';
import type { PodSecurity } from './api-schema.ts';
import { ALWAYS_EXEMPT, API_FILES, AUDIT_LIMITS, MODES, podSecurityConfiguration } from './api-server.ts';
import { DEFAULTS } from './schema.ts';

function podSecurityFields(configuration: Json | undefined): PodSecurity | undefined {
  const fields = {
    ...mapFrom(MODES, (mode) => [mode, unless('privileged', valueAt(configuration, ['defaults', mode]))]),
    version: unless('latest', valueAt(configuration, ['defaults', 'enforce-version']) as string | undefined),
    exempt: nonEmpty(
      toList(valueAt(configuration, ['exemptions', 'namespaces']) as string[]).filter((name) => name !== ALWAYS_EXEMPT),
    ),
  };
  return equal(podSecurityConfiguration(fields), configuration) ? fields : undefined;
}

/** The fields of `api` behind the files that capifold itself writes for the API server. */
export function apiServerFields(config: KubeadmConfigSpec, read: Reader): JsonObject {
  const documentAt = (path: string) => {
    const file = fileAt(config, path);
    return file && read({ file: path, text: decodeContent(file) })[0];
  };
  const flags = config.clusterConfiguration?.apiServer?.extraArgs;
  const limits = mapFrom(AUDIT_LIMITS, ([field, flag]) => [
    field,
    unless(DEFAULTS[`api.audit.${field} with policy`], Number(flags?.find(({ name }) => name === flag)?.value ?? 0)),
  ]);
  const policy = documentAt(API_FILES.audit);
  const keys = fileAt(config, API_FILES.encryption)?.contentFrom?.secret;
  const plugins = mapFrom(
    toList<Json>(valueAt(documentAt(API_FILES.admission), ['plugins'])).filter(isObject),
    (each) => [each.name as string, each.configuration],
  );
  const podSecurity = podSecurityFields(plugins?.PodSecurity);
  return {
    audit: isObject(policy) ? { policy: { ...policy, apiVersion: undefined, kind: undefined }, ...limits } : undefined,
    encryption: keys && { secret: keys.name, key: keys.key },
    podSecurity,
    admission: podSecurity ? nonEmpty({ ...plugins, PodSecurity: undefined }) : plugins,
  };
}
