import type { IDeploymentSpec } from 'kubernetes-models/apps/v1/DeploymentSpec';
import type { IPolicyRule } from 'kubernetes-models/rbac.authorization.k8s.io/v1/PolicyRule';
import type { AddOn } from '../../contract/addon.ts';
import { mapFrom } from '../../contract/importing.ts';
import type { Kind } from '../../contract/kinds.ts';
import { newObject, refTo } from '../../contract/objects.ts';
import { kindIn, type Provider } from '../../contract/provider.ts';
import type { Cluster } from '../../intent/cluster.ts';
import type { Report, Rule } from '../../intent/rules/rule.ts';
import type { Addon } from '../../intent/schema/addons.ts';
import { AUTOSCALER, autoscalerBounds, GROUP, LABEL } from '../../lib/cluster-api.ts';
import { own, sortedEntries } from '../../lib/collections.ts';
import { isObject, type Json, type JsonObject } from '../../lib/json.ts';
import {
  annotation,
  findObject,
  groupOf,
  MARK,
  ofKind,
  templateSpecOf,
  type KubeObject,
  type Labels,
} from '../../lib/kube.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { withV } from '../../lib/versions.ts';
import { addonObjectName } from './chart.ts';
import { DEPLOYMENT, ROLE, ROLE_BINDING, SERVICE_ACCOUNT } from './kinds.ts';
import { RESTRICTED_CONTAINER, RESTRICTED_POD, type Container } from './pods.ts';
import { valuesOf } from './values.ts';

const NAME = 'autoscaler';
const AUTOSCALER_IMAGE = 'registry.k8s.io/autoscaling/cluster-autoscaler';
/** The last of the arguments that capifold writes. */
const DISCOVERY = '--node-group-auto-discovery';
const KUBECONFIG_FOLDER = '/etc/workload';

/** Under the names that its chart has for them, the fields of its pod that values may set, each with its type. */
const POD_VALUES = {
  nodeSelector: 'map',
  affinity: 'map',
  tolerations: 'list',
  topologySpreadConstraints: 'list',
  imagePullSecrets: 'list',
};
const FREE_VALUES: Record<string, string> = { resources: 'map', ...POD_VALUES };
const REQUESTS = { requests: { cpu: '100m', memory: '300Mi' } };

const podValuesIn = (map: JsonObject) => Object.fromEntries(Object.keys(POD_VALUES).map((key) => [key, map[key]]));

interface Values {
  resources?: JsonObject;
  extraArgs?: Record<string, string | number | boolean>;
  image?: { repository: string };
}

function permissions(template: Kind) {
  return [
    {
      apiGroups: [GROUP.core],
      resources: ['machinedeployments', 'machinepools', 'machines', 'machinesets'],
      verbs: ['get', 'list', 'watch', 'update'],
    },
    {
      apiGroups: [GROUP.core],
      resources: ['machinedeployments/scale', 'machinepools/scale'],
      verbs: ['get', 'patch', 'update'],
    },
    // To grow a group from zero it reads the group's template.
    {
      apiGroups: [groupOf(template)],
      resources: [`${template.kind.toLowerCase()}s`],
      verbs: ['get', 'list', 'watch'],
    },
  ] satisfies IPolicyRule[];
}

/** Those that AWS's own autoscaler, or one like it, resizes in the cloud. */
const scaledInCloud = ({ pools }: Cluster) =>
  pools.filter((pool) => !pool.hasTemplate && typeof pool.size === 'object');

/** It would take those for its own, since they state their bounds in the same way. So its own groups get a label. */
export function autoscalerLabels(cluster: Cluster): Labels {
  return cluster.addon(NAME) && scaledInCloud(cluster).length > 0 ? { 'capifold.dev/scaled-by': 'cluster-api' } : {};
}

function ownArguments(cluster: Cluster, { roles }: Provider): string[] {
  const { name, namespace } = cluster;
  const selector = Object.entries({ clusterName: name, namespace, ...autoscalerLabels(cluster) });
  return [
    '--cloud-provider=clusterapi',
    `--kubeconfig=${KUBECONFIG_FOLDER}/${roles.controlPlane.kubeconfigKey ?? 'value'}`,
    '--clusterapi-cloud-config-authoritative',
    `${DISCOVERY}=clusterapi:${selector.map((pair) => pair.join('=')).join()}`,
  ];
}

function deploymentSpec(cluster: Cluster, account: string, addon: Addon, provider: Provider): JsonObject {
  const values = valuesOf(cluster, addon);
  const { extraArgs, image, resources = REQUESTS } = values as Values;
  const labels = { 'app.kubernetes.io/name': 'cluster-autoscaler', [LABEL.cluster]: cluster.name };
  const container = {
    name: 'cluster-autoscaler',
    image: `${image?.repository ?? AUTOSCALER_IMAGE}:${withV(cluster.addonVersion(addon) ?? '')}`,
    command: ['/cluster-autoscaler'],
    // The kubelet expands $(NAME) in an argument, and takes $$ for a plain $.
    args: [
      ...ownArguments(cluster, provider),
      ...sortedEntries(extraArgs).map(([name, value]) => `--${name}=${String(value).split('$').join('$$')}`),
    ],
    resources,
    securityContext: RESTRICTED_CONTAINER,
    volumeMounts: [{ name: 'kubeconfig', mountPath: KUBECONFIG_FOLDER, readOnly: true }],
  };
  const volumes = [{ name: 'kubeconfig', secret: { secretName: `${cluster.name}-kubeconfig` } }];
  return {
    replicas: 1,
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: {
        serviceAccountName: account,
        securityContext: RESTRICTED_POD,
        containers: [container],
        volumes,
        ...podValuesIn(values),
      },
    },
  } satisfies IDeploymentSpec;
}

