import type { Reader } from '../../contract/addon.ts';
import { mapFrom, modelOf, type Existing, type MachinesDraft, type Trial } from '../../contract/importing.ts';
import type { Cluster } from '../../intent/cluster.ts';
import { DEFAULTS } from '../../intent/defaults.ts';
import { API_PORT, LABEL, type ClusterSpec } from '../../lib/cluster-api.ts';
import { merged, type JsonObject } from '../../lib/json.ts';
import { annotation, MARK, specOf } from '../../lib/kube.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { withV } from '../../lib/versions.ts';
import { unescapeJinja } from '../kubeadm-bootstrap/cloud-config.ts';
import { decodeContent, fileAt } from '../cloud-init/files.ts';
import { bootstrapFields, flagFields, hasAllOf } from '../kubeadm-bootstrap/import.ts';
import type { Component, KubeadmConfigSpec } from '../kubeadm-bootstrap/types.ts';
import { findHealthCheck, healthCheckFields, lifecycleFields } from '../machines/import.ts';
import { apiServerSetup } from './api-server.ts';
import { apiServerFields } from './import-api.ts';
import { SKIP_KUBE_PROXY } from './kinds.ts';
import { COMPONENTS, type Kubeadm } from './schema.ts';
import { KUBE_VIP_FILE, OIDC_CA_FILE, OIDC_FLAGS } from './setup.ts';
import type { ControlPlaneSpec } from './types.ts';

function oidcFields(config: KubeadmConfigSpec): JsonObject | undefined {
  const flag = (name: string) =>
    config.clusterConfiguration?.apiServer?.extraArgs?.find((each) => each.name === name)?.value;
  const authority = flag('oidc-ca-file') === OIDC_CA_FILE ? fileAt(config, OIDC_CA_FILE) : undefined;
  const fields = mapFrom(Object.entries(OIDC_FLAGS), ([field, name]) => [
    field,
    flag(name) && unescapeJinja(flag(name) ?? ''),
  ]);
  return fields?.issuer && fields.clientID
    ? { ...fields, ca: authority?.content && decodeContent(authority) }
    : undefined;
}

function vipFields(config: KubeadmConfigSpec): JsonObject | undefined {
  const pod = fileAt(config, KUBE_VIP_FILE)?.content ?? '';
  const variable = (name: string) => new RegExp(`\\{name: ${name}, value: "(.*)"\\}`).exec(pod)?.[1];
  return variable('address') === undefined
    ? undefined
    : { address: variable('address'), image: /image: "(.*)"/.exec(pod)?.[1], interface: variable('vip_interface') };
}

function componentFields(config: KubeadmConfigSpec, cluster: Cluster<Kubeadm>): JsonObject {
  const { flags, mounts } = apiServerSetup(cluster);
  const { etcd, ...others } = config.clusterConfiguration ?? {};
  const components: Partial<Record<string, Component>> = { ...others, etcd: etcd?.local };
  const oidc = oidcFields(config);
  const generated: string[] = [
    'cloud-provider',
    ...flags.map(({ value }) => value.name),
    ...(oidc ? Object.values(OIDC_FLAGS) : []),
    ...(oidc?.ca ? ['oidc-ca-file'] : []),
  ];
  const fieldsOf = ({ extraArgs, extraVolumes }: Component = {}) =>
    nonEmpty({
      args: flagFields(config, extraArgs, (name) => generated.includes(name)),
      mounts: mapFrom(
        extraVolumes?.filter((volume) => !mounts.some(([name]) => name === volume.name)),
        ({ name, hostPath, mountPath, readOnly = false, pathType }) => [
          name,
          { hostPath, mountPath: unless(hostPath, mountPath), readOnly: unless(true, readOnly), type: pathType },
        ],
      ),
    });
  return mapFrom(COMPONENTS, (name) => [name, fieldsOf(components[name])]) ?? {};
}

export function draftCluster(existing: Existing, spec: JsonObject, read: Reader): JsonObject {
  const { clusterNetwork } = specOf<ClusterSpec>(existing.cluster);
  const { version, kubeadmConfigSpec: config = {} } = specOf<ControlPlaneSpec>(existing.controlPlane);
  const [cni, mtu] = [annotation(existing.cluster, MARK.cni)?.split(','), annotation(existing.cluster, MARK.mtu)];
  const port = config.initConfiguration?.localAPIEndpoint?.bindPort ?? API_PORT;
  const base = merged(spec, {
    version: withV(version),
    network: {
      pods: unless(DEFAULTS['network.pods'], clusterNetwork?.pods?.cidrBlocks[0]),
      services: unless(DEFAULTS['network.services'], clusterNetwork?.services?.cidrBlocks[0]),
      cni: cni && (cni.length > 1 ? cni : (unless(DEFAULTS['network.cni'], cni[0]) ?? null)),
      domain: unless(DEFAULTS['network.domain'], clusterNetwork?.serviceDomain),
      kubeProxy: annotation(existing.controlPlane, SKIP_KUBE_PROXY) === undefined ? undefined : false,
      mtu: mtu === undefined ? undefined : Number(mtu),
    },
    api: {
      port: unless(modelOf(existing, spec).apiPort, port),
      names: config.clusterConfiguration?.apiServer?.certSANs,
      host: annotation(existing.cluster, MARK.apiHost),
      oidc: oidcFields(config),
      ...apiServerFields(config, read),
    },
  });
  const vip = vipFields(config);
  const withVip = merged(base, { api: { endpoint: null, vip, port: unless(API_PORT, port) } });
  const controlPlaneOf = (fields: JsonObject) =>
    modelOf(existing, { ...fields, nodes: { format: config.format } }).controlPlane;
  return vip && hasAllOf(config, controlPlaneOf(withVip), controlPlaneOf(base)) ? withVip : base;
}

export function draftMachines(existing: Existing, trial: Trial): MachinesDraft {
  const {
    replicas = 1,
    rollout,
    machineTemplate,
    kubeadmConfigSpec: config = {},
  } = specOf<ControlPlaneSpec>(existing.controlPlane);
  const labels = machineTemplate.metadata?.labels;
  const healthCheck = findHealthCheck(existing, { ...labels, [LABEL.controlPlane]: '' });
  const fields = {
    ...bootstrapFields(config, labels, trial),
    ...lifecycleFields(rollout, machineTemplate.spec.deletion),
    replicas: unless(DEFAULTS['controlPlane.replicas'], replicas),
    healthCheck: healthCheckFields(healthCheck, DEFAULTS['controlPlane.healthCheck.maxUnhealthy']),
    ...componentFields(config, trial({}).cluster as Cluster<Kubeadm>),
  };
  return { fields, healthCheck };
}
