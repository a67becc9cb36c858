import { mapFrom } from '../../contract/importing.ts';
import { SECRET_FILE_MODE } from '../../intent/defaults.ts';
import type { Group } from '../../intent/group.ts';
import { routeOf } from '../../intent/labels.ts';
import { ownAddresses } from '../../intent/node-settings.ts';
import { credentialIn } from '../../lib/credentials.ts';
import { Refusal } from '../../lib/diagnostics.ts';
import { merged, type JsonObject } from '../../lib/json.ts';
import { titleOf, type KubeObject, type Labels } from '../../lib/kube.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { MIRROR_FOLDER, PROXY_FILE, type TrustStore } from '../machines/containerd.ts';
import { decodeContent } from './files.ts';
import type { BootstrapFile, SetupSpec } from './types.ts';

/** `plain` says under which key content stands that is not encoded, and what mode a file gets unasked. */
export function fileFields(
  file: BootstrapFile,
  plain: { key: 'content' | 'template'; mode?: string } = { key: 'content' },
): JsonObject | undefined {
  const { contentFrom, content = '', encoding, permissions, owner, append } = file;
  const common = { mode: unless(contentFrom ? SECRET_FILE_MODE : plain.mode, permissions?.slice(-4)), owner, append };
  if (contentFrom) return { secret: contentFrom.secret.name, key: contentFrom.secret.key, encoding, ...common };
  if (encoding) return encoding === 'base64' ? { content: decodeContent(file), ...common } : undefined;
  return { [plain.key]: content, ...common };
}

function featureGuesses({ files = [] }: SetupSpec, group: Group, { folder, suffix }: TrustStore): JsonObject[] {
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

/** Adds to `nodes` a guess at the setting behind each file that looks generated, if it generates that again. */
export function withFeatures(
  nodes: JsonObject,
  source: { config: SetupSpec; group: Group; trustStore: TrustStore },
  isFaithful: (nodes: JsonObject) => boolean,
): JsonObject {
  return featureGuesses(source.config, source.group, source.trustStore).reduce(
    (kept, guess) => (isFaithful(merged(kept, guess)) ? merged(kept, guess) : kept),
    nodes,
  );
}

/** From the value of the kubelet's `node-labels`, and the labels of the Machines. */
export function labelFields(flag: string | undefined, machineLabels: Labels = {}): JsonObject | undefined {
  const pairs = flag?.split(',').map((pair) => pair.split('=') as [string, string]) ?? [];
  const labels = [
    ...pairs.filter(([key]) => routeOf(key) === 'kubelet'),
    ...Object.entries(machineLabels).filter(([key]) => routeOf(key) === 'machine'),
  ];
  return mapFrom(labels, (label) => label);
}

/** An intent is committed, so it must not inherit what should never have been in a manifest. */
export function refuseCredentialsIn(
  object: KubeObject,
  { files = [], users = [] }: SetupSpec,
  commands: string[],
): void {
  const texts = [
    ...files.map((file) => ({ place: `the file ${file.path}`, found: credentialIn(decodeContent(file)) })),
    ...commands.map((text) => ({ place: 'a command', found: credentialIn(text) })),
    ...users.map((user) => ({
      place: `the user ${user.name}`,
      found: 'passwd' in user ? 'a password hash' : undefined,
    })),
  ];
  const { place, found } = texts.find((text) => text.found) ?? {};
  if (!found) return;
  throw new Refusal(
    `${titleOf(object)}: ${place} holds ${found}. Move it to a Secret first, which replaces these machines once:\n` +
      `  kubectl create secret generic NAME -n ${object.metadata.namespace ?? 'default'} --from-file=content=FILE\n` +
      '  then give the file contentFrom: {secret: {name: NAME, key: content}}, or the user passwdFrom, and import again',
  );
}
