import { flagOf, setupOf, sourceText, type Text } from '../../intent/node-setup.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { dotted, type Path } from '../../lib/paths.ts';
import { SETUP_RULES } from '../cloud-init/rules.ts';
import { CommandLine, kubeletOf } from '../flags/command-line.ts';
import { flagRules, type FlagRule } from '../flags/rules.ts';
import { joiningIn, usesScript } from './objects.ts';

/** The image finds these out on each machine, or points them at its own files. */
const OF_THE_IMAGE = [
  'cloud-provider',
  'config',
  'hostname-override',
  'image-credential-provider-bin-dir',
  'image-credential-provider-config',
  'kubeconfig',
  'node-ip',
  'provider-id',
];

const UNDOES_IMAGE: FlagRule = {
  id: 'flag-undoes-nodeadm',
  waivable: true,
  why: "A flag replaces the image's own of that name, and a machine cannot join EKS without some of those.",
  fix: 'remove the flag',
  check(line, report) {
    for (const name of OF_THE_IMAGE.filter((each) => line.has(each)))
      report(line.at(name), `the image sets the kubelet flag ${name} itself`);
    if (line.isOff('register-node'))
      report(line.at('register-node'), 'with register-node off, the machine never becomes a node');
  },
};

const KUBELET_RULES = flagRules(
  {
    of: (pool) => [kubeletOf(pool)],
    in(object, { version }) {
      const flags = joiningIn(object)?.flags.map(([name, value]) => flagOf(name, value, ['spec']));
      return flags ? [new CommandLine('kubelet', version, flags)] : [];
    },
  },
  [UNDOES_IMAGE],
);

/** A line of YAML has them all, between a shell's single quotes. */
const UNFIT_FOR_SCRIPT = /['\s]|:$/;

export const RULES: Rule[] = [
  {
    id: 'nodeadm-unsupported',
    why: "The data of an EKS node passes no Jinja, and nodeadm starts the kubelet after cloud-init's last command.",
    fix: 'remove it',
    pool(pool, report) {
      const { files, before, after, kubeletArgs } = setupOf(pool);
      const refuseTemplate = (text: Text, cause: Path) => {
        if (typeof text === 'object')
          report(
            [...cause, 'template'],
            `${dotted(cause)} is a Jinja template, which nothing fills in on EKS`,
            'write plain text, and have a command fill it in',
          );
      };
      for (const { value, cause } of files)
        if (value.template !== undefined) refuseTemplate({ template: value.template }, cause);
      for (const { value, cause } of [...before, ...after]) refuseTemplate(value, cause);
      for (const { value, cause } of kubeletArgs) {
        refuseTemplate(value.value, cause);
        if (usesScript(pool) && typeof value.value === 'string' && UNFIT_FOR_SCRIPT.test(value.value))
          report(cause, `with os: al2, the flag ${value.name} can hold no quote or space, and cannot end in a colon`);
      }
      for (const { cause } of usesScript(pool) ? [] : after)
        report(
          cause,
          'nothing runs after nodeadm',
          'move it to commands.before, or into a systemd unit that follows kubelet.service',
        );
    },
  },
  {
    id: 'command-joins-node',
    severity: 'warning',
    why: 'The provider and the image join the node to the cluster by themselves, and Amazon Linux 2023 has no bootstrap script.',
    fix: 'remove the command, and give its flags under nodes.kubeletArgs',
    pool(pool, report) {
      for (const { value, cause } of setupOf(pool).before) {
        const [joins] =
          /(?<=^|[;&|] *)(?:\/etc\/eks\/bootstrap\.sh|(?:\/usr\/bin\/)?nodeadm init)/m.exec(sourceText(value)) ?? [];
        if (joins) report(cause, `the command runs ${joins}`);
      }
    },
  },
  ...SETUP_RULES,
  ...KUBELET_RULES,
];
