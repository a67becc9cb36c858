import type { Argument } from '../../lib/cluster-api.ts';
import { own } from '../../lib/collections.ts';
import { credentialIn } from '../../lib/credentials.ts';
import { decodeContent } from '../../lib/escape.ts';
import { dotted, type Path } from '../../lib/paths.ts';
import { bootstrapOf, componentArguments } from '../bootstrap.ts';
import type { Group } from '../group.ts';
import { NodeSettings, type Setting } from '../node-settings.ts';
import { COMPONENTS } from '../schema/machines.ts';
import type { Report, Rule } from './rule.ts';

const UPSTREAM_LIMIT = { text: 10_240, argument: 1024, arguments: 100, files: 200, commands: 1000, mounts: 100 };

/** Flags that kubeadm or capifold derive from another field. */
const DERIVED_FLAGS: Record<string, Record<string, string>> = {
  kubelet: { 'node-labels': 'labels', 'register-with-taints': 'taints' },
  apiServer: { 'secure-port': 'api.port', 'service-cluster-ip-range': 'network.services' },
  controllerManager: { 'cluster-cidr': 'network.pods', 'service-cluster-ip-range': 'network.services' },
};

/** Cluster API writes these itself, after the user's files. */
const UPSTREAM_FILES =
  /^\/run\/(?:kubeadm\/kubeadm(?:-join-config)?\.yaml|cluster-api\/placeholder)$|^\/etc\/kubernetes\/pki\/(?:(?:etcd\/|front-proxy-)?ca\.(?:crt|key)|sa\.(?:pub|key))$/;

function argumentLists(group: Group): [program: string, list: Setting<Argument>[]][] {
  const components = group.isControlPlane ? COMPONENTS : [];
  return [
    ['kubelet', bootstrapOf(group).kubeletArgs],
    ...components.map((name): [string, Setting<Argument>[]] => [name, componentArguments(group, name)]),
  ];
}

function reportTwins<T>(sorted: Setting<T>[], nameOf: (value: T) => string, report: Report): void {
  sorted.forEach(({ value, cause }, index) => {
    const earlier = sorted[index - 1];
    if (earlier && nameOf(earlier.value) === nameOf(value)) {
      report(cause, `${nameOf(value)} is written twice: here, and for ${dotted(earlier.cause)}`);
    }
  });
}

