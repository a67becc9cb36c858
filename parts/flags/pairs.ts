import type { Group } from '../../intent/group.ts';
import type { Report } from '../../intent/rules/rule.ts';
import { DURATION, seconds } from '../../lib/units.ts';
import { chooseFrom } from '../../lib/wording.ts';
import type { CommandLine } from './command-line.ts';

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

function checkNeeds(
  line: CommandLine,
  flag: string,
  what: string | false | undefined,
  needed: string,
  report: Report,
): void {
  if (what && !line.has(needed))
    report(line.at(flag), `${line.program} refuses ${what} without ${needed}`, `add ${needed}`);
}

/** The API server looks at these only where it writes a log. */
const AUDIT_CHOICES = {
  'audit-log-format': ['legacy', 'json'],
  'audit-log-mode': ['batch', 'blocking', 'blocking-strict'],
};

function checkAudit(line: CommandLine, report: Report): void {
  for (const [name, choices] of line.has('audit-log-path') ? Object.entries(AUDIT_CHOICES) : []) {
    const value = line.text(name);
    if (value !== undefined && !choices.includes(value))
      report(line.at(name), `${name} must be one of ${choices.join(', ')}`, chooseFrom(value, choices));
  }
}

/** The defaults of the controller manager and the scheduler. */
const LEASE = { 'leader-elect-lease-duration': '15s', 'leader-elect-renew-deadline': '10s' };

function checkLease(line: CommandLine, report: Report): void {
  const [lease = '', renewal = ''] = Object.entries(LEASE).map(([name, usual]) =>
    line.has(name) ? line.text(name) : usual,
  );
  if (
    line.isOff('leader-elect') ||
    !DURATION.test(lease) ||
    !DURATION.test(renewal) ||
    seconds(lease) > seconds(renewal)
  )
    return;
  report(
    either(line, 'leader-elect-lease-duration', 'leader-elect-renew-deadline'),
    `leader-elect-lease-duration is ${lease}, not above leader-elect-renew-deadline of ${renewal}`,
    'set both',
  );
}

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

export const NEED_CONFIGURATION = ['EventRateLimit', 'ImagePolicyWebhook'];

function checkApiServer(line: CommandLine, report: Report): void {
  checkOidc(line, report);
  checkAudit(line, report);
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
  const configured = enabled?.find((plugin) => NEED_CONFIGURATION.includes(plugin));
  if (configured && !line.has('admission-control-config-file'))
    report(
      line.at('enable-admission-plugins'),
      `${line.program} refuses ${configured} without admission-control-config-file`,
      `add api.admission.${configured}`,
    );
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
  for (const share of line.list('enforce-node-allocatable')?.filter((each) => each.endsWith('-reserved')) ?? [])
    checkNeeds(line, 'enforce-node-allocatable', `to enforce ${share}`, `${share}-cgroup`, report);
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

export function checkPairs(line: CommandLine, report: Report, { cluster }: Group): void {
  // The other half of a kubelet's pair may stand in a file of the user's.
  const hasOwnFile = line.has('config') || line.has('config-dir') || cluster.isPatchedAt(/^patches$|\/patches/);
  if (line.program === 'kube-apiserver') checkApiServer(line, report);
  else if (line.program === 'kubelet' && !hasOwnFile) checkKubelet(line, report);
  else if (line.program === 'etcd') checkEtcd(line, report);
  else checkLease(line, report);
}
