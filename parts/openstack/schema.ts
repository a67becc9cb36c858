import { under } from '../../contract/updates.ts';
import type { Cluster } from '../../intent/cluster.ts';
import type { Defaults } from '../../intent/defaults.ts';
import type { Group } from '../../intent/group.ts';
import * as format from '../../intent/schema/formats.ts';
import {
  either,
  exactly,
  flag,
  integer,
  listOf,
  mapOf,
  matching,
  object,
  oneOf,
  optional,
  required,
  type Infer,
} from '../../intent/schema/kit.ts';
import { OwnFields, type FieldsOf } from '../../intent/schema/own-fields.ts';
import { field, setOf, switchedTo, type Form } from '../../intent/schema/plain.ts';
import { impliedBy, type Spellings } from '../../intent/spelling.ts';
import type { Json } from '../../lib/json.ts';
import { isUuid, param, referenceIn, type Param } from './types.ts';

const reference = format.cloudName;

const disk = () =>
  either(
    'a size with a unit, such as 100Gi, or a map with size',
    format.diskSize(),
    object({
      size: required(format.diskSize(), 'The size.'),
      type: optional(format.cloudName(), 'A Cinder volume type.'),
      zone: optional(
        matching('a Cinder zone, or the word machine', /^[!-~]+$/),
        "A Cinder zone, or `machine` for the one named like the machine's. Otherwise Cinder chooses.",
      ),
    }),
  );

const REFERENCE: Form<string> = { write: (name) => param(name), read: (value) => referenceIn(value as Param) };

const monitor = (key: string) => ({ to: `apiServerLoadBalancer.monitor.${key}`, word: `health monitor ${key}` });

const healthMonitor = () =>
  object({
    enabled: optional(flag(), 'When set, a CronJob keeps the monitor in this state.'),
    image: optional(format.containerImage(), 'For that CronJob: an image with the OpenStack and Octavia clients.'),
    delay: field(integer(1, 86_400), 'Seconds between checks.', monitor('delay')),
    timeout: field(integer(1, 86_400), 'Seconds that a check may take, below `delay`.', monitor('timeout')),
    retries: field(integer(1, 10), 'Successes before a member counts as up.', monitor('maxRetries')),
    retriesDown: field(integer(1, 10), 'Failures before a member counts as down.', monitor('maxRetriesDown')),
  });

export const FIELDS = new OwnFields(() => ({
  spec: {
    openstack: required(
      object({
        credentials: required(
          object({
            secret: optional(format.objectName(), "A Secret in the cluster's namespace with the key `clouds.yaml`."),
            identity: optional(format.objectName(), 'In place of `secret`: an OpenStackClusterIdentity.'),
            cloud: optional(
              matching('the name of a cloud in clouds.yaml', /^\w[\w.-]*$/),
              'The entry in `clouds.yaml`.',
            ),
            caCert: optional(flag(), 'Whether `secret` also has the key `cacert`, which the add-ons then use.'),
          }),
          'How the provider logs in.',
        ),
        network: optional(reference(), 'An existing network. Without it, one is created from `network.nodes`.'),
        subnet: optional(
          reference(),
          "The cluster's own subnet. It holds the load balancer and serves zones that name none.",
        ),
        router: field(
          reference(),
          "An existing router. The load balancer admits its address, from which nodes reach the API's floating one.",
          { to: 'router', as: REFERENCE },
        ),
        externalNetwork: optional(
          either('a name or id, or false', reference(), exactly(false)),
          'The network of floating addresses and of the router, or `false` for none.',
        ),
        routed: optional(flag(), 'Whether `network` is a routed provider network, where Neutron picks the subnet.'),
        loadBalancer: field(
          matching('an Octavia provider such as amphora or ovn', /^[a-z][\w-]*$/),
          'The Octavia provider.',
          { to: 'apiServerLoadBalancer.provider' },
        ),
        apiVersion: optional(oneOf('v1beta1', 'v1beta2'), "The provider's API. `v1beta2` needs its release 0.15."),
      }),
      'Runs the cluster on OpenStack. References are names, or ids when they look like UUIDs.',
    ),
  },
  api: { healthMonitor: optional(healthMonitor(), "Octavia's health monitor on the API servers.") },
  zone: {
    network: optional(reference(), "The zone's network, if it is not the cluster's."),
    subnet: optional(reference(), "The zone's subnet."),
    cidr: optional(format.cidr(), "That subnet's range, for the firewall and `api.allowedCIDRs`."),
  },
  group: {
    machine: required(format.cloudName(255, "a flavor's name or id, such as m1.large,"), 'The flavor.'),
    disk: optional(disk(), "A root volume, in place of the flavor's own disk."),
    disks: optional(mapOf(format.key(), disk()), 'Further volumes by name.'),
    networks: optional(
      listOf(
        either(
          'a network, or {network, subnet}',
          reference(),
          object({ network: required(reference(), 'The network.'), subnet: optional(reference(), 'A subnet of it.') }),
        ),
        15,
      ),
      'Further networks, each on a port of its own, in order.',
    ),
    securityGroups: field(listOf(reference()), "Existing groups, besides the cluster's own.", {
      // On the machine they add to the managed group; on a port they would replace it.
      to: 'securityGroups',
      as: setOf(REFERENCE),
    }),
    serverGroup: field(reference(), 'An existing server group.', { to: 'serverGroup', as: REFERENCE }),
    configDrive: field(flag(), 'Delivers the bootstrap data on a drive, not through the metadata service.', {
      to: 'configDrive',
      as: switchedTo(true),
    }),
  },
}));

export const DEFAULTS = {
  'openstack.credentials.cloud': 'openstack',
  'openstack.apiVersion': 'v1beta1',
  'api.healthMonitor.delay': 10,
  'api.healthMonitor.timeout': 5,
  'api.healthMonitor.retries': 5,
  'api.healthMonitor.retriesDown': 3,
} as const satisfies Defaults;

export type OpenStack = FieldsOf<typeof FIELDS, 'openstack'>;
export type OpenStackCluster = Cluster<OpenStack>;
export type OpenStackGroup = Group<OpenStack>;
export type Disk = Infer<typeof disk>;

export function cloudOf({ settings }: OpenStackCluster): string {
  return settings.credentials.cloud ?? DEFAULTS['openstack.credentials.cloud'];
}

const REFERENCES = [
  ...under('openstack', ['network', 'subnet', 'router', 'externalNetwork']),
  ...under('zones.*', ['network', 'subnet']),
  ...under('<group>', [
    'machine',
    'disk.type',
    'disks.*.type',
    'serverGroup',
    'securityGroups.*',
    'networks.*',
    'networks.*.*',
    'image',
    'image.*',
  ]),
  'image',
  'image.*',
];

const lowerUuid = (value: Json) => (typeof value === 'string' && isUuid(value) ? value.toLowerCase() : value);

export const SPELLINGS: Spellings = {
  ...Object.fromEntries(REFERENCES.map((pattern) => [pattern, lowerUuid])),
  ...impliedBy(DEFAULTS, 'api.healthMonitor'),
};
