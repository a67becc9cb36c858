import type { Group } from '../../intent/group.ts';
import { NodeSettings } from '../../intent/node-settings.ts';
import { setupOf, sourceText } from '../../intent/node-setup.ts';
import { SETTING_IDLE } from '../../intent/rules/nodes.ts';
import type { Rule } from '../../intent/rules/rule.ts';

/** Groups without a user of their name, in the images of Debian's or of Red Hat's family. */
const IMAGE_GROUPS =
  'adm admin audio cdrom dialout dip disk floppy input kvm lxd netdev operator plugdev render shadow src staff sudo tape tty users utmp video voice wheel';

function createdLater(group: Group): string[] {
  const { users, before, after } = setupOf(group);
  const commands = [...before, ...after].map(({ value }) => sourceText(value));
  const creations = commands.flatMap(
    (text) => text.match(/(?<=\b(?:useradd|adduser|groupadd|addgroup) )[^\n;&|>]+/g) ?? [],
  );
  // The name stands first, or last and after no option that takes a group. `adduser USER GROUP` creates neither.
  const names = creations
    .filter((line) => !/^\s*\w\S* +\w\S*\s*$/.test(line))
    .flatMap((line) => line.trim().match(/^\w[\w-]*|(?<!(?:-[gG]|groups?|gid) \S*|\S)\w[\w-]*$/g) ?? [])
    .filter((name) => !IMAGE_GROUPS.split(' ').includes(name));
  // Ignition creates users before it writes files.
  const listed = group.format === 'ignition' ? [] : users.map(({ value }) => value.name);
  return [...listed, ...names].filter((name) => name !== 'root');
}

/** cloud-init writes the files, then creates the users, and then runs the commands. */
export const SETUP_RULES: Rule[] = [
  {
    ...SETTING_IDLE,
    group(group, report) {
      const [first] = setupOf(group).users;
      if (first?.cause.at(-1) === 'sshKeys' && group.sshKeyName && group.format === 'cloud-config') {
        const message = "sshKeys replaces the image's default user, who alone would get the key pair of sshKeyName";
        report(first.cause, message, 'use either sshKeys or sshKeyName, or list the user under users');
      }
    },
  },
  {
    id: 'kubelet-flag-split',
    severity: 'warning',
    why: "The kubelet's flags go into one variable, which systemd splits at white space.",
    fix: 'remove the spaces, or set the option in a kubelet configuration file',
    group(group, report) {
      for (const [name, { value, cause }] of new NodeSettings(group.cluster, group).entries(
        'kubeletArgs',
        (n) => n.kubeletArgs,
      )) {
        if (typeof value === 'string' && /\s/.test(value))
          report(cause, `the kubelet flag ${name} has white space in its value`);
      }
    },
  },
  {
    id: 'file-owner',
    waivable: true,
    why: 'cloud-init writes files before it creates users or runs commands. It stops at an unknown owner, and writes no further file.',
    fix: 'remove owner, and run chown in commands.before',
    group(group, report) {
      for (const { value, cause } of setupOf(group).files) {
        const later = value.owner?.split(':').find((name) => createdLater(group).includes(name));
        if (later) report([...cause, 'owner'], `${later} does not exist yet when ${value.path} is written`);
      }
    },
  },
  {
    id: 'user-named-like-group',
    severity: 'warning',
    why: "useradd fails on a name that one of the image's groups has, so nobody can log in.",
    fix: 'choose another name',
    group(group, report) {
      const { users } = setupOf(group);
      for (const [index, { value, cause }] of users.entries()) {
        // cloud-init creates a user's missing groups just before the user.
        const taken = users.slice(index).find((later) => value.groups.includes(later.value.name))?.value.name;
        if (taken && group.format === 'cloud-config')
          report(
            [...cause, 'groups'],
            `the group ${taken} would keep the user ${taken} from being created`,
            'remove it',
          );
        if (!IMAGE_GROUPS.split(' ').includes(value.name)) continue;
        const named =
          cause.at(-1) === 'sshKeys'
            ? new NodeSettings(group.cluster, group).last('sshUser', (n) => n.sshUser)
            : undefined;
        report(
          named?.cause ?? cause,
          `common images have a group called ${value.name}, and then cannot create that user`,
        );
      }
    },
  },
];
