import type { Defaults } from '../../intent/defaults.ts';
import type { Group } from '../../intent/group.ts';
import * as format from '../../intent/schema/formats.ts';
import { flag, integer, mapOf, object, oneOf, optional, required, type Infer } from '../../intent/schema/kit.ts';
import { argumentsSchema } from '../../intent/schema/nodes.ts';
import { OwnFields, type FieldsOf } from '../../intent/schema/own-fields.ts';
import { field } from '../../intent/schema/plain.ts';
import { sortedEntries } from '../../lib/collections.ts';

const mount = () =>
  object({
    hostPath: required(format.absolutePath(), 'The path on the machine.'),
    mountPath: optional(format.absolutePath(), 'The path in the pod, if it differs.'),
    readOnly: optional(flag(), 'Whether the pod may only read.'),
    type: optional(oneOf('Directory', 'DirectoryOrCreate', 'File', 'FileOrCreate', 'Socket'), 'What the path is.'),
  });

export const COMPONENTS = ['apiServer', 'controllerManager', 'scheduler', 'etcd'] as const;

export type ComponentName = (typeof COMPONENTS)[number];

export const FIELDS = new OwnFields(() => {
  const args = optional(argumentsSchema(), 'Flags.');
  const component = object({ args, mounts: optional(mapOf(format.dnsLabel(), mount()), 'Host paths by volume name.') });
  return {
    controlPlane: {
      renewCertificatesDays: field(
        integer(7, 364),
        'Replaces a machine this many days before its certificates expire.',
        { to: 'rollout.before.certificatesExpiryDays' },
      ),
      apiServer: optional(component, 'kube-apiserver.'),
      controllerManager: optional(component, 'kube-controller-manager.'),
      scheduler: optional(component, 'kube-scheduler.'),
      etcd: optional(object({ args }), 'etcd.'),
    },
  };
});

export const DEFAULTS = { 'controlPlane.*.mounts.*.readOnly': true } as const satisfies Defaults;

export type Kubeadm = FieldsOf<typeof FIELDS>;
export type KubeadmGroup = Group<Kubeadm>;

export function mountsOf(
  { spec }: KubeadmGroup,
  component: ComponentName,
): [name: string, mount: Infer<typeof mount>][] {
  return component === 'etcd' ? [] : sortedEntries(spec[component]?.mounts);
}
