import { spawnSync } from 'node:child_process';

/** Whatever could lead a client to a real cloud. */
const OUTWARD = /^(?:AWS_|OS_|KUBECONFIG$|(?:https?|all)_proxy$)/i;

const INSIDE = {
  CAPIFOLD_IN_NAMESPACE: '1',
  GOPROXY: 'off',
  // Every AWS SDK would otherwise ask the metadata address for credentials and a region.
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_ACCESS_KEY_ID: 'test',
  AWS_SECRET_ACCESS_KEY: 'test',
  AWS_REGION: 'us-east-1',
  AWS_CONFIG_FILE: '/dev/null',
  AWS_SHARED_CREDENTIALS_FILE: '/dev/null',
};

export const isIsolated = () => process.env.CAPIFOLD_IN_NAMESPACE !== undefined;

/** For whatever would reach out, or change the host's network, if its file were run without the runner. */
export function requireIsolation() {
  if (!isIsolated()) throw new Error('this needs a network of its own: run it through its npm script');
}

/**
 * Runs this process again with a network that has only loopback, because several controllers listen on every interface,
 * and with a process tree that ends with it. Gives its exit code.
 */
export function rerunIsolated() {
  const namespaces = [
    '--net',
    '--pid',
    '--fork',
    '--kill-child',
    '--mount-proc',
    ...(process.getuid() === 0 ? [] : ['--map-root-user']),
  ];
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const kept = Object.entries(process.env).filter(([name]) => !OUTWARD.test(name));
  const { status } = spawnSync('unshare', [...namespaces, 'sh', '-c', 'ip link set lo up && "$@"', 'sh', ...command], {
    stdio: 'inherit',
    env: { ...Object.fromEntries(kept), ...INSIDE },
  });
  return status ?? 1;
}
