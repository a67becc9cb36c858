import { Group } from '../../intent/group.ts';
import { NodeSettings } from '../../intent/node-settings.ts';
import { setupOf, sourceText } from '../../intent/node-setup.ts';
import type { Rule } from '../../intent/rules/rule.ts';

const KUBEADM_FILES =
  /^\/var\/lib\/kubelet\/(?:(?:instance-)?config\.yaml|kubeadm-flags\.env)$|^\/etc\/kubernetes\/(?:bootstrap-)?kubelet\.conf$/;
const CONTROL_PLANE_FILES =
  /^\/etc\/kubernetes\/(?:(?:(?:super-)?admin|controller-manager|scheduler)\.conf|manifests\/(?:kube-(?:apiserver|controller-manager|scheduler)|etcd)\.yaml)$|^\/var\/lib\/etcd\//;

/** Groups without a user of their name, in the images of Debian's or of Red Hat's family. */
const IMAGE_GROUPS =
  'adm admin audio cdrom dialout dip disk floppy input kvm lxd netdev operator plugdev render shadow src staff sudo tape tty users utmp video voice wheel';

const COMMAND_START = String.raw`(?:^|[\n;&|{)]|\b(?:then|else|do|sudo))\s*(?:(?:/usr)?/s?bin/)?`;
/** An exit with a failure's code, behind a condition, is a deliberate refusal to join. */
const ENDS_SCRIPT = new RegExp(
  String.raw`^\s*(exit)\b[^\n]*\s*$|${COMMAND_START}(?:(exit)(?: +0)? *(?:$|[\n;}])|(exec) +[\w/](?!\d*[<>])|(?:systemctl +(?:--?\S+ +)*)?(reboot|poweroff|halt)(?:$|[\s;])|(shutdown)(?: +-[rhP])* +now\b)`,
);

/** The words that the machine's one boot script runs itself, without those in texts, comments and subshells. */
function ownWords(command: string): string {
  return command
    .replace(/<<-?\s*(["']?)(\w+)\1[^]*?(?:\n\s*\2(?=\n|$)|$)|'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|(?<!\S)#.*/g, '_')
    .replace(/\([^()]*\)/g, '_');
}

function createdLater(group: Group): string[] {
  const { users, before, after } = setupOf(group);
  const commands = [...before, ...after].map(({ value }) => sourceText(value));
  const creations = commands.flatMap(
    (text) => text.match(/(?<=\b(?:useradd|adduser|groupadd|addgroup) )[^\n;&|>]+/g) ?? [],
  );
  // The name comes first or last. What stands between are options, whose values may name existing groups.
  const names = creations.flatMap((line) => line.trim().match(/^\w[\w-]*|(?<!-[gG] \S*|\S)\w[\w-]*$/g) ?? []);
  return [...users.map(({ value }) => value.name), ...names].filter((name) => name !== 'root');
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
      for (const { value, cause } of setupOf(group).files) {
        if (KUBEADM_FILES.test(value.path) || (group.isControlPlane && CONTROL_PLANE_FILES.test(value.path)))
          report(cause, `${value.path} is kubeadm's to write`);
      }
    },
  },
  {
    id: 'command-ends-boot',
    severity: 'warning',
    why: 'All commands and kubeadm are one shell script, which runs only at the first boot.',
    fix: 'use if … fi or a subshell in place of exit, and reboot only in commands.after',
    group(group, report) {
      for (const { value, cause } of setupOf(group).before) {
        const word = ENDS_SCRIPT.exec(ownWords(sourceText(value)))
          ?.slice(1)
          .find(Boolean);
        if (word) report(cause, `${word} ends the script before kubeadm has run, so the machine never joins`);
      }
    },
  },
  {
    id: 'user-named-like-group',
    severity: 'warning',
    why: "useradd fails on a name that one of the image's groups has, so nobody can log in.",
    fix: 'choose another name',
    group(group, report) {
      const [user] = setupOf(group).users;
      if (!user || !IMAGE_GROUPS.split(' ').includes(user.value.name)) return;
      const { cause = user.cause } = new NodeSettings(group.cluster, group).last('sshUser', (n) => n.sshUser) ?? {};
      report(cause, `common images have a group called ${user.value.name}, and then cannot create that user`);
    },
  },
];
