import { diskField, gi, mapFrom, type Draft, type Existing, type ExistingGroup } from '../../contract/importing.ts';
import { ANYWHERE } from '../../intent/firewall.ts';
import { isCidr } from '../../lib/cidr.ts';
import { groupBy, toList } from '../../lib/collections.ts';
import type { JsonObject } from '../../lib/json.ts';
import { specOf, type KubeObject } from '../../lib/kube.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import type { CloudPoolSpec } from '../launch-templates/types.ts';
import { identityFields } from './account.ts';
import { instanceIn } from './kinds.ts';
import { layoutRange } from './layout.ts';
import { listedSubnets, type ListedSubnet } from './listed-subnets.ts';
import { defaultVolumeType } from './machines.ts';
import { DEFAULTS, DISK_DEFAULTS, EDGE_SLOTS } from './schema.ts';
import { isExistingVpc, TAG_PREFIX, type ClusterSpec, type MachineSpec, type Volume } from './types.ts';
import { isEdge } from './zones.ts';

function zoneFacts(zone: string, subnets: ListedSubnet[], vpcRange: string | undefined): JsonObject {
  const fits = (slot?: number) =>
    vpcRange !== undefined && subnets.every(({ tier, address }) => address === layoutRange(vpcRange, zone, tier, slot));
  if (!isEdge(zone) && fits()) return {};
  const slot = isEdge(zone) ? [...Array(EDGE_SLOTS).keys()].find(fits) : undefined;
  if (slot !== undefined) return { slot, public: subnets.length > 1 || undefined };
  return { subnets: mapFrom(subnets.toReversed(), ({ tier, address }) => [tier, address]) };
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

function machineFields(machine: MachineSpec, zone: string | undefined, unnamedImage: string | undefined): JsonObject {
  const { rootVolume, imageLookupFormat: format } = machine;
  return {
    image: machine.ami?.id ?? (format?.includes('{{') ? undefined : format) ?? unnamedImage,
    disk: rootVolume && unless(DISK_DEFAULTS['disk.size'], diskField(diskFields(rootVolume, zone))),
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

/** Where a group's machines run, if that is one zone. A cloud pool says so by its zones, its subnets or a filter. */
function placeOf({ template, failureDomain }: ExistingGroup, listed: ListedSubnet[]): { zone?: string; tier?: string } {
  const {
    availabilityZones = [],
    availabilityZoneSubnetType,
    subnets = [],
    subnetIDs = [],
  } = specOf<CloudPoolSpec>(template);
  const places = [
    ...toList(failureDomain).map((zone) => ({ zone })),
    ...availabilityZones.map((zone) => ({ zone, tier: availabilityZoneSubnetType })),
    ...[...subnets, ...subnetIDs.map((id) => ({ id, filters: undefined }))].map(({ id, filters }) => {
      const wanted = (key: string) => filters?.find(({ name }) => name === key)?.values[0];
      return (
        listed.find(({ address }) => address === id) ?? {
          zone: wanted('availability-zone'),
          tier: wanted(`tag:${TAG_PREFIX}/role`),
        }
      );
    }),
  ];
  return (new Set(places.map(({ zone }) => zone)).size === 1 ? places.at(-1) : undefined) ?? {};
}

/**
 * What every cluster on EC2 has, from the object that holds its account and network. `lookup` is where the provider
 * looks for a machine that names no image, unless the cluster has images of its own.
 */
export function draftEc2(
  { provider, controlPlaneGroup, workers }: Existing,
  holder: KubeObject,
  lookup?: { owner: string; name: string },
): Draft {
  const spec = specOf<ClusterSpec>(holder);
  const { vpc = {} } = spec.network ?? {};
  const isManaged = !isExistingVpc(spec);
  const subnets = listedSubnets(holder);
  const zones = groupBy(subnets, ({ zone }) => zone);
  const machines = [...toList(controlPlaneGroup), ...workers].flatMap(({ template }) => instanceIn(template) ?? []);
  const byName = machines.find(({ ami, imageLookupFormat }) => !ami?.id && (lookup ?? imageLookupFormat));
  return {
    spec: {
      [provider.name]: {
        credentials: nonEmpty(identityFields(spec.identityRef)),
        vpc: isManaged ? undefined : vpc.id,
        secondaryCIDRs: isManaged
          ? nonEmpty(vpc.secondaryCidrBlocks?.map(({ ipv4CidrBlock }) => ipv4CidrBlock))
          : undefined,
        imageOwner: byName && (byName.imageLookupOrg ?? lookup?.owner),
      },
      bastion: bastionFields(spec),
      zones: mapFrom([...zones], ([zone, own]) => [
        zone,
        zoneFacts(zone, own, isManaged ? (vpc.cidrBlock ?? DEFAULTS['network.nodes']) : undefined),
      ]),
      network: { nodes: isManaged ? vpc.cidrBlock : undefined },
      tags: spec.additionalTags,
    },
    group(group) {
      const { zone, tier } = placeOf(group, subnets);
      const fields = machineFields(instanceIn(group.template) ?? {}, zone, lookup?.name);
      return {
        zone: zones.has(zone ?? '') ? zone : undefined,
        fields: tier === 'public' ? { ...fields, public: true } : fields,
      };
    },
  };
}
