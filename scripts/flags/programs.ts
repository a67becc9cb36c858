import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:https';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import type { ValueKind } from '../../parts/flags/known.ts';

// Questions to the programs of one release, which lie in one folder.

/** Ends the parsing of any command line, so that no question starts a server. */
const STOP = '--no-such-flag';

const KINDS: Record<string, ValueKind> = { '': 'boolean', duration: 'duration', float: 'number', float32: 'number' };

export function ask(folder: string, program: string, ...args: string[]): string {
  const { stdout, stderr, error } = spawnSync(join(folder, program), args, { encoding: 'utf8', timeout: 60_000 });
  if (error) throw error;
  return stdout + stderr;
}

export function listedFlags(folder: string, program: string): Map<string, ValueKind> {
  const help = ask(folder, program, '--help');
  // etcd's help is written by hand, and says nothing reliable of types.
  if (program === 'etcd') return new Map(help.match(/(?<=^ {2}--)[\w-]+/gm)?.map((name) => [name, 'text']));
  const flags = [...help.matchAll(/^(?: {2}-\w, | {6})--([\w-]+)(?: (\S+))?/gm)];
  return new Map(
    flags.map(([, name = '', type = '']) => [name, /^u?int\d*$/.test(type) ? 'integer' : (KINDS[type] ?? 'text')]),
  );
}

/** Help leaves out deprecated flags, which a program still takes. */
export function takesFlag(folder: string, program: string, name: string): boolean {
  return !new RegExp(`(?:unknown flag: -|not defined: )-${name}"?$`, 'm').test(
    ask(folder, program, `--${name}=x`, STOP),
  );
}

/** Go's own flag package, which etcd uses, says "parse error" for its plain types alone. */
export function kindInEtcd(folder: string, name: string): ValueKind {
  const refuses = (value: string) => /parse error/.test(ask(folder, 'etcd', `--${name}=${value}`, STOP));
  if (!refuses('x')) return 'text';
  return !refuses('true') ? 'boolean' : !refuses('1s') ? 'duration' : !refuses('1.5') ? 'number' : 'integer';
}

export function listedGates(folder: string, program: string): string[] {
  return ask(folder, program, '--help').match(/\w+(?==true\|false)/g) ?? [];
}

/** The value that a gate is locked to, or `free`. Undefined where the release lacks the gate. */
export function lockOf(folder: string, gate: string): string | undefined {
  const answer = (value: string) => ask(folder, 'kube-scheduler', `--feature-gates=${gate}=${value}`, '--version');
  const first = answer('false');
  if (first.includes('unrecognized feature gate')) return undefined;
  return (/locked to (true|false)/.exec(first) ?? /locked to (true|false)/.exec(answer('true')))?.[1] ?? 'free';
}

export function admissionPlugins(folder: string): string[] {
  return /list of admission plugins: ([\w, ]+)/.exec(ask(folder, 'kube-apiserver', '--help'))?.[1]?.split(', ') ?? [];
}

export function cipherSuites(folder: string): string[] {
  return ask(folder, 'kube-apiserver', '--help').match(/\bTLS_\w+/g) ?? [];
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Help leaves out stable and deprecated gates. From 1.26 the metrics have all, and a scheduler serves them alone. */
export async function gatesInMetrics(folder: string): Promise<string[]> {
  const [port, nobody] = [await freePort(), await freePort()];
  const scheduler = spawn(
    join(folder, 'kube-scheduler'),
    [
      `--master=http://127.0.0.1:${nobody}`,
      '--bind-address=127.0.0.1',
      `--secure-port=${port}`,
      '--authorization-always-allow-paths=/metrics',
    ],
    { stdio: 'ignore' },
  );
  try {
    while (scheduler.exitCode === null) {
      const metrics = await new Promise<string>((done) => {
        const options = { host: '127.0.0.1', port, path: '/metrics', rejectUnauthorized: false };
        get(options, (response) => done(text(response))).on('error', () => done(''));
      });
      if (metrics) return metrics.match(/(?<=^kubernetes_feature_enabled\{name=")\w+/gm) ?? [];
      await pause(200);
    }
    throw new Error(`the scheduler in ${folder} did not start`);
  } finally {
    scheduler.kill('SIGKILL');
  }
}
