import { NEXT_EDITION } from '../../intent/edition.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { gibibytes } from '../../lib/units.ts';
import { storageClassRule } from '../addons/storage-classes.ts';
import { BASTION_RULES } from '../machines/bastion.ts';
import { checkTags, identityRef, TAG_RULE } from './account.ts';
import { BALANCER_RULES } from './balancer-rules.ts';
import { BASTION_PLACE } from './bastion.ts';
import { BUCKET_TAKEN } from './bucket.ts';
import { hasGpu, isArm } from './instance-types.ts';
import { balancerTier, subnetFor } from './layout.ts';
import { defaultVolumeType, DEVICES, disksOf, isImageId } from './machines.ts';
import { NETWORK_RULES } from './network-rules.ts';
import { VOLUME_TYPES, type Aws } from './schema.ts';
import { isEdge, parseZone, ZONE_TITLES } from './zones.ts';

const isWavelength = (zone: string) => parseZone(zone)?.type === 'wavelength';
const SMALLEST_HARD_DISK_GI = 125;

export const RULES: Rule<Aws>[] = [
  ...NETWORK_RULES,
  ...BALANCER_RULES,
  ...BASTION_RULES,
  BASTION_PLACE,
  BUCKET_TAKEN,
  storageClassRule(['storageClasses', 'defaultStorageClass'], VOLUME_TYPES),
  {
    id: 'aws-control-plane-zones',
    why: 'The control plane runs in the regular zones in which its load balancer has a subnet.',
    fix: 'remove controlPlane.zones',
    cluster(cluster, report) {
      const { controlPlane, settings } = cluster;
      controlPlane.spec.zones?.forEach((name, index) => {
        const zone = parseZone(name);
        if (zone?.group)
          report(
            controlPlane.at('zones', index),
            `${name} is a ${ZONE_TITLES[zone.type]}, which cannot host the control plane`,
            'name regular zones only',
          );
      });
      if (!settings.vpc) {
        if (controlPlane.spec.zones)
          report(
            'controlPlane.zones',
            'in a created VPC the control plane uses every regular zone, so controlPlane.zones cannot be honoured',
          );
        return;
      }
      for (const zone of controlPlane.zones.filter((name) => parseZone(name)?.type === 'regular')) {
        if (subnetFor(cluster, zone, balancerTier(cluster))) continue;
        report(
          ['zones', zone],
          `zone ${zone} has no public subnet for the load balancer`,
          'add subnets.public, set api.internal, or leave the zone out of controlPlane.zones',
        );
      }
    },
  },
  {
    id: 'aws-retired-zone',
    severity: 'warning',
    why: 'A created VPC keeps its load balancer in every regular zone, and the control plane follows it.',
    fix: 'expect control-plane machines there for as long as the zone is listed',
    zone(zone, report, cluster) {
      if (cluster.zone(zone).retired && !cluster.settings.vpc && !isEdge(zone)) {
        report(
          ['zones', zone, 'retired'],
          `retiring ${zone} empties its pools, but the control plane may still use it`,
        );
      }
    },
  },
  {
    id: 'aws-public-pool',
    why: 'A public machine needs a public subnet, and the provider never requests the carrier address of a Wavelength Zone.',
    fix: 'remove public',
    pool(pool, report) {
      for (const zone of pool.spec.public ? pool.zones : []) {
        if (isWavelength(zone))
          report(pool.at('public'), `${pool.title} cannot be public in the Wavelength Zone ${zone}`);
        else if (!subnetFor(pool.cluster, zone, 'public')) {
          const fix = pool.cluster.settings.vpc ? 'add subnets.public to the zone' : 'set public: true on the zone';
          report(pool.at('public'), `${pool.title} is public, but ${zone} has no public subnet`, fix);
        }
      }
    },
  },
  {
    id: 'aws-volume',
    why: 'The template is admitted with such a volume, and then no machine appears.',
    fix: 'change the type, or remove the setting',
    group(group, report) {
      const disks = disksOf(group);
      disks.forEach(({ at, iops, throughput, kmsKey, encrypted, device, size = '0Gi', ...disk }, index) => {
        for (const zone of group.zones.length ? group.zones : [undefined]) {
          const type = disk.type ?? defaultVolumeType(zone);
          const isProvisioned = type === 'io1' || type === 'io2';
          if (type !== 'gp2' && isWavelength(zone ?? ''))
            report([...at, 'type'], `the Wavelength Zone ${zone} has gp2 volumes only, not ${type}`, 'use gp2');
          if (isProvisioned && !iops) report([...at, 'type'], `a volume of type ${type} needs iops`, 'add iops');
          if (iops && !isProvisioned && type !== 'gp3')
            report([...at, 'iops'], `a volume of type ${type} takes no iops`);
          if (throughput && type !== 'gp3') report([...at, 'throughput'], `only gp3 takes a throughput, not ${type}`);
          if ((type === 'st1' || type === 'sc1') && (index === 0 || gibibytes(size) < SMALLEST_HARD_DISK_GI)) {
            report(
              [...at, 'type'],
              `a volume of type ${type} cannot boot, and has at least ${SMALLEST_HARD_DISK_GI}Gi`,
            );
          }
        }
        if (kmsKey && encrypted === false)
          report([...at, 'kmsKey'], 'a volume that is not encrypted takes no kmsKey', 'remove one of the two');
        if (index > 0 && device === undefined)
          report(at, `there are more than ${DEVICES.length} disks without a device`, 'name its device');
        else if (
          index > 0 &&
          (/^\/dev\/(?:sda1?|xvda)$/.test(device ?? '') || disks.findIndex((other) => other.device === device) < index)
        ) {
          report([...at, 'device'], `the device ${device} is taken`, 'choose another');
        }
      });
    },
  },
  {
    id: 'aws-image',
    why: "An image's name is looked up in one account. The provider's own images are deleted after three releases.",
    fix: 'give an id such as ami-0123456789abcdef0, or set aws.imageOwner',
    group({ image, imagePath, cluster }, report) {
      if (image !== undefined && !isImageId(image) && !cluster.settings.imageOwner)
        report(imagePath, `the image ${image} is no AMI id, and aws.imageOwner is not set`);
    },
  },
  {
    id: 'aws-image-architecture',
    waivable: true,
    why: 'An AMI is for one architecture, and EC2 refuses to launch it on another.',
    fix: 'give this group an image of its own',
    pool(pool, report) {
      const { image = '', cluster, spec } = pool;
      const first = isImageId(image) && cluster.groups.find((group) => group.image === image);
      if (first && isArm(first.spec.machine) !== isArm(spec.machine)) {
        report(
          pool.at('machine'),
          `the image ${image} cannot serve two architectures, arm64 and x86_64: ${spec.machine} here, and ${first.spec.machine} in ${first.title}`,
        );
      }
    },
    group(group, report) {
      const named = /(?<![a-z])(?:(?<arm>arm64|aarch64)|amd64|x86[-_]64)/.exec(group.image ?? '');
      if (named && Boolean(named.groups?.arm) !== isArm(group.spec.machine))
        report(
          group.at('machine'),
          `the image is for ${named[0]}, which is not the architecture of ${group.spec.machine}`,
        );
    },
  },
  {
    id: 'aws-gpu-capacity',
    severity: 'warning',
    why: "The provider publishes an instance type's CPUs and memory but not its GPUs, so a pod that needs one never wakes an empty group.",
    fix: 'add capacity with the cpu, memory and gpu of one machine, or raise min',
    pool(pool, report) {
      const { machine, capacity, perZone } = pool.spec;
      const canBeEmpty = pool.placements.some(({ size }) => typeof size === 'object' && size.min === 0);
      if (canBeEmpty && hasGpu(machine) && capacity?.gpu === undefined) {
        const field = pool.at(perZone === undefined ? 'replicas' : 'perZone');
        report(field, `${pool.title} can scale to zero, but has no capacity that names the GPUs of ${machine}`);
      }
    },
  },
  {
    id: 'aws-wavelength-storage',
    severity: 'warning',
    why: 'In edition 1 the only storage class is for gp3 volumes, which a Wavelength Zone lacks.',
    fix: `add a gp2 class under storageClasses in its values, or ${NEXT_EDITION}`,
    cluster(cluster, report) {
      const csi = cluster.addon('csi');
      const zone = csi && cluster.pools.flatMap(({ zones }) => zones).find(isWavelength);
      if (zone && !cluster.has('storageClasses') && !csi.storageClasses && !csi.values?.storageClasses)
        report('addons.csi', `no storage class of csi can make a volume in ${zone}`);
    },
  },
  {
    id: 'aws-login',
    why: 'The webhook takes only printable ASCII as the name of a key pair, and an identity kind needs an identity.',
    fix: 'use the name of the key pair as EC2 has it',
    group(group, report) {
      const { credentials } = group.cluster.settings;
      if (credentials?.kind && !credentials.identity)
        report('aws.credentials.kind', 'aws.credentials has a kind but no identity', 'add identity');
      if (/[^ -~]/.test(group.sshKeyName ?? '')) {
        report(
          group.spec.nodes?.sshKeyName ? group.at('nodes', 'sshKeyName') : 'nodes.sshKeyName',
          'sshKeyName is not ASCII',
        );
      }
    },
  },
  { id: 'aws-tags', ...TAG_RULE, cluster: ({ spec }, report) => checkTags(spec.tags, report) },
  {
    id: 'aws-wavelength-isolated',
    severity: 'warning',
    why: 'Two Wavelength Zones of one VPC cannot reach each other, so neither can their pods.',
    fix: 'keep each workload within one Wavelength Zone, or use a cluster for each',
    cluster({ zoneNames }, report) {
      const [first, second] = zoneNames.filter(isWavelength);
      if (second) report(['zones', second], `the Wavelength Zones ${first} and ${second} cannot reach each other`);
    },
  },
  {
    id: 'aws-edge-mtu',
    severity: 'warning',
    why: 'Most edge zones reach their region with an MTU of 1300, and larger overlay packets are lost.',
    fix: 'set network.mtu: 1300, or the figure that AWS gives for the zone',
    pool(pool, report) {
      const edge = pool.zones.find(isEdge);
      if (edge && !pool.cluster.spec.network?.mtu)
        report(pool.at('zones'), `${pool.title} runs in the edge zone ${edge}, but network.mtu is not set`);
    },
  },
  {
    id: 'aws-name-taken',
    why: 'The provider finds a VPC by the name of its cluster, so two of one name in one account and region would share it.',
    fix: 'rename one of the clusters',
    claims({ name, settings: { region, credentials, account } }) {
      const { kind, name: identity } = identityRef(credentials);
      const what = `the name ${name}, in this account and ${region},`;
      return [`${kind}/${identity}`, ...(account ? [account] : [])].map((owner) => ({
        key: `${owner} ${region} ${name}`,
        what,
        field: '',
      }));
    },
  },
];
