import type { IDeploymentSpec } from 'kubernetes-models/apps/v1/DeploymentSpec';
import type { IPolicyRule } from 'kubernetes-models/rbac.authorization.k8s.io/v1/PolicyRule';
import type { Kind } from '../../contract/kinds.ts';
import { newObject, refTo } from '../../contract/objects.ts';
import type { Cluster } from '../../intent/cluster.ts';
import type { Addon } from '../../intent/schema/spec.ts';
import { GROUP, LABEL } from '../../lib/cluster-api.ts';
import { sortedEntries } from '../../lib/collections.ts';
import type { JsonObject } from '../../lib/json.ts';
import { groupOf, MARK, type KubeObject } from '../../lib/kube.ts';
import { withV } from '../../lib/versions.ts';
import { DEPLOYMENT, ROLE, ROLE_BINDING, SERVICE_ACCOUNT } from '../../parts/addons/kinds.ts';
import { RESTRICTED_CONTAINER, RESTRICTED_POD } from '../../parts/addons/pods.ts';

export const AUTOSCALER_IMAGE = 'registry.k8s.io/autoscaling/cluster-autoscaler';
const KUBECONFIG_FOLDER = '/etc/workload';

interface Values {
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

export function ownArguments({ name, namespace }: Cluster): string[] {
  return [
    '--cloud-provider=clusterapi',
    `--kubeconfig=${KUBECONFIG_FOLDER}/value`,
    '--clusterapi-cloud-config-authoritative',
    `--node-group-auto-discovery=clusterapi:clusterName=${name},namespace=${namespace}`,
  ];
}

function deploymentSpec(cluster: Cluster, account: string, addon: Addon): JsonObject {
  const { extraArgs, image } = (addon.values ?? {}) as Values;
  const labels = { 'app.kubernetes.io/name': 'cluster-autoscaler', [LABEL.cluster]: cluster.name };
  const container = {
    name: 'cluster-autoscaler',
    image: `${image?.repository ?? AUTOSCALER_IMAGE}:${withV(addon.version)}`,
    command: ['/cluster-autoscaler'],
    // The kubelet expands $(NAME) in an argument, and takes $$ for a plain $.
    args: [
      ...ownArguments(cluster),
      ...sortedEntries(extraArgs).map(([name, value]) => `--${name}=${String(value).split('$').join('$$')}`),
    ],
    resources: { requests: { cpu: '100m', memory: '300Mi' } },
    securityContext: RESTRICTED_CONTAINER,
    volumeMounts: [{ name: 'kubeconfig', mountPath: KUBECONFIG_FOLDER, readOnly: true }],
  };
  const volumes = [{ name: 'kubeconfig', secret: { secretName: `${cluster.name}-kubeconfig` } }];
  return {
    replicas: 1,
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: { serviceAccountName: account, securityContext: RESTRICTED_POD, containers: [container], volumes },
    },
  } satisfies IDeploymentSpec;
}

/** On the management cluster, because that is where the objects that it scales are. */
export function autoscaler(cluster: Cluster, name: string, addon: Addon, template: Kind): KubeObject[] {
  const make = (kind: Kind, body: JsonObject) =>
    newObject(cluster, kind, { name, annotations: { [MARK.addon]: 'autoscaler' } }, body);
  const account = cluster.nameOf(SERVICE_ACCOUNT, name);
  return [
    make(SERVICE_ACCOUNT, {}),
    make(ROLE, { rules: permissions(template) }),
    make(ROLE_BINDING, {
      roleRef: refTo(cluster, ROLE, name),
      subjects: [{ kind: 'ServiceAccount', name: account, namespace: cluster.namespace }],
    }),
    make(DEPLOYMENT, { spec: deploymentSpec(cluster, account, addon) }),
  ];
}
