import { boundsOf, type Group } from '../../intent/group.ts';
import type { Report } from '../../intent/rules/rule.ts';
import type { RuleInfo } from '../../lib/diagnostics.ts';
import { CommandLine } from './command-line.ts';
import type { Program } from './known.ts';
import type { FlagRule } from './rules.ts';

// Flags that a program takes, and that replace one of kubeadm's on which the cluster rests.

type Check = (line: CommandLine, report: Report, group: Group) => void;

const REMOVE = 'remove the flag';

function refuseOff(line: CommandLine, results: Record<string, string>, report: Report): void {
  for (const [name, result] of Object.entries(results))
    if (line.isOff(name)) report(line.at(name), `with ${name} off, ${result}`, REMOVE);
}

/** Those that say which machine a program runs on. */
const OF_ONE_MACHINE: Partial<Record<Program, string[]>> = {
  kubelet: ['hostname-override', 'node-ip', 'provider-id'],
  etcd: ['name', 'initial-cluster', 'initial-advertise-peer-urls', 'advertise-client-urls'],
};

function refuseFixed(line: CommandLine, names: string[] | undefined, report: Report): void {
  for (const name of names ?? []) {
    if (['', '0.0.0.0', '::'].includes(line.text(name) ?? '') || line.text(name)?.includes('{{')) continue;
    report(
      line.at(name),
      `${name} must differ between machines, but every one would get this value`,
      `${REMOVE}, or write a template`,
    );
  }
}

/** Such a group comes up with a fixed value, until a rollout puts a second machine beside the first. */
const isSingle = ({ size }: Group) => boundsOf(size).max <= 1;

const apiServer: Check = (line, report, { cluster }) => {
  const noAnonymous = {
    'anonymous-auth': "kubeadm's probes restart the API server for ever, and no node can discover it",
  };
  if (!cluster.isPatchedAt(/^discovery$|\/discovery/)) refuseOff(line, noAnonymous, report);
  refuseOff(
    line,
    {
      'enable-bootstrap-token-auth': 'no node can join',
      'allow-privileged': 'kube-proxy and the CNI cannot run',
    },
    report,
  );
  const modes = line.list('authorization-mode');
  const lacking = ['Node', 'RBAC'].filter((mode) => modes?.length && !modes.includes(mode));
  if (modes?.includes('AlwaysAllow')) {
    const message = 'with AlwaysAllow the API server turns anonymous requests off, on which probes and joins rest';
    report(line.at('authorization-mode'), message, 'write Node,RBAC');
  } else if (lacking.length > 0) {
    report(
      line.at('authorization-mode'),
      `authorization-mode replaces kubeadm's and lacks ${lacking.join(' and ')}, without which no node can join`,
      `write ${[...new Set(['Node', 'RBAC', ...(modes ?? [])])].join()}`,
    );
  }
  if (line.list('enable-admission-plugins')?.includes('AlwaysDeny'))
    report(line.at('enable-admission-plugins'), 'AlwaysDeny refuses all that kubeadm creates', 'take it out');
  if (line.list('disable-admission-plugins')?.includes('ServiceAccount'))
    report(line.at('disable-admission-plugins'), 'without ServiceAccount, no pod gets a token', 'take it out');
  if (/^(?:127\.|::1$)/.test(line.text('bind-address') ?? ''))
    report(line.at('bind-address'), 'with this bind-address, no other machine reaches the API server', REMOVE);
};

/** Under either of their names. The first is off unless it is named. */
const JOIN_CONTROLLERS = [
  ['bootstrapsigner', 'bootstrap-signer-controller'],
  ['csrapproving', 'certificatesigningrequest-approving-controller'],
  ['csrsigning', 'certificatesigningrequest-signing-controller'],
];

const controllerManager: Check = (line, report) => {
  refuseOff(line, { 'use-service-account-credentials': 'the controllers lack their permissions' }, report);
  const listed = line.list('controllers');
  const isOn = (names: string[], index: number) => {
    const mention = listed?.find((entry) => names.includes(entry.replace(/^-/, '')));
    return mention ? !mention.startsWith('-') : index > 0 && listed?.includes('*');
  };
  const [off] = (listed && JOIN_CONTROLLERS.find((names, index) => !isOn(names, index))) ?? [];
  if (off) {
    report(
      line.at('controllers'),
      `controllers replaces kubeadm's list and leaves ${off} off, without which no node can join`,
      'start it with *,bootstrapsigner,tokencleaner',
    );
  }
};

const kubelet: Check = (line, report, { isControlPlane }) => {
  refuseOff(line, { 'register-node': 'the machine never becomes a node' }, report);
  if (isControlPlane && !/^\/etc\/kubernetes\/manifests\/?$|^$/.test(line.text('pod-manifest-path') ?? ''))
    report(line.at('pod-manifest-path'), "with this pod-manifest-path, kubeadm's static pods never start", REMOVE);
};

const etcd: Check = (line, report) => {
  if (line.text('initial-cluster-state'))
    report(line.at('initial-cluster-state'), 'the first member and later ones need different states', REMOVE);
  if (line.text('force-new-cluster') && !line.isOff('force-new-cluster'))
    report(line.at('force-new-cluster'), 'with force-new-cluster, each member drops the others as it starts', REMOVE);
};

const CHECKS: Partial<Record<Program, Check>> = {
  'kube-apiserver': apiServer,
  'kube-controller-manager': controllerManager,
  kubelet,
  etcd,
};

export const UNDOES_KUBEADM_INFO: RuleInfo = {
  id: 'flag-undoes-kubeadm',
  waivable: true,
  why: "A flag replaces kubeadm's own of that name, and a cluster cannot come up or take a node without some of those.",
  fix: REMOVE,
};

export const UNDOES_KUBEADM: FlagRule = {
  ...UNDOES_KUBEADM_INFO,
  check(line, report, group) {
    CHECKS[line.program]?.(line, report, group);
    if (!isSingle(group)) refuseFixed(line, OF_ONE_MACHINE[line.program], report);
  },
};

export const WEAKENS_KUBEADM: FlagRule = {
  id: 'flag-weakens-kubeadm',
  severity: 'warning',
  why: "A flag replaces kubeadm's own of that name, and with it a safeguard, or what a second machine needs.",
  fix: REMOVE,
  check(line, report, group) {
    if (isSingle(group)) refuseFixed(line, OF_ONE_MACHINE[line.program], report);
    if (line.text('advertise-address') !== group.cluster.endpoint?.host)
      refuseFixed(line, ['advertise-address'], report);
    if (line.list('enable-admission-plugins')?.includes('NodeRestriction') === false) {
      report(
        line.at('enable-admission-plugins'),
        "this replaces kubeadm's list, so NodeRestriction is off and any kubelet may edit other nodes",
        'add NodeRestriction to it',
      );
    }
    if (line.list('listen-client-urls')?.every((url) => /\/\/(?:127\.|localhost)/.test(url)))
      report(line.at('listen-client-urls'), 'with these listen-client-urls, no further member can join etcd');
    refuseOff(line, { 'leader-elect': 'every control-plane machine acts at once' }, report);
  },
};
