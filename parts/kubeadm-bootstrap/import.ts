import { mapFrom, type Trial } from '../../contract/importing.ts';
import { DEFAULTS, SECRET_FILE_MODE } from '../../intent/defaults.ts';
import type { Group } from '../../intent/group.ts';
import { routeOf, taintText } from '../../intent/labels.ts';
import { ownAddresses } from '../../intent/node-settings.ts';
import { CONTROL_PLANE_TAINT } from '../../lib/cluster-api.ts';
import { credentialIn } from '../../lib/credentials.ts';
import { Refusal } from '../../lib/diagnostics.ts';
import { equal, mergePatch, type Json, type JsonObject } from '../../lib/json.ts';
import { templateSpecOf, titleOf, type KubeObject, type Labels } from '../../lib/kube.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { MIRROR_FOLDER, PROXY_FILE } from '../machines/containerd.ts';
import { diskFields } from '../machines/disks.ts';
import { unescapeJinja } from './cloud-config.ts';
import { encodedSetupOf, formatOf } from './encoding.ts';
import { decodeContent } from './format.ts';
import { bootstrapConfigs, fileAt, FULL_SUDO, IMAGE_USER } from './objects.ts';
import type { Argument, BootstrapFile, KubeadmConfigSpec } from './types.ts';

/** Reads a command or a flag's value back. */
const textIn =
  ({ format }: KubeadmConfigSpec) =>
  (value: string): Json =>
    format === 'ignition' ? value : (unescapeJinja(value) ?? { template: value });

export const flagFields = (
  config: KubeadmConfigSpec,
  list: Argument[] | undefined,
  isGenerated: (name: string) => boolean,
) =>
  mapFrom(
    list?.filter(({ name }) => !isGenerated(name)),
    ({ name, value }) => [name, textIn(config)(value)],
  );

/** Whether the manifests have every file and command that a group would generate. */
export function hasAllOf(config: KubeadmConfigSpec, group: Group, baseline: Group): boolean {
  const [wanted, given] = [encodedSetupOf(group), encodedSetupOf(baseline)];
  return (
    wanted.files.every(
      ({ value }) => equal(fileAt(config, value.path), value) || given.files.some((file) => equal(file.value, value)),
    ) &&
    wanted.before.every(
      ({ value }) =>
        config.preKubeadmCommands?.includes(value) || given.before.some((command) => command.value === value),
    )
  );
}

