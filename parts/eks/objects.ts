import { machineTemplates, newObject } from '../../contract/objects.ts';
import type { ClusterFields } from '../../contract/part.ts';
import { PLAIN } from '../../contract/plain-fields.ts';
import { ANYWHERE } from '../../intent/firewall.ts';
import { sortedSet } from '../../lib/collections.ts';
import { canonical } from '../../lib/json.ts';
import { MARK, type KubeObject } from '../../lib/kube.ts';
import { nonEmpty } from '../../lib/sparse.ts';
import { withV } from '../../lib/versions.ts';
import { bastionSpec } from '../aws/bastion.ts';
import { MACHINE_TEMPLATE } from '../aws/kinds.ts';
import { machineSpec } from '../aws/machines.ts';
import { accountSpec, subnetAnnotations, vpcAndSubnets } from '../aws/objects.ts';
import type { Aws } from '../aws/schema.ts';
import type { IngressRule } from '../aws/types.ts';
import { accessEntries } from './access.ts';
import { EKS_CONTROL_PLANE, MANAGED_CLUSTER } from './kinds.ts';
import { entriesOf, LOGS, usesVpcCni, type EksCluster } from './schema.ts';
import type { ControlPlaneSpec } from './types.ts';

export const API_RULE = { description: 'Kubernetes API', protocol: 'tcp', fromPort: 443, toPort: 443 };

export const eksName = ({ settings, name }: EksCluster): string => settings.clusterName ?? name;

/** Nodes always use the private endpoint, so that no list of ranges can lock them out. */
function endpointAccess({ spec }: EksCluster): ControlPlaneSpec['endpointAccess'] {
  // EKS keeps its last list if it is sent none.
  const { internal = false, allowedCIDRs = [ANYWHERE] } = spec.api ?? {};
  return { public: !internal, private: true, publicCIDRs: internal ? undefined : sortedSet(allowedCIDRs) };
}

/** The private endpoint is behind a security group, which admits only the nodes by itself. */
function apiRules({ spec: { api } }: EksCluster): IngressRule[] | undefined {
  return api?.internal && api.allowedCIDRs ? [{ ...API_RULE, cidrBlocks: sortedSet(api.allowedCIDRs) }] : undefined;
}

function identityProvider({ spec }: EksCluster): ControlPlaneSpec['oidcIdentityProviderConfig'] {
  if (!spec.api?.oidc) return undefined;
  const {
    issuer: issuerUrl,
    clientID: clientId,
    usernameClaim,
    usernamePrefix,
    groupsClaim,
    groupsPrefix,
  } = spec.api.oidc;
  return {
    identityProviderConfigName: 'oidc',
    issuerUrl,
    clientId,
    usernameClaim,
    usernamePrefix,
    groupsClaim,
    groupsPrefix,
  };
}

function controlPlaneSpec(cluster: EksCluster): ControlPlaneSpec {
  const { kmsKey, logs = [], addons } = cluster.settings;
  return {
    eksClusterName: eksName(cluster),
    version: cluster.version,
    ...accountSpec(cluster),
    roleName: PLAIN,
    network: { ...vpcAndSubnets(cluster), additionalControlPlaneIngressRules: apiRules(cluster) },
    // Otherwise EKS is given the public subnets too, and those at the edge, which it refuses.
    restrictPrivateSubnets: true,
    endpointAccess: endpointAccess(cluster),
    // The provider admits the nodes that EKS does not manage only through the ConfigMap.
    accessConfig: { authenticationMode: 'api_and_config_map' },
    accessEntries: accessEntries(cluster),
    oidcIdentityProviderConfig: identityProvider(cluster),
    encryptionConfig: kmsKey === undefined ? undefined : { provider: kmsKey, resources: ['secrets'] },
    // Without the block, the provider would turn no log off.
    logging: Object.fromEntries(Object.entries(LOGS).map(([name, field]) => [field, logs.some((log) => log === name)])),
    vpcCni: usesVpcCni(cluster) ? undefined : { disable: true },
    kubeProxy: cluster.spec.network?.kubeProxy === false ? { disable: true } : undefined,
    addons: nonEmpty(
      entriesOf(addons).map(([name, addon]) => ({
        name,
        version: withV(cluster.addonVersion(addon) ?? ''),
        configuration: nonEmpty(addon.values) && canonical(addon.values),
        serviceAccountRoleARN: addon.role,
        // The default. Argo CD compares this list whole, and would take it for drift if the server filled it in.
        conflictResolution: 'overwrite',
      })),
    ),
    bastion: bastionSpec(cluster),
  };
}

export function objects(cluster: EksCluster): KubeObject[] {
  const controlPlane = { name: cluster.controlPlane.name, annotations: subnetAnnotations(cluster) };
  return [
    newObject(cluster, MANAGED_CLUSTER, { name: cluster.name }, { spec: {} }),
    newObject(cluster, EKS_CONTROL_PLANE, controlPlane, { spec: controlPlaneSpec(cluster) }),
    ...machineTemplates<Aws>(cluster, MACHINE_TEMPLATE, machineSpec),
  ];
}

export function clusterFields(cluster: EksCluster): ClusterFields {
  return {
    clusterNetwork: {
      pods: cluster.hasPodRange ? { cidrBlocks: [cluster.pods] } : undefined,
      // Both EKS and nodeadm read it here, and would each assume a range of their own without it.
      services: { cidrBlocks: [cluster.services] },
    },
    annotations: { [MARK.cni]: cluster.cnis.join(), [MARK.mtu]: cluster.spec.network?.mtu?.toString() },
  };
}
