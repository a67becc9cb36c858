import type { IDeploymentSpec } from 'kubernetes-models/apps/v1/DeploymentSpec';
import type { IPolicyRule } from 'kubernetes-models/rbac.authorization.k8s.io/v1/PolicyRule';
import type { Cluster } from '../../intent/cluster.ts';
import type { Addon } from '../../intent/schema/spec.ts';
import { GROUP, LABEL } from '../../lib/cluster-api.ts';
import { sortedEntries } from '../../lib/collections.ts';
import type { JsonObject } from '../../lib/json.ts';
import { MARK, type KubeObject } from '../../lib/kube.ts';
import { withV } from '../../lib/versions.ts';
import { newObject } from '../../providers/objects.ts';
import { RESTRICTED_CONTAINER, RESTRICTED_POD } from '../../providers/pod-security.ts';

export const AUTOSCALER_IMAGE = 'registry.k8s.io/autoscaling/cluster-autoscaler';
const RBAC = 'rbac.authorization.k8s.io';
const KUBECONFIG_FOLDER = '/etc/workload';

interface Values {
  extraArgs?: Record<string, string | number | boolean>;
  image?: { repository: string };
}

function permissions(templateKind: string) {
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
      apiGroups: [GROUP.infrastructure],
      resources: [`${templateKind.toLowerCase()}s`],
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
export function autoscaler(cluster: Cluster, name: string, addon: Addon, templateKind: string): KubeObject[] {
  const make = (apiVersion: string, kind: string, body: JsonObject) =>
    newObject(cluster, { apiVersion, kind, name, annotations: { [MARK.addon]: 'autoscaler' } }, body);
  const account = cluster.nameOf('ServiceAccount', name);
  return [
    make('v1', 'ServiceAccount', {}),
    make(`${RBAC}/v1`, 'Role', { rules: permissions(templateKind) }),
    make(`${RBAC}/v1`, 'RoleBinding', {
      roleRef: { apiGroup: RBAC, kind: 'Role', name: cluster.nameOf('Role', name) },
      subjects: [{ kind: 'ServiceAccount', name: account, namespace: cluster.namespace }],
    }),
    make('apps/v1', 'Deployment', { spec: deploymentSpec(cluster, account, addon) }),
  ];
}
