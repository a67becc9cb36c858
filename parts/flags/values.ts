import { own } from '../../lib/collections.ts';
import { isBoolean } from './command-line.ts';
import type { Program, ValueKind } from './known.ts';

type Expectation = [fits: (value: string) => boolean, expected: string];

const matches = (pattern: RegExp, expected: string): Expectation => [(value) => pattern.test(value), expected];
const among = (...words: string[]): Expectation => [
  (value) => words.includes(value),
  `one of ${words.filter(Boolean).join(', ')}`,
];
const listOf = ([fits, expected]: Expectation): Expectation => [
  (value) => value.split(',').every((entry) => entry.trim() === '' || fits(entry.trim())),
  `${expected}, with commas between them`,
];
const between = (least: number, most: number): Expectation => [
  (value) => Number(value) >= least && Number(value) <= most,
  `from ${least} to ${most}`,
];

const KINDS: Partial<Record<string, Expectation>> = {
  boolean: [isBoolean, 'true or false'],
  integer: matches(/^[-+]?(?:0[box][\da-f_]+|\d[\d_]*)$/i, 'a whole number, without a unit'),
  number: [(value) => /^\S+$/.test(value) && !Number.isNaN(Number(value)), 'a number'],
  duration: matches(
    /^[-+]?(?:0|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[nu\u00b5\u03bcm]?s|m|h))+)$/,
    'a duration such as 90s or 24h',
  ),
} satisfies Partial<Record<ValueKind, Expectation>>;

const QUANTITY = String.raw`\+?(?:\d+(?:\.\d*)?|\.\d+)(?:[KMGTPE]i|[numkMGTPE]|[eE][-+]?\d+)?`;
const SIGNAL = String.raw`(?:(?:memory|allocatableMemory|pid)\.available|(?:node|image|container)fs\.(?:available|inodesFree))`;

const RESERVED = listOf(
  matches(
    new RegExp(`^(?:cpu|memory|ephemeral-storage|pid) *= *${QUANTITY}$`),
    'amounts such as cpu=100m or memory=1Gi',
  ),
);
const THRESHOLDS = listOf(
  matches(new RegExp(`^${SIGNAL} *< *(?:[\\d.]+%|${QUANTITY})$`), 'thresholds such as memory.available<500Mi'),
);
const URLS = listOf(matches(/^(?:https?:\/\/[^/]+:\d+|unixs?:.+)$/, 'URLs such as http://0.0.0.0:2381'));
const TLS_VERSION = among('', 'VersionTLS10', 'VersionTLS11', 'VersionTLS12', 'VersionTLS13');
const EVERYWHERE = { 'tls-min-version': TLS_VERSION, 'logging-format': among('text', 'json') };

/** What a program wants beyond the kind of a value. */
const FORMS: Record<Program, Record<string, Expectation>> = {
  'kube-apiserver': {
    ...EVERYWHERE,
    'authorization-mode': listOf(among('AlwaysAllow', 'AlwaysDeny', 'ABAC', 'Webhook', 'RBAC', 'Node')),
    'goaway-chance': between(0, 0.02),
    'oidc-issuer-url': matches(/^(?:https:\/\/[^?#]+)?$/, 'a URL that starts with https://'),
    'service-node-port-range': matches(/^\d+(?:[-+]\d+)?$/, 'a range such as 30000-32767'),
  },
  'kube-controller-manager': EVERYWHERE,
  'kube-scheduler': EVERYWHERE,
  kubelet: {
    ...EVERYWHERE,
    'authorization-mode': among('AlwaysAllow', 'Webhook'),
    'cgroup-driver': among('cgroupfs', 'systemd'),
    'container-log-max-files': [(value) => Number(value) >= 2, 'at least 2'],
    'container-log-max-size': matches(new RegExp(`^-?${QUANTITY}$`), 'an amount such as 50Mi'),
    'cpu-manager-policy': among('none', 'static'),
    'eviction-hard': THRESHOLDS,
    'eviction-soft': THRESHOLDS,
    'image-gc-high-threshold': between(0, 100),
    'image-gc-low-threshold': between(0, 100),
    'kube-reserved': RESERVED,
    'memory-manager-policy': among('None', 'Static'),
    'system-reserved': RESERVED,
    'topology-manager-policy': among('none', 'best-effort', 'restricted', 'single-numa-node'),
    'topology-manager-scope': among('container', 'pod'),
  },
  etcd: {
    'auto-compaction-mode': among('periodic', 'revision'),
    'auto-compaction-retention': matches(/^(?:\d+|(?:[\d.]+(?:[num]?s|m|h))+)?$/, 'a number, or a duration such as 8h'),
    'election-timeout': between(1, 50_000),
    'listen-client-urls': URLS,
    'listen-metrics-urls': URLS,
    'listen-peer-urls': URLS,
    'log-level': matches(
      /^(?:debug|info|warn(?:ing)?|error|d?panic|fatal)?$/i,
      'one of debug, info, warn, error, panic, fatal',
    ),
    'tls-max-version': among('', 'TLS1.2', 'TLS1.3'),
    'tls-min-version': among('', 'TLS1.2', 'TLS1.3'),
  },
};

/** What a program wants in place of a value that it would exit on. `kind` is from the tables. */
export function expectedOf(program: Program, name: string, kind: string, value: string): string | undefined {
  const unmet = [KINDS[kind], own(FORMS[program], name)].find((each) => each && !each[0](value));
  return unmet?.[1];
}
