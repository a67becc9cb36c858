import type { Report } from '../../intent/rules/rule.ts';
import { CommandLine } from './command-line.ts';

// Flags that a program takes one by one, and exits on together.

/** etcd's own defaults, in milliseconds. */
const ETCD = { heartbeat: 100, election: 1000 };
/** The kubelet's own defaults, in percent. */
const IMAGE_GC = { low: 80, high: 85 };

/** Of two flags that do not fit each other, the first that the intent sets. */
const either = (line: CommandLine, a: string, b: string) => line.at(line.has(a) ? a : b);

/** Not a number where only the machine knows the value, so that no comparison holds. */
const numberIn = (line: CommandLine, name: string, otherwise: number) =>
  line.has(name) ? Number(line.text(name)) : otherwise;

function checkOidc(line: CommandLine, report: Report): void {
  const [first] = line.names.filter((name) => name.startsWith('oidc-') && line.text(name) !== '');
  if (first === undefined) return;
  const missing = ['oidc-issuer-url', 'oidc-client-id'].filter((name) => !line.has(name));
  if (line.has('authentication-config')) {
    // Another rule reports it beside api.oidc.
    if (line.at(first)[0] === 'api') return;
    report(
      line.at('authentication-config'),
      `the API server refuses authentication-config beside ${first}`,
      'move the OIDC settings into that file',
    );
  } else if (missing.length > 0) {
    report(
      line.at(first),
      `the API server refuses ${first} without ${missing.join(' and ')}`,
      'use api.oidc, which writes all of them',
    );
  }
}

function checkApiServer(line: CommandLine, report: Report): void {
  checkOidc(line, report);
  const modes = line.list('authorization-mode') ?? (line.has('authorization-mode') ? undefined : []);
  for (const [mode, file] of [
    ['Webhook', 'authorization-webhook-config-file'],
    ['ABAC', 'authorization-policy-file'],
  ] as const) {
    if (!modes || modes.includes(mode) === line.has(file)) continue;
    report(
      either(line, file, 'authorization-mode'),
      `the API server takes the authorization mode ${mode} and ${file} only together`,
      'set both, or neither',
    );
  }
  if (line.has('authorization-config') && line.has('authorization-mode'))
    report(
      line.at('authorization-mode'),
      'the API server refuses authorization-mode beside authorization-config',
      'remove it',
    );

  const enabled = line.has('enable-admission-plugins') ? line.list('enable-admission-plugins') : ['NodeRestriction'];
  for (const plugin of line.list('disable-admission-plugins')?.filter((each) => enabled?.includes(each)) ?? []) {
    const by = line.has('enable-admission-plugins') ? '' : ' by kubeadm';
    report(
      line.at('disable-admission-plugins'),
      `the admission plugin ${plugin} is disabled here, and enabled${by} too`,
      'take it out of this list',
    );
  }
}

function checkKubelet(line: CommandLine, report: Report): void {
  const [low, high] = [
    numberIn(line, 'image-gc-low-threshold', IMAGE_GC.low),
    numberIn(line, 'image-gc-high-threshold', IMAGE_GC.high),
  ];
  if (low >= high) {
    report(
      either(line, 'image-gc-high-threshold', 'image-gc-low-threshold'),
      `image-gc-low-threshold is ${low}, not below image-gc-high-threshold of ${high}`,
      'set both',
    );
  }
  if (line.text('eviction-soft') && !line.has('eviction-soft-grace-period'))
    report(
      line.at('eviction-soft'),
      'the kubelet refuses eviction-soft without eviction-soft-grace-period',
      'give each signal a grace period',
    );
  const reservesCpu = (name: string) => line.has(name) && /\bcpu/.test(line.text(name) ?? 'cpu');
  if (
    line.text('cpu-manager-policy') === 'static' &&
    !line.has('reserved-cpus') &&
    !['kube-reserved', 'system-reserved'].some(reservesCpu)
  )
    report(
      line.at('cpu-manager-policy'),
      'the static cpu-manager-policy needs reserved CPU',
      'add reserved-cpus, or cpu in kube-reserved',
    );
}

function checkEtcd(line: CommandLine, report: Report): void {
  const [heartbeat, election] = [
    numberIn(line, 'heartbeat-interval', ETCD.heartbeat),
    numberIn(line, 'election-timeout', ETCD.election),
  ];
  if (election < 5 * heartbeat) {
    report(
      either(line, 'election-timeout', 'heartbeat-interval'),
      `etcd's election-timeout of ${election} is below five times its heartbeat-interval of ${heartbeat}`,
      `set election-timeout to ${10 * heartbeat}`,
    );
  }
}

export function checkPairs(line: CommandLine, report: Report): void {
  if (line.program === 'kube-apiserver') checkApiServer(line, report);
  else if (line.program === 'kubelet') checkKubelet(line, report);
  else if (line.program === 'etcd') checkEtcd(line, report);
}
