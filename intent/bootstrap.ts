import type { Argument, BootstrapFile } from '../lib/cluster-api.ts';
import { byText, sortedEntries, sortedSet } from '../lib/collections.ts';
import { encodeContent, escapeJinja } from '../lib/escape.ts';
import type { Path } from '../lib/paths.ts';
import { DEFAULTS, SECRET_FILE_MODE } from './defaults.ts';
import type { Group } from './group.ts';
import { labelList, labelsBy } from './labels.ts';
import { apiFeature, containerdFeature, OIDC_CA_FILE, type NodeFile } from './node-files.ts';
import { NodeSettings, type Setting } from './node-settings.ts';
import type { ComponentName } from './schema/machines.ts';
import type { Arguments } from './schema/nodes.ts';

/** All that goes into a group's bootstrap data, escaped and in order. Rules check it before it becomes objects. */
export interface Bootstrap {
  nodeName: string;
  files: Setting<BootstrapFile>[];
  before: Setting<string>[];
  after: Setting<string>[];
  kubeletArgs: Setting<Argument>[];
  ssh?: Setting<{ user: string; keys: string[] }>;
}

export const OIDC_FLAGS = {
  issuer: 'oidc-issuer-url',
  clientID: 'oidc-client-id',
  usernameClaim: 'oidc-username-claim',
  usernamePrefix: 'oidc-username-prefix',
  groupsClaim: 'oidc-groups-claim',
  groupsPrefix: 'oidc-groups-prefix',
} as const;

const EXTERNAL_CLOUD = { name: 'cloud-provider', value: 'external' };

function forCloudInit(value: Arguments[string]): string {
  return typeof value === 'object' ? value.template : escapeJinja(String(value));
}

function encodeFile({ path, file, cause }: NodeFile): Setting<BootstrapFile> {
  const { content, template, secret, key = '', encoding, mode, owner, append } = file;
  const permissions = (mode ?? (secret && SECRET_FILE_MODE))?.padStart(4, '0');
  const body = secret
    ? { encoding, contentFrom: { secret: { name: secret, key } } }
    : template
      ? { content: template }
      : encodeContent(content ?? '');
  return { value: { path, owner, permissions, append: append || undefined, ...body }, cause };
}

const byName = (a: Setting<Argument>, b: Setting<Argument>) => byText(a.value.name, b.value.name);

function describeBootstrap(group: Group): Bootstrap {
  const { cluster } = group;
  const settings = new NodeSettings(cluster, group);
  const needs = cluster.dialect.kubeadm?.needs(group) ?? { nodeName: '' };
  const provider: Path = [cluster.dialect.name];
  const features = [containerdFeature(group, settings), apiFeature(group)];
  const ownFiles = settings
    .entries('files', (nodes) => nodes.files)
    .flatMap(([path, { value: file, cause }]) => (file ? [{ path, file, cause }] : []));
  const commands = (when: 'before' | 'after') =>
    settings.commands(when).map(({ value, cause }) => ({ value: forCloudInit(value), cause }));
  const labels = labelList(labelsBy('kubelet', group));
  const keys = settings.last('sshKeys', (nodes) => nodes.sshKeys);
  const user = settings.last('sshUser', (nodes) => nodes.sshUser)?.value ?? DEFAULTS['nodes.sshUser'];

  return {
    nodeName: needs.nodeName,
    files: [...(needs.files ?? []), ...features.flatMap(({ files }) => files), ...ownFiles]
      .sort((a, b) => byText(a.path, b.path))
      .map(encodeFile),
    before: [
      ...[...(needs.commands ?? []), ...features.flatMap((f) => f.commands)].map((value) => ({
        value,
        cause: provider,
      })),
      ...commands('before'),
    ],
    after: commands('after'),
    kubeletArgs: [
      { value: EXTERNAL_CLOUD, cause: provider },
      ...Object.entries(needs.kubeletArgs ?? {}).map(([name, value]) => ({ value: { name, value }, cause: provider })),
      ...(labels ? [{ value: { name: 'node-labels', value: labels }, cause: group.at('labels') }] : []),
      ...settings
        .entries('kubeletArgs', (nodes) => nodes.kubeletArgs)
        .map(([name, { value, cause }]) => ({ value: { name, value: forCloudInit(value) }, cause })),
    ].sort(byName),
    ssh: keys?.value.length ? { value: { user, keys: sortedSet(keys.value) }, cause: keys.cause } : undefined,
  };
}

const described = new WeakMap<Group, Bootstrap>();

export function bootstrapOf(group: Group): Bootstrap {
  const bootstrap = described.get(group) ?? describeBootstrap(group);
  described.set(group, bootstrap);
  return bootstrap;
}

export function componentArguments(group: Group, component: ComponentName): Setting<Argument>[] {
  const all: Setting<Argument>[] = [];
  const add = (name: string, value: Arguments[string] | undefined, cause: Path) => {
    if (value !== undefined) all.push({ value: { name, value: forCloudInit(value) }, cause });
  };
  const oidc = component === 'apiServer' ? group.cluster.spec.api?.oidc : undefined;
  if (oidc) {
    for (const [field, name] of Object.entries(OIDC_FLAGS)) {
      add(name, oidc[field as keyof typeof OIDC_FLAGS], ['api', 'oidc', field]);
    }
    add('oidc-ca-file', oidc.ca && OIDC_CA_FILE, ['api', 'oidc', 'ca']);
  }
  if (component === 'controllerManager') all.push({ value: EXTERNAL_CLOUD, cause: [group.cluster.dialect.name] });
  for (const [name, value] of sortedEntries(group.spec[component]?.args))
    add(name, value, group.at(component, 'args', name));
  return all.sort(byName);
}