/** On the management cluster, because that is where the objects that it scales are. */
function objects(cluster: Cluster, addon: Addon, provider: Provider): KubeObject[] {
  const name = addonObjectName(cluster.name, NAME);
  const template = kindIn(provider, 'machine-template');
  const make = (kind: Kind, body: JsonObject) =>
    newObject(cluster, kind, { name, annotations: { [MARK.addon]: NAME } }, body);
  const account = cluster.nameOf(SERVICE_ACCOUNT, name);
  return [
    make(SERVICE_ACCOUNT, {}),
    make(ROLE, { rules: permissions(template) }),
    make(ROLE_BINDING, {
      roleRef: refTo(cluster, ROLE, name),
      subjects: [{ kind: 'ServiceAccount', name: account, namespace: cluster.namespace }],
    }),
    make(DEPLOYMENT, { spec: deploymentSpec(cluster, account, addon, provider) }),
  ];
}

function draft(marked: readonly KubeObject[]): JsonObject | undefined {
  const deployment = findObject(marked, DEPLOYMENT);
  if (!deployment) return undefined;
  const pod = templateSpecOf<{ containers?: (Container & { resources?: JsonObject })[] }>(deployment);
  const { image = '', args = [], resources } = pod.containers?.[0] ?? {};
  const [, repository, version] = /^(.*):([^:]*)$/.exec(image) ?? [];
  const extraArgs = mapFrom(args.slice(args.findIndex((flag) => flag.startsWith(DISCOVERY)) + 1), (flag) => {
    const [, name = '', value = ''] = /^--([^=]*)=?(.*)$/s.exec(flag) ?? [];
    return [name, value.replaceAll('$$', '$')];
  });
  return {
    version,
    values: nonEmpty({
      extraArgs,
      image: nonEmpty({ repository: unless(AUTOSCALER_IMAGE, repository) }),
      resources: unless(REQUESTS, resources),
      ...podValuesIn(pod),
    }),
  };
}

function checkAutoscalerValues(values: Json, report: Report): void {
  const at = ['addons', 'autoscaler', 'values'];
  const isFlat = (map: Json | undefined) => isObject(map) && Object.values(map).every((v) => typeof v !== 'object');
  for (const [key, value] of Object.entries(values ?? {}) as [string, Json][]) {
    const isImage =
      isObject(value) && Object.keys(value).join() === 'repository' && typeof value.repository === 'string';
    const type = own(FREE_VALUES, key);
    if (key === 'extraArgs' ? isFlat(value) : key === 'image' && isImage) continue;
    if (type) {
      if (!(type === 'map' ? isObject(value) : Array.isArray(value) && value.every(isObject)))
        report([...at, key], `the autoscaler's ${key} must be a ${type}, as in a pod`, 'write it as a pod has it');
      continue;
    }
    report(
      [...at, key],
      `the autoscaler is no chart, and takes only the values extraArgs, image.repository, ${Object.keys(FREE_VALUES).join(', ')}`,
      'change the rest with a patch on its Deployment',
    );
  }
}

const IS_NO_CHART: Rule = {
  id: 'addon-autoscaler',
  why: 'The autoscaler runs as a Deployment on the management cluster, not as a chart.',
  fix: 'remove it',
  cluster(cluster, report) {
    const addon = cluster.addon('autoscaler');
    if (!addon) return;
    for (const field of ['repo', 'chart', 'namespace'] as const) {
      if (addon[field]) report(['addons', 'autoscaler', field], `the autoscaler is no chart, and has no ${field}`);
    }
    const version = cluster.addonVersion(addon);
    if (version && (!/^v?1\./.test(version) || version.includes('+'))) {
      const message = `the autoscaler's version is the tag of its image, which ${version} is not`;
      report(
        'addons.autoscaler.version',
        message,
        `use the release for Kubernetes ${cluster.version.replace(/\.\d+$/, '')}`,
      );
    }
    checkAutoscalerValues(addon.values ?? {}, report);
  },
};

const LEAVES_POOL_OUT: Rule = {
  id: 'autoscaler-skips-pool',
  severity: 'warning',
  why: '`addons.autoscaler` removes a node through its Machine, and a group that the cloud runs has no Machines.',
  fix: "install the cloud's own autoscaler as a chart, or give the pool type: machines",
  cluster(cluster, report) {
    for (const pool of cluster.addon(NAME) ? scaledInCloud(cluster) : [])
      report(pool.sizePath, `addons.autoscaler does not scale ${pool.title}, which has the type ${pool.part?.type}`);
  },
};

export const AUTOSCALER_RULES = [IS_NO_CHART, LEAVES_POOL_OUT];

export const AUTOSCALER_KINDS = [SERVICE_ACCOUNT, ROLE, ROLE_BINDING, DEPLOYMENT];

export const autoscaler: AddOn = {
  name: NAME,
  objects,
  missing: (all) =>
    all.some((group) => autoscalerBounds(group) && !annotation(group, AUTOSCALER.external))
      ? 'The cluster autoscaler, or addons.autoscaler'
      : undefined,
  draft,
};

/** The tag of the autoscaler's image, if these objects run one. */
export function autoscalerVersion(all: readonly KubeObject[]): string | undefined {
  const deployment = ofKind(all, DEPLOYMENT).find((object) => annotation(object, MARK.addon) === NAME);
  const [container] = (deployment && templateSpecOf<{ containers?: Container[] }>(deployment).containers) ?? [];
  return container?.image?.replace(/.*:/, '');
}
