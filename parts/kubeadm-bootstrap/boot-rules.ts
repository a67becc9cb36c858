import type { Setting } from '../../intent/node-settings.ts';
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

/** cloud-init runs all commands and kubeadm as one script. */
export const BOOT_RULES: Rule[] = [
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
];
