import { sourceText } from '../../intent/node-setup.ts';
import { PROVIDER_ID } from '../../intent/rules/nodes.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { foreignIdRule } from '../../intent/rules/values.ts';
import { sortedEntries, sum } from '../../lib/collections.ts';
import { annotation, isOfKind, MARK, ofKind, type KubeObject } from '../../lib/kube.ts';
import { stepsOf, valueAt } from '../../lib/paths.ts';
import { flagsIn, KUBELET_FLAGS } from '../kubeadm-bootstrap/objects.ts';
import { ACCESS_RULES } from './access-rules.ts';
import { ADDON_RULES } from './addon-rules.ts';
import { addonOnHostFile } from './addons.ts';
import { MACHINE_TEMPLATE } from './kinds.ts';
import { NETWORK_RULES } from './network-rules.ts';
import { tagList } from './objects.ts';
import { DEFAULTS, type OpenStack, type OpenStackGroup } from './schema.ts';

const USER_DATA_LIMIT = 65_535;
const NOVA_TAGS = { count: 50, length: 60 };

/** Nova measures user data after base64. */
function userDataBytes(group: OpenStackGroup): number {
  return Math.ceil(sum(group.cluster.dialect.parts.map((part) => part.bootstrapBytes?.(group) ?? 0)) / 3) * 4;
}

const REGION_FIELD = 'spec.template.spec.identityRef.region';

function providerIdsIn(object: KubeObject): string[] {
  const flags = flagsIn(object, KUBELET_FLAGS).flat();
  return flags.filter(({ value }) => value.name === 'provider-id').map(({ value }) => sourceText(value.value));
}