export const NODE_RULES: Rule[] = [
  {
    id: 'file-source',
    why: 'A file takes its content from exactly one of `content`, `template`, and `secret` with `key`.',
    fix: 'give content, or secret and key',
    group(group, report) {
      for (const [path, { value: file, cause }] of new NodeSettings(group.cluster, group).entries(
        'files',
        (n) => n.files,
      )) {
        if (!file) continue;
        const sources = [file.content, file.template, file.secret].filter((source) => source !== undefined);
        if (sources.length !== 1)
          report(cause, `the file ${path} has ${sources.length ? 'more than one source' : 'no content'}`);
        else if (file.secret ? !file.key : file.key || file.encoding) {
          report(
            cause,
            `the file ${path} has ${file.secret ? 'a secret but no key' : 'a key or an encoding but no secret'}`,
          );
        } else if (file.template !== undefined && !/^\S[^\r]*$/.test(file.template.replace(/^\n+/, ''))) {
          const fix = 'start it with a visible character and end lines with LF, or use content';
          report(
            [...cause, 'template'],
            `the template of ${path} would break the YAML that Cluster API pastes it into`,
            fix,
          );
        }
      }
    },
  },
  {
    id: 'written-twice',
    why: 'When two settings write one file or one flag, one of them would silently lose.',
    fix: 'keep one of the two settings',
    group(group, report) {
      const { files } = bootstrapOf(group);
      reportTwins(files, ({ path }) => `the file ${path}`, report);
      for (const { value, cause } of files) {
        if (UPSTREAM_FILES.test(value.path))
          report(cause, `Cluster API writes the file ${value.path} itself`, 'remove it');
      }
      for (const [program, list] of argumentLists(group)) {
        const isDerived = ({ value, cause }: Setting<Argument>) =>
          cause.at(-1) === value.name && own(DERIVED_FLAGS[program], value.name);
        reportTwins(
          list.filter((flag) => !isDerived(flag)),
          ({ name }) => `the ${program} flag ${name}`,
          report,
        );
        for (const flag of list) {
          const field = isDerived(flag);
          if (field)
            report(
              flag.cause,
              `the ${program} flag ${flag.value.name} is written from ${field}`,
              `set ${field} instead`,
            );
        }
      }
    },
  },
  {
    id: 'component-setting',
    why: 'Some settings are admitted, and then stop a control-plane component from starting or are ignored.',
    fix: 'remove it',
    cluster({ controlPlane, spec }, report) {
      const args = controlPlane.spec.apiServer?.args ?? {};
      const at = (name: string): Path => controlPlane.at('apiServer', 'args', name);
      if ('cloud-provider' in args)
        report(at('cloud-provider'), 'from Kubernetes 1.33 the API server exits on the flag cloud-provider');
      if ('authentication-config' in args && spec.api?.oidc) {
        report(
          at('authentication-config'),
          'the API server refuses authentication-config beside the flags of api.oidc',
        );
      }
      if (controlPlane.spec.etcd?.mounts) report('controlPlane.etcd.mounts', 'kubeadm cannot add mounts to etcd');
      for (const component of COMPONENTS) {
        const paths = new Set<string>();
        for (const [name, { hostPath, mountPath = hostPath }] of Object.entries(
          controlPlane.spec[component]?.mounts ?? {},
        )) {
          if (paths.has(mountPath))
            report(controlPlane.at(component, 'mounts', name), `${component} mounts two volumes at ${mountPath}`);
          paths.add(mountPath);
        }
      }
    },
  },
  {
    id: 'kubelet-flag-split',
    severity: 'warning',
    why: "kubeadm puts the kubelet's flags into one variable, which systemd splits at white space.",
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
    id: 'bootstrap-limit',
    why: 'Cluster API takes 10,240 characters in a file or command and 1,024 in a flag, counted after encoding.',
    fix: 'shorten it, or move a large file to a Secret',
    group(group, report) {
      const { files, before, after } = bootstrapOf(group);
      const check = (cause: Path, what: string, size: number, limit: number) => {
        if (size > limit) report(cause, `${what}: ${size}, above Cluster API's limit of ${limit.toLocaleString('en')}`);
      };
      const length = (text = '') => (text.length > UPSTREAM_LIMIT.argument ? [...text].length : text.length);
      for (const { value, cause } of files)
        check(cause, `characters in ${value.path} once encoded`, length(value.content), UPSTREAM_LIMIT.text);
      for (const { value, cause } of [...before, ...after]) {
        check(cause, 'characters in the command once escaped', length(value), UPSTREAM_LIMIT.text);
        if (value === '') report(cause, 'the command is empty', 'remove it');
      }
      check(group.at(), `files of ${group.title}`, files.length, UPSTREAM_LIMIT.files);
      check(group.at(), `commands of ${group.title}`, Math.max(before.length, after.length), UPSTREAM_LIMIT.commands);
      for (const [program, list] of argumentLists(group)) {
        check(group.at(), `${program} flags of ${group.title}`, list.length, UPSTREAM_LIMIT.arguments);
        for (const { value, cause } of list)
          check(cause, `characters in the flag ${value.name}`, length(value.value), UPSTREAM_LIMIT.argument);
      }
      for (const name of group.isControlPlane ? COMPONENTS : []) {
        check(
          group.at(name, 'mounts'),
          `mounts of ${name}`,
          Object.keys(group.spec[name]?.mounts ?? {}).length,
          UPSTREAM_LIMIT.mounts,
        );
      }
    },
  },
  {
    id: 'credential-inline',
    why: 'Intents and manifests live in Git, so they may only refer to Secrets.',
    fix: "put the file into a Secret in the cluster's namespace, and write {secret: NAME, key: KEY} under nodes.files",
    group(group, report) {
      const { files, before, after } = bootstrapOf(group);
      const texts = [...files.map(({ value, cause }) => ({ value: decodeContent(value), cause })), ...before, ...after];
      for (const { value, cause } of texts) {
        const credential = credentialIn(value);
        if (credential) report(cause, `${dotted(cause)} holds ${credential}`);
      }
    },
  },
  {
    id: 'node-setting-idle',
    why: 'The setting would have no effect.',
    fix: 'remove it, or add what it needs',
    group(group, report) {
      const settings = new NodeSettings(group.cluster, group);
      const bypass = settings.last('proxy', (nodes) => nodes.proxy?.bypass);
      const anyProxy = () => group.cluster.groups.some((other) => new NodeSettings(group.cluster, other).proxy);
      if (bypass && !anyProxy()) report(bypass.cause, 'proxy has a bypass list but no url');
      const { ssh } = bootstrapOf(group);
      if (ssh && group.sshKeyName) {
        const message = "sshKeys replaces the image's default user, who alone would get the key pair of sshKeyName";
        report(ssh.cause, message, 'use either sshKeys or sshKeyName');
      }
    },
  },
];
