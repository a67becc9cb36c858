import { diskField, gi, mapFrom, type Draft, type Existing, type ExistingGroup } from '../../contract/importing.ts';
import { DEFAULT_NAMESPACE } from '../../intent/defaults.ts';
import { ANYWHERE, type FirewallRule } from '../../intent/firewall.ts';
import { isCidr } from '../../lib/cidr.ts';
import { groupBy } from '../../lib/collections.ts';
import { equal, type JsonObject } from '../../lib/json.ts';
import { specOf, templateSpecOf } from '../../lib/kube.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { firewallFields } from '../machines/import-firewall.ts';
import { identityFields } from './account.ts';
import { defaultBucketName } from './bucket.ts';
import { layoutRange } from './layout.ts';
import { listedSubnets, type ListedSubnet } from './listed-subnets.ts';
import { defaultVolumeType } from './machines.ts';
import { NODE_ROLES } from './objects.ts';
import { DEFAULTS, EDGE_SLOTS } from './schema.ts';
import { isExistingVpc, type ClusterSpec, type IngressRule, type MachineSpec, type Volume } from './types.ts';
import { isEdge } from './zones.ts';

/** Where the provider looks when a template names no image. */
const UPSTREAM_IMAGES = { owner: '819546954734', name: 'capa-ami-ubuntu-24.04-?{version}-*' };

const machineOf = ({ template }: ExistingGroup) => templateSpecOf<MachineSpec>(template);

function zoneFacts(zone: string, subnets: ListedSubnet[], vpcRange: string | undefined): JsonObject {
  const fits = (slot?: number) =>
    vpcRange !== undefined && subnets.every(({ tier, address }) => address === layoutRange(vpcRange, zone, tier, slot));
  if (!isEdge(zone) && fits()) return {};
  const slot = isEdge(zone) ? [...Array(EDGE_SLOTS).keys()].find(fits) : undefined;
  if (slot !== undefined) return { slot, public: subnets.length > 1 || undefined };
  return { subnets: mapFrom(subnets.toReversed(), ({ tier, address }) => [tier, address]) };
}

function firewallRules({ network }: ClusterSpec): FirewallRule[] {
  const read = (to: FirewallRule['to'], rules: IngressRule[] = [], implied: string[] = []): FirewallRule[] =>
    [...groupBy(rules, ({ description }) => description)].flatMap(([name, parts]) => {
      const [{ protocol, fromPort, toPort }] = parts;
      const from = parts.flatMap(
        (part) => part.cidrBlocks ?? (equal(part.sourceSecurityGroupRoles, NODE_ROLES) ? ['nodes'] : implied),
      );
      return from.length ? [{ name, protocol, ports: fromPort > 0 ? [fromPort, toPort] : undefined, from, to }] : [];
    });
  const { cni } = firewallFields(read('nodes', network?.cni?.cniIngressRules, ['nodes']));
  const between = cni === 'none' ? [] : read('nodes', network?.cni?.cniIngressRules, ['nodes']);
  return [
    ...between,
    ...read('nodes', network?.additionalNodeIngressRules),
    ...read('controlPlane', network?.additionalControlPlaneIngressRules),
  ];
}

function diskFields(
  { size, type, iops, throughput, encrypted, encryptionKey }: Volume,
  zone: string | undefined,
): JsonObject {
  return {
    size: gi(size),
    type: unless(defaultVolumeType(zone), type),
    iops,
    throughput,
    encrypted: unless(true, encrypted),
    kmsKey: encryptionKey,
  };
}

function machineFields(group: ExistingGroup): JsonObject {
  const machine = machineOf(group);
  const { rootVolume, imageLookupFormat: format } = machine;
  const zone = group.failureDomain;
  return {
    image: machine.ami?.id ?? (format?.includes('{{') ? undefined : format) ?? UPSTREAM_IMAGES.name,
    disk: rootVolume && unless(DEFAULTS['<group>.disk.size'], diskField(diskFields(rootVolume, zone))),
    disks: mapFrom(machine.nonRootVolumes, (volume) => [
      volume.deviceName?.split('/').at(-1) ?? 'data',
      { ...diskFields(volume, zone), device: volume.deviceName },
    ]),
    nodes: nonEmpty({ sshKeyName: machine.sshKeyName || undefined }),
  };
}

function bastionFields({ bastion, sshKeyName }: ClusterSpec): JsonObject | undefined {
  const { enabled, allowedCIDRBlocks = [ANYWHERE], instanceType: machine, ami: image } = bastion ?? {};
  // The webhook fills in the ranges of a bastion that is off.
  if (!sshKeyName || !(enabled || (bastion?.allowedCIDRBlocks && !allowedCIDRBlocks.includes('::/0'))))
    return undefined;
  return {
    machine,
    image,
    allowedCIDRs: allowedCIDRBlocks.filter(isCidr),
    sshKeyName,
    enabled: enabled ? undefined : false,
  };
}

export function draft(existing: Existing): Draft {
  const { cluster, infrastructure, controlPlaneGroup, workers } = existing;
  const { name, namespace = DEFAULT_NAMESPACE } = cluster.metadata;
  const spec = specOf<ClusterSpec>(infrastructure);
  const { vpc = {} } = spec.network ?? {};
  const balancer = spec.controlPlaneLoadBalancer;
  const isManaged = !isExistingVpc(spec);
  const subnets = listedSubnets(existing.infrastructure);
  const zones = groupBy(subnets, ({ zone }) => zone);
  const machines = [...(controlPlaneGroup ? [controlPlaneGroup] : []), ...workers].map(machineOf);
  const byName = machines.find(({ ami }) => !ami?.id);
  const impliedBucket = machines.some(({ ignition }) => ignition)
    ? defaultBucketName(namespace, name, spec.region ?? '')
    : undefined;
  return {
    spec: {
      aws: {
        credentials: nonEmpty(identityFields(spec.identityRef)),
        vpc: isManaged ? undefined : vpc.id,
        secondaryCIDRs: isManaged
          ? nonEmpty(vpc.secondaryCidrBlocks?.map(({ ipv4CidrBlock }) => ipv4CidrBlock))
          : undefined,
        imageOwner: byName && (byName.imageLookupOrg ?? UPSTREAM_IMAGES.owner),
        bucket: unless(impliedBucket, spec.s3Bucket?.name),
      },
      bastion: bastionFields(spec),
      zones: mapFrom([...zones], ([zone, own]) => [
        zone,
        zoneFacts(zone, own, isManaged ? (vpc.cidrBlock ?? DEFAULTS['network.nodes']) : undefined),
      ]),
      network: { nodes: isManaged ? vpc.cidrBlock : undefined, ...firewallFields(firewallRules(spec)) },
      api: {
        internal: balancer?.scheme === 'internal' || undefined,
        allowedCIDRs: nonEmpty(balancer?.ingressRules?.flatMap(({ cidrBlocks = [] }) => cidrBlocks)),
      },
      controlPlane: {
        zones: nonEmpty(subnets.filter(({ address }) => balancer?.subnets?.includes(address)).map(({ zone }) => zone)),
      },
      tags: spec.additionalTags,
    },
    group: (group) => ({
      zone: zones.has(group.failureDomain ?? '') ? group.failureDomain : undefined,
      fields: machineFields(group),
    }),
  };
}