export const RULES: Rule<OpenStack>[] = [
  {
    id: 'openstack-credentials',
    why: "Credentials are one Secret or one identity. Only a Secret in the cluster's namespace can be handed to a pod or a machine.",
    fix: 'give either secret or identity',
    cluster(cluster, report) {
      const { secret, identity, caCert } = cluster.settings.credentials;
      if (!secret === !identity)
        return report(
          'openstack.credentials',
          `openstack.credentials has ${secret ? 'both secret and identity' : 'neither secret nor identity'}`,
        );
      if (secret) return;
      const addon = addonOnHostFile(cluster);
      if (addon)
        report(
          ['addons', addon],
          `${addon} cannot read the Secret of an identity`,
          'give it a resourceSet, or use credentials.secret',
        );
      if (caCert) report('openstack.credentials.caCert', 'caCert is about a secret, not an identity', 'remove it');
      if (cluster.spec.api?.healthMonitor?.enabled !== undefined) {
        report(
          'api.healthMonitor.enabled',
          "the monitor's CronJob cannot read the Secret of an identity",
          'use credentials.secret',
        );
      }
    },
  },
  ...NETWORK_RULES,
  ...ACCESS_RULES,
  ...ADDON_RULES,
  foreignIdRule({
    image: 'the name or id of a Glance image',
    '<group>.image': 'the name or id of a Glance image',
    'bastion.image': 'the name or id of a Glance image',
    'openstack.network': 'the name or id of a Neutron network',
    'openstack.subnet': 'the name or id of a Neutron subnet',
    'zones.*.subnet': 'the name or id of a Neutron subnet',
    '<group>.securityGroups': 'the name or id of a Neutron security group',
  }),
  {
    id: 'openstack-monitor',
    why: 'Octavia wants a timeout below the delay, and the CronJob needs an image with the client.',
    fix: 'lower timeout or raise delay',
    cluster({ spec }, report) {
      const monitor = spec.api?.healthMonitor;
      if (!monitor) return;
      const {
        delay = DEFAULTS['api.healthMonitor.delay'],
        timeout = DEFAULTS['api.healthMonitor.timeout'],
        enabled,
        image,
      } = monitor;
      if (timeout >= delay) {
        report(
          ['api', 'healthMonitor', monitor.timeout ? 'timeout' : 'delay'],
          `the monitor's timeout of ${timeout} s is not below its delay of ${delay} s`,
        );
      }
      if (enabled !== undefined && !image) {
        report(
          'api.healthMonitor.enabled',
          'api.healthMonitor.enabled needs an image for its CronJob',
          'add image: one with sh, timeout and the OpenStack and Octavia clients',
        );
      } else if (enabled === undefined && image) {
        report(
          'api.healthMonitor.image',
          'api.healthMonitor.image has no effect without enabled',
          'set enabled, or remove the image',
        );
      }
    },
  },
  {
    id: 'openstack-disk',
    why: 'The template is admitted with such a volume, and then no server appears.',
    fix: 'rename the disk; the root volume is disk',
    group(group, report) {
      const { disk, disks } = group.spec;
      if (disks && 'root' in disks) report(group.at('disks', 'root'), 'a further disk cannot be called root');
      for (const [name, extra] of sortedEntries(disks)) {
        if (name.length > NOVA_TAGS.length)
          report(
            group.at('disks', name),
            `Nova takes a disk's name as a tag, of at most ${NOVA_TAGS.length} characters`,
            'shorten it',
          );
        const ofCinder =
          typeof extra === 'object' && extra.local && (['type', 'zone'] as const).find((key) => extra[key]);
        if (ofCinder)
          report(group.at('disks', name, ofCinder), `a local disk has no ${ofCinder}`, 'remove one of the two');
      }
      const all = [
        { at: ['disk'], disk },
        ...sortedEntries(disks).map(([name, extra]) => ({ at: ['disks', name], disk: extra })),
      ];
      for (const { at, disk: volume } of all) {
        if (
          typeof volume === 'object' &&
          volume.zone === 'machine' &&
          group.zones.length === 0 &&
          !group.cluster.spec.adopt
        ) {
          report(
            group.at(...at, 'zone'),
            `the volume follows its machine's zone, but ${group.title} has none`,
            'add spec.zones, or name a Cinder zone',
          );
        }
      }
    },
  },
  {
    id: 'openstack-tags',
    why: `Nova takes ${NOVA_TAGS.count} tags of ${NOVA_TAGS.length} characters, without a slash or a comma. A tag is written as key=value.`,
    fix: 'shorten the tag, and leave out / and ,',
    cluster(cluster, report) {
      const tags = tagList(cluster);
      if (tags.length > NOVA_TAGS.count) report('tags', `there are more than ${NOVA_TAGS.count} tags`, 'remove some');
      sortedEntries(cluster.spec.tags).forEach(([key], index) => {
        const tag = tags[index] ?? '';
        if (key.includes('='))
          report(['tags', key], `the key of the tag ${key} holds =`, 'put what follows it into the value');
        else if (tag.length > NOVA_TAGS.length || /[/,]/.test(tag))
          report(['tags', key], `Nova would refuse the tag ${tag}`);
      });
    },
  },
  {
    id: 'openstack-name-taken',
    severity: 'warning',
    why: 'The provider finds its resources by NAMESPACE-NAME. In one project, two such clusters share a load balancer and security groups, and deleting either deletes them.',
    fix: 'rename one of the clusters',
    claims: ({ namespace, name }) => [
      { key: `${namespace}-${name}`, what: `the joined name ${namespace}-${name}`, field: '' },
    ],
  },
  {
    ...PROVIDER_ID,
    patched(object, report, all) {
      if (!isOfKind(object, MACHINE_TEMPLATE) && providerIdsIn(object).length === 0) return;
      const own = all.filter((each) => annotation(each, MARK.pool) === annotation(object, MARK.pool));
      const ids = own.flatMap(providerIdsIn);
      for (const template of ofKind(own, MACHINE_TEMPLATE)) {
        if (template !== object && isOfKind(object, MACHINE_TEMPLATE)) continue;
        const region = valueAt(template, stepsOf(REGION_FIELD));
        const prefix = `openstack://${typeof region === 'string' ? region : ''}/`;
        if (ids.some((id) => !id.startsWith(prefix))) {
          report(
            REGION_FIELD,
            `a Machine's provider ID starts with ${prefix} and its node's does not`,
            "choose the region in clouds.yaml, or patch the kubelet's provider-id to match",
          );
        }
      }
    },
  },
  {
    id: 'openstack-user-data',
    why: 'Nova refuses a server whose user data is above 65,535 bytes in base64.',
    fix: 'move large files into the image, or fetch them with a command',
    group(group, report) {
      const bytes = userDataBytes(group);
      if (bytes > USER_DATA_LIMIT) {
        report(
          group.spec.nodes ? group.at('nodes') : 'nodes',
          `the user data of ${group.title} would be about ${bytes} bytes, above Nova's 65,535`,
        );
      }
    },
  },
];
