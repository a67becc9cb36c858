import { mapFrom } from '../contract/importing.ts';
import { bootstrapOf, OIDC_FLAGS } from '../intent/bootstrap.ts';
import { DEFAULTS, SECRET_FILE_MODE } from '../intent/defaults.ts';
import type { Group } from '../intent/group.ts';
import { routeOf, taintText } from '../intent/labels.ts';
import { CA_FOLDER, KUBE_VIP_FILE, MIRROR_FOLDER, OIDC_CA_FILE, PROXY_FILE } from '../intent/node-files.ts';
import { ownAddresses } from '../intent/node-settings.ts';
import { COMPONENTS } from '../intent/schema/machines.ts';
import {
  CONTROL_PLANE_TAINT,
  type Argument,
  type BootstrapFile,
  type Component,
  type KubeadmConfigSpec,
} from '../lib/cluster-api.ts';
import { decodeContent, unescapeJinja } from '../lib/escape.ts';
import { equal, mergePatch, type Json, type JsonObject } from '../lib/json.ts';
import type { Labels } from '../lib/kube.ts';
import { nonEmpty, unless } from '../lib/sparse.ts';

/** The model of a group that has these fields, by which to see what they would generate. */
export type Trial = (fields: JsonObject) => Group;

const textOrTemplate = (value: string): Json => unescapeJinja(value) ?? { template: value };
const flags = (list: Argument[] | undefined, isGenerated: (name: string) => boolean) =>
  mapFrom(
    list?.filter(({ name }) => !isGenerated(name)),
    ({ name, value }) => [name, textOrTemplate(value)],
  );
const fileAt = ({ files }: KubeadmConfigSpec, path: string) => files?.find((file) => file.path === path);

/** Whether the manifests have every file and command that a group would generate. */
export function hasAllOf(config: KubeadmConfigSpec, group: Group, baseline: Group): boolean {
  const [wanted, given] = [bootstrapOf(group), bootstrapOf(baseline)];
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

function fileFields(file: BootstrapFile): JsonObject | undefined {
  const { contentFrom, content = '', encoding, permissions, owner, append } = file;
  const common = { mode: unless(contentFrom && SECRET_FILE_MODE, permissions), owner, append };
  if (contentFrom) return { secret: contentFrom.secret.name, key: contentFrom.secret.key, encoding, ...common };
  if (encoding) return encoding === 'base64' ? { content: decodeContent(file), ...common } : undefined;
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
  return files.flatMap((file): JsonObject[] => {
    const text = decodeContent(file);
    const [, authority] = new RegExp(`^${CA_FOLDER}/(.+)\\.crt$`).exec(file.path) ?? [];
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

export function bootstrapFields(
  config: KubeadmConfigSpec,
  machineLabels: Labels | undefined,
  trial: Trial,
): JsonObject {
  const bare = trial({});
  const { kubeletExtraArgs, taints } = (config.joinConfiguration ?? config.initConfiguration)?.nodeRegistration ?? {};
  const features = featureGuesses(config, bare).reduce((kept, guess) => {
    const nodes = mergePatch(kept, guess) as JsonObject;
    return hasAllOf(config, trial({ nodes }), bare) ? nodes : kept;
  }, {});
  const generated = bootstrapOf(trial({ nodes: features }));
  const [user] = config.users ?? [];
  const listed = taints
    ?.map(taintText)
    .filter((taint, _, all) => !bare.isControlPlane || taint !== CONTROL_PLANE_TAINT || all.length === 1);
  return {
    labels: labelFields(kubeletExtraArgs, machineLabels),
    taints: bare.isControlPlane ? listed : nonEmpty(listed),
    nodes: {
      ...features,
      files: mapFrom(
        config.files?.filter(({ path }) => !generated.files.some(({ value }) => value.path === path)),
        (file) => [file.path, fileFields(file)],
      ),
      commands: nonEmpty({
        before: nonEmpty(
          config.preKubeadmCommands
            ?.filter((command) => !generated.before.some(({ value }) => value === command))
            .map(textOrTemplate),
        ),
        after: nonEmpty(config.postKubeadmCommands?.map(textOrTemplate)),
      }),
      kubeletArgs: flags(
        kubeletExtraArgs,
        (name) => name === 'node-labels' || generated.kubeletArgs.some(({ value }) => value.name === name),
      ),
      sshKeys: nonEmpty(user?.sshAuthorizedKeys),
      sshUser: user?.sshAuthorizedKeys?.length ? unless(DEFAULTS['nodes.sshUser'], user.name) : undefined,
    },
  };
}

export function oidcFields(config: KubeadmConfigSpec): JsonObject | undefined {
  const flag = (name: string) =>
    config.clusterConfiguration?.apiServer?.extraArgs?.find((each) => each.name === name)?.value;
  const authority = flag('oidc-ca-file') === OIDC_CA_FILE ? fileAt(config, OIDC_CA_FILE) : undefined;
  const fields = mapFrom(Object.entries(OIDC_FLAGS), ([field, name]) => [
    field,
    flag(name) && unescapeJinja(flag(name) ?? ''),
  ]);
  return fields?.issuer && fields.clientID
    ? { ...fields, ca: authority?.content && decodeContent(authority) }
    : undefined;
}

export function vipFields(config: KubeadmConfigSpec): JsonObject | undefined {
  const pod = fileAt(config, KUBE_VIP_FILE)?.content ?? '';
  const variable = (name: string) => new RegExp(`\\{name: ${name}, value: "(.*)"\\}`).exec(pod)?.[1];
  return variable('address') === undefined
    ? undefined
    : { address: variable('address'), image: /image: "(.*)"/.exec(pod)?.[1], interface: variable('vip_interface') };
}

export function componentFields(config: KubeadmConfigSpec): JsonObject {
  const { etcd, ...others } = config.clusterConfiguration ?? {};
  const components: Partial<Record<string, Component>> = { ...others, etcd: etcd?.local };
  const oidc = oidcFields(config);
  const generated: string[] = [
    'cloud-provider',
    ...(oidc ? Object.values(OIDC_FLAGS) : []),
    ...(oidc?.ca ? ['oidc-ca-file'] : []),
  ];
  const fieldsOf = ({ extraArgs, extraVolumes }: Component = {}) =>
    nonEmpty({
      args: flags(extraArgs, (name) => generated.includes(name)),
      mounts: mapFrom(extraVolumes, ({ name, hostPath, mountPath, readOnly = false, pathType }) => [
        name,
        { hostPath, mountPath: unless(hostPath, mountPath), readOnly: unless(true, readOnly), type: pathType },
      ]),
    });
  return mapFrom(COMPONENTS, (name) => [name, fieldsOf(components[name])]) ?? {};
}
