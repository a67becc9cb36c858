import type { Group } from '../../intent/group.ts';
import { NodeSettings, proxyOf, type Setting } from '../../intent/node-settings.ts';
import type { Contribution, NodeFile } from '../../intent/node-setup.ts';
import { containerdMirrors, containerdProxy } from '../../templates/index.js';

export const PROXY_FILE = '/etc/systemd/system/containerd.service.d/http-proxy.conf';
export const MIRROR_FOLDER = '/etc/containerd/certs.d';
const RESTART_CONTAINERD = 'systemctl daemon-reload && systemctl restart containerd';

/** Where an operating system takes further authorities, and the command that has it read them. */
export interface TrustStore {
  folder: string;
  suffix: string;
  update: string;
}

export const pem = (text: string): string => `${text.trim()}\n`;

/** The files and commands that trusted authorities, a proxy and mirrors stand for. */
export function containerdSetup(group: Group, { folder, suffix, update }: TrustStore): Contribution {
  const settings = new NodeSettings(group.cluster, group);
  const files: Setting<NodeFile>[] = [];
  const authorities = settings.trustedCAs;
  for (const [name, { value, cause }] of authorities) {
    files.push({ value: { path: `${folder}/${name}${suffix}`, content: pem(value) }, cause });
  }
  const proxy = proxyOf(group.cluster, group);
  if (proxy)
    files.push({ value: { path: PROXY_FILE, content: containerdProxy(proxy) }, cause: settings.proxy?.cause ?? [] });
  const commands = [...(authorities.length ? [update] : []), ...(files.length ? [RESTART_CONTAINERD] : [])];

  // containerd reads these at every pull, so they need no restart.
  for (const [registry, { value, cause }] of settings.entries('registryMirrors', (nodes) => nodes.registryMirrors)) {
    if (value.length === 0) continue;
    // A path with /v2 in it, as Harbor's proxy projects have, is the API's root; containerd would add another.
    const mirrors = [...new Set(value)].map((url) => ({ url, isApiRoot: /\/v2(?:\/|$)/.test(new URL(url).pathname) }));
    files.push({
      value: { path: `${MIRROR_FOLDER}/${registry}/hosts.toml`, content: containerdMirrors({ mirrors }) },
      cause,
    });
  }
  return { files, commands };
}
