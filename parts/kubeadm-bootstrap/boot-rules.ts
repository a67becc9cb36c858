import type { Group } from '../../intent/group.ts';
import { NodeSettings, type Setting } from '../../intent/node-settings.ts';
import { setupOf, sourceText } from '../../intent/node-setup.ts';
import type { Report, Rule } from '../../intent/rules/rule.ts';
import type { KubeObject } from '../../lib/kube.ts';
import { valueAt } from '../../lib/paths.ts';
import { configPaths } from './objects.ts';
import { obstacleIn } from './shell.ts';

const KUBEADM_FILES =
  /^\/var\/lib\/kubelet\/(?:(?:instance-)?config\.yaml|kubeadm-flags\.env)$|^\/etc\/kubernetes\/(?:bootstrap-)?kubelet\.conf$/;
const CONTROL_PLANE_FILES =
  /^\/etc\/kubernetes\/(?:(?:(?:super-)?admin|controller-manager|scheduler)\.conf|manifests\/(?:kube-(?:apiserver|controller-manager|scheduler)|etcd)\.yaml)$|^\/var\/lib\/etcd\//;

/** Groups without a user of their name, in the images of Debian's or of Red Hat's family. */
const IMAGE_GROUPS =
  'adm admin audio cdrom dialout dip disk floppy input kvm lxd netdev operator plugdev render shadow src staff sudo tape tty users utmp video voice wheel';

function checkFiles(files: Setting<string>[], isControlPlane: boolean, report: Report): void {
  for (const { value: path, cause } of files) {
    if (KUBEADM_FILES.test(path) || (isControlPlane && CONTROL_PLANE_FILES.test(path)))
      report(cause, `${path} is kubeadm's to write`);
  }
}

function checkScript(commands: Setting<string>[], report: Report): void {
  const obstacle = commands.length > 0 && obstacleIn(commands.map(({ value }) => value));
  if (obstacle)
    report(commands[obstacle.command]?.cause ?? [], `${obstacle.what} before kubeadm runs, so the machine never joins`);
}

const textsAt = (object: KubeObject, pattern: string): Setting<string>[] =>
  configPaths(object, pattern).map((cause) => ({ value: valueAt(object, cause) as string, cause }));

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

/** cloud-init writes the files, then creates the users, then runs all commands and kubeadm as one script. */
export const BOOT_RULES: Rule[] = [
  {
    id: 'file-owner',
    waivable: true,
    why: "cloud-init writes files before it creates users or runs commands. It stops at an unknown owner, and never writes kubeadm's configuration.",
    fix: 'remove owner, and run chown in commands.before',
    group(group, report) {
      for (const { value, cause } of setupOf(group).files) {
        const later = value.owner?.split(':').find((name) => createdLater(group).includes(name));
        if (later) report([...cause, 'owner'], `${later} does not exist yet when ${value.path} is written`);
      }
    },
  },
  {
    id: 'file-of-kubeadm',
    waivable: true,
    why: 'kubeadm overwrites such a file, or refuses to run where it finds one.',
    fix: 'use nodes.kubeletArgs, or the args and mounts of the component under controlPlane',
    group(group, report) {
      const files = setupOf(group).files.map(({ value, cause }) => ({ value: value.path, cause }));
      checkFiles(files, group.isControlPlane, report);
    },
    patched(object, report, _, cluster) {
      checkFiles(textsAt(object, 'files.*.path'), cluster.groupOf(object)?.isControlPlane === true, report);
    },
  },
  {
    id: 'command-ends-boot',
    severity: 'warning',
    why: 'All commands and kubeadm are one shell script, which runs only at the first boot.',
    fix: 'close all that a command opens, use if … fi or a subshell in place of exit, and reboot only in commands.after',
    group(group, report) {
      checkScript(
        setupOf(group).before.map(({ value, cause }) => ({ value: sourceText(value), cause })),
        report,
      );
    },
    patched: (object, report) => checkScript(textsAt(object, 'preKubeadmCommands.*'), report),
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
