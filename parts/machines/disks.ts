import type { Trial } from '../../contract/importing.ts';
import type { Prerequisite } from '../../contract/part.ts';
import { DEFAULTS } from '../../intent/defaults.ts';
import type { Group } from '../../intent/group.ts';
import { setupOf, type Contribution } from '../../intent/node-setup.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import * as format from '../../intent/schema/formats.ts';
import { oneOf, optional, type InferShape } from '../../intent/schema/kit.ts';
import { byText, sortedEntries } from '../../lib/collections.ts';
import { equal, type Json, type JsonObject } from '../../lib/json.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { mountDisk } from '../../templates/index.js';

// cloud-init's and Ignition's own disk setup takes a device's path, which no cloud tells beforehand. So a script does it.

const SCRIPT = '/etc/capifold/mount-disk';
const COMMAND = new RegExp(`^sh ${SCRIPT} \\S+ (?<mount>\\S+) (?<filesystem>\\S+) \\|\\| exit 1$`);
const USUAL_FILESYSTEM = DEFAULTS['<group>.disks.*.filesystem with mount'];

export const mountShape = () => ({
  mount: optional(
    format.absolutePath(),
    'Formats the disk if it is empty, and mounts it here before anything else runs.',
  ),
  filesystem: optional(oneOf('ext4', 'xfs'), 'What `mount` formats it with.'),
});

type Disk = InferShape<ReturnType<typeof mountShape>> & { size?: string };

function disksOf({ spec }: Group): (Disk & { name: string })[] {
  const { disks } = spec as { disks?: Record<string, string | Disk> };
  return sortedEntries(disks).map(([name, disk]) => ({ name, ...(typeof disk === 'string' ? { size: disk } : disk) }));
}

/** `finder` defines the shell function `find_disk`, which prints the device of what `locate` makes of a disk's name. */
export function diskSetup(group: Group, finder: () => string, locate: (name: string) => string): Contribution {
  const mounted = disksOf(group)
    .filter(({ mount }) => mount !== undefined)
    .sort((a, b) => byText(a.mount ?? '', b.mount ?? ''));
  if (mounted.length === 0) return {};
  return {
    files: [{ value: { path: SCRIPT, content: mountDisk({ finder: finder() }) }, cause: group.at('disks') }],
    // cloud-init would go on to kubeadm, and the data would land on the root disk.
    commands: mounted.map(
      ({ name, mount, filesystem = USUAL_FILESYSTEM }) =>
        `sh ${SCRIPT} ${locate(name)} ${mount} ${filesystem} || exit 1`,
    ),
  };
}

/** The `disks` that give such of these commands as mount one. */
export function diskFields(commands: readonly string[], trial: Trial): JsonObject | undefined {
  const guesses = commands.flatMap((command) => {
    const { mount, filesystem } = COMMAND.exec(command)?.groups ?? {};
    return (mount ? disksOf(trial({})) : [])
      .map(({ name, size }) => [name, { size, mount, filesystem: unless(USUAL_FILESYSTEM, filesystem) }] as const)
      .filter((entry) =>
        setupOf(trial({ disks: Object.fromEntries([entry]) })).before.some(({ value }) => value === command),
      );
  });
  return nonEmpty(Object.fromEntries(guesses));
}

export const mountsDisk = (command: string): boolean => COMMAND.test(command);

/** For two lists of commands that differ only in those that mount a disk. */
export function describeMounts(...sides: (Json | undefined)[]): string | undefined {
  const lists = sides.map((side) => (Array.isArray(side) ? side.filter((each) => typeof each === 'string') : []));
  const [ownBefore, ownAfter] = lists.map((commands) => commands.filter((command) => !mountsDisk(command)));
  const [from, to] = lists.map((commands) =>
    commands.flatMap((command) => {
      const { mount, filesystem } = COMMAND.exec(command)?.groups ?? {};
      return mount ? `${mount} (${filesystem})` : [];
    }),
  );
  if (!equal(ownBefore, ownAfter) || equal(from, to)) return undefined;
  return `mounted disks ${from?.join(', ') || 'none'} → ${to?.join(', ') || 'none'}`;
}

export function diskPrerequisites(commands: readonly string[]): Prerequisite[] {
  const usesXfs = commands.some((command) => COMMAND.exec(command)?.groups?.filesystem === 'xfs');
  return usesXfs ? [{ category: 'image', text: 'In the images, for disks: mkfs.xfs' }] : [];
}

/** Programs that run since the boot have files open there, or the script itself does. */
const IN_USE =
  /^\/(?:(?:bin|boot|dev|etc|lib|lib64|proc|run|sbin|sys|var\/run|var\/lib\/cloud)(?:\/.*)?|usr|tmp|var|var\/lib|var\/log)$/;

export const DISK_RULES: Rule[] = [
  {
    id: 'disk-mount',
    why: 'Each mounted disk has a path of its own, and only a mounted disk is formatted.',
    fix: 'choose another path',
    group(group, report) {
      disksOf(group).forEach(({ name, mount, filesystem }, index, disks) => {
        const twin = mount && disks.slice(0, index).find((other) => other.mount === mount);
        if (twin)
          report(group.at('disks', name, 'mount'), `the disks ${twin.name} and ${name} are both mounted at ${mount}`);
        if (filesystem && !mount)
          report(group.at('disks', name, 'filesystem'), `the disk ${name} has a filesystem, but no mount`, 'add mount');
      });
    },
  },
  {
    id: 'disk-mount-path',
    waivable: true,
    why: "A disk is mounted while the system runs, so it cannot take the system's own directories, or one within etcd's.",
    fix: 'choose a directory of its own, such as /var/lib/containerd or /var/log/pods',
    group(group, report) {
      for (const { name, mount = '' } of disksOf(group)) {
        const at = group.at('disks', name, 'mount');
        if (IN_USE.test(mount)) report(at, `${mount} is in use before a disk can be mounted there`);
        else if (group.format === 'ignition' && mount.startsWith('/usr/'))
          report(at, `on Flatcar /usr is read-only, so ${mount} cannot be made`, 'mount it below /opt or /var');
        else if (group.isControlPlane && mount.startsWith('/var/lib/etcd/'))
          report(
            at,
            `with a disk at ${mount}, kubeadm refuses /var/lib/etcd as not empty`,
            'mount it at /var/lib/etcd',
          );
      }
    },
  },
  {
    id: 'disk-unused',
    severity: 'warning',
    why: 'etcd runs only on the control plane.',
    fix: 'move the disk to controlPlane',
    pool(pool, report) {
      for (const { name } of disksOf(pool).filter(({ mount }) => mount === '/var/lib/etcd'))
        report(pool.at('disks', name, 'mount'), `${pool.title} has a disk for etcd, which it does not run`);
    },
  },
];
