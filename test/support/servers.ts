import { spawn } from 'node:child_process';
import { openSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ENV, folderWith, read } from './project.ts';

const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** Starts a server. `log()` gives all that it has printed. */
export function start(program, args, env = {}) {
  const file = join(folderWith(), `${basename(program)}.log`);
  const descriptor = openSync(file, 'w');
  const child = spawn(program, args, { env: { ...ENV, ...env }, stdio: ['ignore', descriptor, descriptor] });
  child.unref();
  running.add(child);
  return {
    log: () => read(file),
    hasEnded: () => child.exitCode !== null || child.signalCode !== null,
    stop: () => running.delete(child) && child.kill('SIGKILL'),
  };
}

export async function freePorts(count) {
  const servers = await Promise.all(
    Array.from(
      { length: count },
      () =>
        new Promise((done) => {
          const server = createServer().listen(0, '127.0.0.1', () => done(server));
        }),
    ),
  );
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => new Promise((done) => server.close(done))));
  return ports;
}

/** The first truthy answer. The limit only ends a test that would otherwise hang. */
export async function eventually(what, ask, detail = () => '', { seconds = 120, everyMs = 100 } = {}) {
  let failure = '';
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(everyMs)) {
    try {
      const answer = await ask();
      if (answer) return answer;
    } catch (error) {
      failure = error.message;
    }
  }
  throw new Error(`gave up waiting for ${what} ${failure}\n${(await detail()).slice(-3000)}`);
}

/** For what takes minutes under emulation, or is costly to ask. */
export const patiently = (what, ask, detail) => eventually(what, ask, detail, { seconds: 900, everyMs: 1000 });

export async function inParallel(items, work, lanes = 8) {
  const waiting = [...items];
  await Promise.all(
    Array.from({ length: lanes }, async () => {
      while (waiting.length > 0) await work(waiting.shift());
    }),
  );
}
