import type { Prerequisite } from '../../contract/part.ts';
import { findObject, ofKind, specOf, templateSpecOf, type KubeObject } from '../../lib/kube.ts';
import { CHART_PROXY } from '../addons/kinds.ts';
import type { HelmChartProxySpec } from '../addons/types.ts';
import { CONTROLLER_CHART, WORKLOAD_SECRET } from './addons.ts';
import { DEPLOYMENT_ZONE, FAILURE_DOMAIN, MACHINE_TEMPLATE, VSPHERE_CLUSTER } from './kinds.ts';
import type { ClusterSpec, FailureDomainSpec, MachineSpec, ZoneSpec } from './types.ts';

const inVcenter = (text: string, command?: string): Prerequisite => ({
  category: 'cloud',
  text: `In vCenter: ${text}`,
  command,
});
const quoted = (word: string) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function forFailureDomain({
  region,
  zone,
  topology: { datacenter, computeCluster, hosts },
}: FailureDomainSpec): Prerequisite[] {
  const tags = [region, zone].map(({ name, type, tagCategory }) => {
    const tag = `the tag ${name}, of the category ${tagCategory}`;
    if (type === 'HostGroup') return inVcenter(`${tag}, on every host of the group ${hosts?.hostGroupName}`);
    const target = (type === 'ComputeCluster' && computeCluster) || datacenter.replace(/^\/?/, '/');
    return inVcenter(
      `${tag}, on ${target}`,
      `govc tags.attach -c ${[tagCategory, name, target].map(quoted).join(' ')}`,
    );
  });
  const groups =
    hosts &&
    inVcenter(
      `the host group ${hosts.hostGroupName}, the VM group ${hosts.vmGroupName} and a rule that ties them, in ${computeCluster}`,
    );
  return groups ? [...tags, groups] : tags;
}

export function prerequisites(objects: readonly KubeObject[]): Prerequisite[] {
  const infrastructure = findObject(objects, VSPHERE_CLUSTER);
  if (!infrastructure) return [];
  const { namespace } = infrastructure.metadata;
  const { server, identityRef } = specOf<ClusterSpec>(infrastructure);
  const machines = ofKind(objects, MACHINE_TEMPLATE).map((template) => templateSpecOf<MachineSpec>(template));
  const domains = ofKind(objects, FAILURE_DOMAIN).map((domain) => specOf<FailureDomainSpec>(domain));
  const zones = ofKind(objects, DEPLOYMENT_ZONE).map((zone) => specOf<ZoneSpec>(zone));
  const devices = [
    ...machines.flatMap(({ network }) => network?.devices ?? []),
    ...domains.flatMap(({ topology }) => topology.networkConfigurations ?? []),
  ];
  const found: Prerequisite[] = [
    { category: 'provider', text: 'vSphere provider 1.16' },
    ...domains.flatMap(forFailureDomain),
  ];

  if (machines.some((machine) => machine.server === server)) {
    found.push({
      category: 'feature-gate',
      text: 'On the vSphere provider, for anti-affinity: NodeAntiAffinity (EXP_NODE_ANTI_AFFINITY=true), with vCenter 7 or later',
    });
  }
  if (identityRef?.kind === 'Secret')
    found.push({
      category: 'secret',
      text: `Secret ${namespace}/${identityRef.name} with the keys username and password`,
    });
  else if (identityRef)
    found.push({
      category: 'identity',
      text: `VSphereClusterIdentity ${identityRef.name}, whose allowedNamespaces selects ${namespace}`,
    });
  for (const { template, datacenter, server: own, resourcePool } of machines) {
    // A control plane without a server may be cloned in the datacenter of any zone.
    const datacenters = own || !domains.length ? [datacenter] : domains.map(({ topology }) => topology.datacenter);
    for (const name of datacenters)
      found.push({ category: 'image', text: `VM template ${template} in the datacenter ${name}` });
    found.push(inVcenter(`the resource pool ${resourcePool}`));
  }
  for (const zone of zones) {
    found.push(inVcenter(`the resource pool ${zone.placementConstraint?.resourcePool}`));
    if (zone.server !== server)
      found.push({
        category: 'identity',
        text: `The same credentials valid on ${zone.server}, and known to the provider's controller`,
      });
  }
  for (const { networkName, addressesFromPools = [] } of devices) {
    found.push(inVcenter(`the network ${networkName}`));
    for (const { kind, name } of addressesFromPools)
      found.push({ category: 'provider', text: `An IPAM provider, with the ${kind} ${name}` });
  }
  if (ofKind(objects, CHART_PROXY).some((proxy) => specOf<HelmChartProxySpec>(proxy).chartName === CONTROLLER_CHART)) {
    found.push({
      category: 'secret',
      text: `In the resource-set Secret: a Secret kube-system/${WORKLOAD_SECRET} with the keys ${server}.username and ${server}.password`,
    });
  }
  return found;
}
