import { nonEmpty } from '../../lib/sparse.ts';
import { CommandLine } from '../flags/command-line.ts';
import type { Program } from '../flags/known.ts';
import type { Lines } from '../flags/rules.ts';
import { flagsIn } from '../kubeadm-bootstrap/objects.ts';
import { textsOfFlags, type Texts } from '../kubeadm-bootstrap/template-rules.ts';
import { COMPONENTS, type ComponentName, type Kubeadm, type KubeadmGroup } from './schema.ts';
import { flagsOf } from './setup.ts';

const PROGRAM: Record<ComponentName, Program> = {
  apiServer: 'kube-apiserver',
  controllerManager: 'kube-controller-manager',
  scheduler: 'kube-scheduler',
  etcd: 'etcd',
};

/** The components that the intent gives flags of its own. capifold's flags need no checking. */
export const tunedComponents = ({ isControlPlane, spec }: KubeadmGroup): ComponentName[] =>
  isControlPlane ? COMPONENTS.filter((name) => spec[name]?.args) : [];

export const lineOf = (group: KubeadmGroup, name: ComponentName): CommandLine =>
  new CommandLine(PROGRAM[name], group.version, flagsOf(group, name));

export const LINES: Lines<Kubeadm> = {
  of: (group) => tunedComponents(group).map((name) => lineOf(group, name)),
  in: (object, { version }) =>
    COMPONENTS.flatMap((name) =>
      flagsIn(object, `clusterConfiguration.${name === 'etcd' ? 'etcd.local' : name}.extraArgs`).map(
        (flags) => new CommandLine(PROGRAM[name], version, flags),
      ),
    ),
};

export function componentTexts(group: KubeadmGroup): Texts | undefined {
  const components = nonEmpty(tunedComponents(group));
  return components && textsOfFlags(components.flatMap((name) => flagsOf(group, name)));
}