function fileFields(file: BootstrapFile, isIgnition: boolean): JsonObject | undefined {
  const { contentFrom, content = '', encoding, permissions, owner, append } = file;
  const common = {
    mode: unless(contentFrom ? SECRET_FILE_MODE : isIgnition ? '0644' : undefined, permissions?.slice(-4)),
    owner,
    append,
  };
  if (contentFrom) return { secret: contentFrom.secret.name, key: contentFrom.secret.key, encoding, ...common };
  if (encoding) return encoding === 'base64' ? { content: decodeContent(file), ...common } : undefined;
  if (isIgnition) return { content, ...common };
  // Content that would be encoded stays as it is only as a template.
  return {
    [/^(?:[!-~][\t\n -~]*)?$/.test(content) && /(?:^|[^\n]\n)$/.test(content) && !/\{[{%#]/.test(content)
      ? 'content'
      : 'template']: content,
    ...common,
  };
}

/** Guesses at the settings behind files that look generated. Each is kept only if it generates them again. */
function featureGuesses({ files = [] }: KubeadmConfigSpec, group: Group): JsonObject[] {
  const { folder, suffix } = formatOf(group).trustStore;
  return files.flatMap((file): JsonObject[] => {
    const text = decodeContent(file);
    const [, authority] = new RegExp(`^${folder}/(.+)\\${suffix}$`).exec(file.path) ?? [];
    const [, registry] = new RegExp(`^${MIRROR_FOLDER}/([^/]+)/hosts\\.toml$`).exec(file.path) ?? [];
    if (authority) return [{ trustedCAs: { [authority]: text } }];
    if (registry) return [{ registryMirrors: { [registry]: text.match(/(?<=^\[host\.")[^"]+/gm) ?? [] } }];
    if (file.path !== PROXY_FILE) return [];
    const bypass = /NO_PROXY=([^"]*)/
      .exec(text)?.[1]
      ?.split(',')
      .filter((entry) => !ownAddresses(group.cluster).includes(entry));
    return [{ proxy: { url: /HTTP_PROXY=([^"]*)/.exec(text)?.[1], bypass: nonEmpty(bypass) } }];
  });
}

function labelFields(kubeletArgs: Argument[] | undefined, machineLabels: Labels = {}): JsonObject | undefined {
  const flag = kubeletArgs?.find(({ name }) => name === 'node-labels')?.value.split(',') ?? [];
  const labels = [
    ...flag.map((pair) => pair.split('=') as [string, string]).filter(([key]) => routeOf(key) === 'kubelet'),
    ...Object.entries(machineLabels).filter(([key]) => routeOf(key) === 'machine'),
  ];
  return mapFrom(labels, (label) => label);
}

/** The first user with nothing but keys and sudo is that of `sshKeys`. */
function userFields({ users = [] }: KubeadmConfigSpec, { sshKeyName }: Group): JsonObject {
  const [first] = users;
  const isPlain = first?.sshAuthorizedKeys?.length && first.sudo === FULL_SUDO && !first.groups && !first.shell;
  const main = isPlain && !sshKeyName ? first : undefined;
  return {
    sshKeys: main?.sshAuthorizedKeys,
    sshUser: unless(DEFAULTS['nodes.sshUser'], main?.name),
    users: mapFrom(
      users.filter((user) => user !== main && user.name !== IMAGE_USER),
      ({ name, sudo, groups, shell, sshAuthorizedKeys }) => [
        name,
        { sshKeys: nonEmpty(sshAuthorizedKeys), sudo: sudo === FULL_SUDO, groups: groups?.split(/, */), shell },
      ],
    ),
  };
}

export function bootstrapFields(
  config: KubeadmConfigSpec,
  machineLabels: Labels | undefined,
  trial: Trial,
): JsonObject {
  const format = config.format === 'ignition' ? config.format : undefined;
  const bare = trial({ nodes: { format } });
  const { kubeletExtraArgs, taints } = (config.joinConfiguration ?? config.initConfiguration)?.nodeRegistration ?? {};
  const features = featureGuesses(config, bare).reduce(
    (kept, guess) => {
      const nodes = mergePatch(kept, guess) as JsonObject;
      return hasAllOf(config, trial({ nodes }), bare) ? nodes : kept;
    },
    { format },
  );
  const disks = diskFields(config.preKubeadmCommands ?? [], trial);
  const generated = encodedSetupOf(trial({ nodes: features, disks }));
  const listed = taints
    ?.map(taintText)
    .filter((taint, _, all) => !bare.isControlPlane || taint !== CONTROL_PLANE_TAINT || all.length === 1);
  return {
    disks,
    labels: labelFields(kubeletExtraArgs, machineLabels),
    taints: bare.isControlPlane ? listed : nonEmpty(listed),
    nodes: {
      ...features,
      files: mapFrom(
        config.files?.filter(({ path }) => !generated.files.some(({ value }) => value.path === path)),
        (file) => [file.path, fileFields(file, format !== undefined)],
      ),
      commands: nonEmpty({
        before: nonEmpty(
          config.preKubeadmCommands
            ?.filter((command) => !generated.before.some(({ value }) => value === command))
            .map(textIn(config)),
        ),
        after: nonEmpty(config.postKubeadmCommands?.map(textIn(config))),
      }),
      kubeletArgs: flagFields(
        config,
        kubeletExtraArgs,
        (name) => name === 'node-labels' || generated.kubeletArgs.some(({ value }) => value.name === name),
      ),
      ...userFields(config, bare),
      ntp: config.ntp?.enabled ? nonEmpty(config.ntp.servers) : undefined,
    },
  };
}

export function draftNodes(template: KubeObject, machineLabels: Labels | undefined, trial: Trial): JsonObject {
  return bootstrapFields(templateSpecOf(template), machineLabels, trial);
}

/** An intent is committed, so it must not inherit what should never have been in a manifest. */
export function refuseCredentials(object: KubeObject): void {
  for (const { files = [], preKubeadmCommands = [], postKubeadmCommands = [], users = [] } of bootstrapConfigs([
    object,
  ])) {
    const texts = [
      ...files.map((file) => ({ place: `the file ${file.path}`, found: credentialIn(decodeContent(file)) })),
      ...[...preKubeadmCommands, ...postKubeadmCommands].map((text) => ({
        place: 'a command',
        found: credentialIn(text),
      })),
      ...users.map((user) => ({
        place: `the user ${user.name}`,
        found: 'passwd' in user ? 'a password hash' : undefined,
      })),
    ];
    const { place, found } = texts.find((text) => text.found) ?? {};
    if (!found) continue;
    throw new Refusal(
      `${titleOf(object)}: ${place} holds ${found}. Move it to a Secret first, which replaces these machines once:\n` +
        `  kubectl create secret generic NAME -n ${object.metadata.namespace ?? 'default'} --from-file=content=FILE\n` +
        '  then give the file contentFrom: {secret: {name: NAME, key: content}}, or the user passwdFrom, and import again',
    );
  }
}
