import { Cluster } from '../intent/cluster.ts';
import { DEFAULTS } from '../intent/defaults.ts';
import type { Spec } from '../intent/schema/spec.ts';
import { KUBEADM_PORT, type ClusterSpec, type ControlPlaneSpec } from '../lib/cluster-api.ts';
import { copy, equal, isObject, mergePatch, type JsonObject } from '../lib/json.ts';
import { annotation, MARK, specOf, type KubeObject } from '../lib/kube.ts';
import { removeAt, setAt, valueAt, type Path } from '../lib/paths.ts';
import { nonEmpty, shared, unless } from '../lib/sparse.ts';
import { withV } from '../lib/versions.ts';
import { addonDetails, addonOutlines } from './addons.ts';
import { hasAllOf, oidcFields, vipFields } from './bootstrap.ts';
import type { Found } from './existing.ts';
import { controlPlaneFields, workerDraft } from './groups.ts';
import { poolsOf, type PoolDraft } from './pools.ts';

export interface ClusterDraft {
  spec: JsonObject;
  pools: PoolDraft[];
  controlPlaneCheck?: KubeObject;
  zoneObjects?: ReadonlyMap<string, KubeObject>;
}

const merged = (base: JsonObject, over: JsonObject) => mergePatch(base, over) as JsonObject;

function modelOf({ cluster: { metadata }, provider }: Found, spec: JsonObject): Cluster {
  return new Cluster(
    { name: metadata.name, namespace: metadata.namespace ?? 'default', labels: {}, spec: copy(spec) as Spec },
    provider,
  );
}

function kubeadmFields(found: Found, spec: JsonObject): JsonObject {
  const { clusterNetwork } = specOf<ClusterSpec>(found.cluster);
  const { version, kubeadmConfigSpec: config = {} } = specOf<ControlPlaneSpec>(found.controlPlane);
  const [cni, mtu] = [annotation(found.cluster, MARK.cni)?.split(','), annotation(found.cluster, MARK.mtu)];
  const port = config.initConfiguration?.localAPIEndpoint?.bindPort ?? KUBEADM_PORT;
  const base = merged(spec, {
    version: withV(version),
    network: {
      pods: unless(DEFAULTS['network.pods'], clusterNetwork?.pods?.cidrBlocks[0]),
      services: unless(DEFAULTS['network.services'], clusterNetwork?.services?.cidrBlocks[0]),
      cni: cni && (cni.length > 1 ? cni : (unless(DEFAULTS['network.cni'], cni[0]) ?? null)),
      mtu: mtu === undefined ? undefined : Number(mtu),
    },
    api: {
      port: unless(modelOf(found, spec).apiPort, port),
      names: config.clusterConfiguration?.apiServer?.certSANs,
      oidc: oidcFields(config),
    },
  });
  const vip = vipFields(config);
  const withVip = merged(base, { api: { endpoint: null, vip, port: unless(KUBEADM_PORT, port) } });
  return vip && hasAllOf(config, modelOf(found, withVip).controlPlane, modelOf(found, base).controlPlane)
    ? withVip
    : base;
}

/** Says once what every group has alike. */
function hoist(spec: JsonObject, groups: JsonObject[]): void {
  const keysOf = (path: Path) => Object.keys(valueAt(groups[0], path) ?? {}).map((key) => [...path, key]);
  const byEntry = ['files', 'kubeletArgs', 'registryMirrors', 'trustedCAs'];
  for (const path of keysOf(['nodes']).flatMap((field) =>
    byEntry.includes(String(field[1])) ? keysOf(field) : [field],
  )) {
    const value = shared(groups.map((group) => valueAt(group, path)));
    if (value === undefined) continue;
    setAt(spec, path, value);
    for (const group of groups) removeAt(group, path);
  }
  for (const group of groups) {
    const version = withV((group.version ?? spec.version) as string);
    if (typeof group.image === 'string') group.image = group.image.replaceAll(version, '{version}');
    spec.image ??= group.image;
    group.image = unless(spec.image, group.image);
    if (version === withV(spec.version as string)) group.version = undefined;
  }
}

/** Empty maps mean something only as zones, add-on values and `spot`, and empty lists only as zones and taints. */
function tidy(value: JsonObject, key = ''): JsonObject {
  if (key === 'values') return value;
  const entries = Object.entries(value).map(
    ([name, member]) =>
      [name, isObject(member) ? (nonEmpty(tidy(member, name)) ?? (key === 'zones' ? {} : undefined)) : member] as const,
  );
  return copy(Object.fromEntries(entries));
}

/** As much of a cluster as the intent's own words can say. */
export function draftCluster(found: Found): ClusterDraft {
  const { provider, controlPlaneGroup, workers } = found;
  const own = provider.draft(found);
  const outline = copy({ ...own.spec, addons: addonOutlines(found) });
  const spec: JsonObject = provider.kubeadm ? kubeadmFields(found, outline) : outline;
  const poolTrial = (fields: JsonObject) =>
    modelOf(found, { ...spec, pools: { trial: fields } }).pools[0] ?? modelOf(found, spec).controlPlane;
  const controlPlane =
    controlPlaneGroup &&
    controlPlaneFields(
      found,
      merged(own.group(controlPlaneGroup).fields, (spec.controlPlane as JsonObject | undefined) ?? {}),
      (fields) => modelOf(found, { ...spec, controlPlane: fields }).controlPlane,
    );
  const drafts = workers.map((group) => workerDraft(found, group, own.group(group), poolTrial));
  const taken = {
    names: Object.keys(isObject(spec.pools) ? spec.pools : {}),
    healthCheck: controlPlane?.healthCheck,
    hasHealthChecks: provider.kubeadm !== undefined,
  };
  const pools = poolsOf(drafts, found.cluster.metadata.name, taken);

  const fields = pools.map((pool) => copy(pool.fields));
  for (const pool of fields) if (equal(pool.zones, poolTrial({}).zones)) pool.zones = undefined;
  spec.controlPlane = controlPlane && copy(controlPlane.fields);
  spec.pools = {
    ...(spec.pools as JsonObject | undefined),
    ...Object.fromEntries(pools.map(({ name }, index) => [name, fields[index]])),
  };
  hoist(spec, isObject(spec.controlPlane) ? [spec.controlPlane, ...fields] : fields);
  spec.addons = mergePatch(spec.addons, addonDetails(found, modelOf(found, spec)));
  return { spec: tidy(spec), pools, controlPlaneCheck: controlPlane?.healthCheck, zoneObjects: own.zoneObjects };
}
