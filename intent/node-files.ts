import type { Path } from '../lib/paths.ts';
import { containerdMirrors, containerdProxy, kubeVipPod } from '../templates/index.js';
import type { Group } from './group.ts';
import { proxyOf, type NodeSettings } from './node-settings.ts';
import type { FileSpec } from './schema/nodes.ts';

export interface NodeFile {
  path: string;
  file: FileSpec;
  cause: Path;
}

/** The files and commands that one setting stands for. */
export interface Feature {
  files: NodeFile[];
  commands: string[];
}

export const PROXY_FILE = '/etc/systemd/system/containerd.service.d/http-proxy.conf';
export const MIRROR_FOLDER = '/etc/containerd/certs.d';
export const CA_FOLDER = '/usr/local/share/ca-certificates';
export const OIDC_CA_FILE = '/etc/kubernetes/pki/oidc-ca.crt';
export const KUBE_VIP_FILE = '/etc/kubernetes/manifests/kube-vip.yaml';
const KUBE_VIP_HOSTS = '/etc/kube-vip.hosts';

/** Debian's tool reads CA_FOLDER itself; Red Hat's has a folder of its own. */
const TRUST_CAS = `if command -v update-ca-certificates >/dev/null; then update-ca-certificates; else cp ${CA_FOLDER}/*.crt /etc/pki/ca-trust/source/anchors/ && update-ca-trust; fi`;
const RESTART_CONTAINERD = 'systemctl daemon-reload && systemctl restart containerd';

/**
 * During `kubeadm init`, admin.conf has no rights until the API answers on the very address that kube-vip is to claim.
 * super-admin.conf has them, but exists only on the first node, which is the only one with a kubeadm.yaml.
 */
const SUPER_ADMIN_ON_FIRST_NODE = `if [ -f /run/kubeadm/kubeadm.yaml ]; then sed -i '/ path: /s,/admin[.]conf$,/super-admin.conf,' ${KUBE_VIP_FILE}; fi`;

const pem = (text: string) => `${text.trim()}\n`;

export function containerdFeature(group: Group, settings: NodeSettings): Feature {
  const files: NodeFile[] = [];
  const authorities = settings.trustedCAs;
  for (const [name, { value, cause }] of authorities) {
    files.push({ path: `${CA_FOLDER}/${name}.crt`, file: { content: pem(value) }, cause });
  }
  const proxy = proxyOf(group.cluster, group);
  if (proxy)
    files.push({ path: PROXY_FILE, file: { content: containerdProxy(proxy) }, cause: settings.proxy?.cause ?? [] });
  const commands = [...(authorities.length ? [TRUST_CAS] : []), ...(files.length ? [RESTART_CONTAINERD] : [])];

  // containerd reads these at every pull, so they need no restart.
  for (const [registry, { value, cause }] of settings.entries('registryMirrors', (nodes) => nodes.registryMirrors)) {
    if (value.length === 0) continue;
    // A path with /v2 in it, as Harbor's proxy projects have, is the API's root; containerd would add another.
    const mirrors = [...new Set(value)].map((url) => ({ url, isApiRoot: /\/v2(?:\/|$)/.test(new URL(url).pathname) }));
    files.push({
      path: `${MIRROR_FOLDER}/${registry}/hosts.toml`,
      file: { content: containerdMirrors({ mirrors }) },
      cause,
    });
  }
  return { files, commands };
}

export function apiFeature({ cluster, isControlPlane }: Group): Feature {
  const feature: Feature = { files: [], commands: [] };
  if (!isControlPlane) return feature;
  const { vip, oidc } = cluster.spec.api ?? {};
  if (oidc?.ca)
    feature.files.push({ path: OIDC_CA_FILE, file: { content: pem(oidc.ca) }, cause: ['api', 'oidc', 'ca'] });
  if (vip) {
    const cause = ['api', 'vip'];
    const content = kubeVipPod({ ...vip, port: cluster.apiPort, hostsFile: KUBE_VIP_HOSTS });
    feature.files.push(
      { path: KUBE_VIP_FILE, file: { content, mode: '0600' }, cause },
      // kube-vip dials the name "kubernetes", and some kubelets skip the hostAliases of a static pod.
      { path: KUBE_VIP_HOSTS, file: { content: '127.0.0.1 localhost kubernetes\n' }, cause },
    );
    feature.commands.push(SUPER_ADMIN_ON_FIRST_NODE);
  }
  return feature;
}
