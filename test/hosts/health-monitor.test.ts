import { execFile } from 'node:child_process';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { intentOf, objectsOf, pick } from '../support/intents.ts';
import { folderWith, needing } from '../support/project.ts';

const check = needing(test, 'openstack', 'timeout');
const NAME = 'k8s-clusterapi-cluster-fleet-lab-kubeapi-6443';
const ID = '7d3c1a52-5b1e-4f0a-9c44-2e8f6b0d9a17';

/** Keystone and Octavia, as far as the client needs them. `absent` look-ups find nothing, and `conflicts` writes get a 409. */
function mock(state) {
  const monitor = () => ({
    id: ID,
    name: NAME,
    pools: [],
    tags: [],
    admin_state_up: state.up,
    provisioning_status: state.pending-- > 0 ? 'PENDING_UPDATE' : 'ACTIVE',
  });
  return createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const url = new URL(request.url, `http://${request.headers.host}`);
    const reply = (status, json) =>
      response
        .writeHead(status, { 'content-type': 'application/json', 'x-subject-token': 'token' })
        .end(JSON.stringify(json));
    if (url.pathname.endsWith('/auth/tokens')) {
      const catalog = [
        {
          type: 'load-balancer',
          name: 'octavia',
          endpoints: [{ interface: 'public', region: 'one', url: `${url.origin}/octavia` }],
        },
      ];
      return reply(201, {
        token: {
          expires_at: '2099-01-01T00:00:00Z',
          user: { id: 'u', name: 'u' },
          project: { id: 'p', name: 'p' },
          methods: ['password'],
          catalog,
        },
      });
    }
    if (request.method === 'PUT') {
      if (state.conflicts-- > 0) return reply(409, { faultstring: 'immutable' });
      Object.assign(state, { up: JSON.parse(body).healthmonitor.admin_state_up, writes: state.writes + 1, pending: 1 });
      return reply(200, { healthmonitor: { id: ID } });
    }
    if (url.pathname.endsWith(`/healthmonitors/${ID}`)) return reply(200, { healthmonitor: monitor() });
    if (!url.pathname.endsWith('/healthmonitors')) return reply(404, { faultstring: 'not found' });
    return reply(200, {
      healthmonitors: state.absent-- > 0 || url.searchParams.get('name') !== NAME ? [] : [{ id: ID, name: NAME }],
    });
  });
}

/** Runs the CronJob's own command and environment, with its Secret in a folder. */
async function runJob(enabled, start) {
  const state = { absent: 0, conflicts: 0, pending: 0, writes: 0, ...start };
  const server = mock(state);
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  const auth = {
    auth_url: `http://127.0.0.1:${server.address().port}/v3`,
    username: 'u',
    password: 'p',
    project_id: 'p',
    user_domain_id: 'default',
  };
  const secret = folderWith({
    'clouds.yaml': JSON.stringify({ clouds: { openstack: { auth_type: 'v3password', auth } } }),
  });
  const [{ command, env, volumeMounts }] = pick(
    objectsOf(intentOf('openstack-monitor-off', { api: { healthMonitor: { enabled } } })),
    'CronJob',
  ).spec.jobTemplate.spec.template.spec.containers;
  const variables = Object.fromEntries(
    env.map(({ name, value }) => [name, value.replace(volumeMounts[0].mountPath, secret)]),
  );
  try {
    await promisify(execFile)(command[0], command.slice(1), {
      env: { ...variables, PATH: process.env.PATH, PAUSE: '0' },
      timeout: 120_000,
    });
  } finally {
    server.close();
  }
  return state;
}

check('it waits for an absent monitor, then switches it off once', async () => {
  const { up, writes, absent } = await runJob(false, { up: true, absent: 2 });
  assert.equal([up, writes, absent < 0], [false, 1, true]);
});

check('it tries again after a 409', async () => {
  const { up, writes, conflicts } = await runJob(false, { up: true, conflicts: 1 });
  assert.equal([up, writes, conflicts], [false, 1, -1]);
});

check('it writes nothing when the work is done', async () => assert.is((await runJob(false, { up: false })).writes, 0));

check('it switches the monitor on again', async () => assert.is((await runJob(true, { up: false })).up, true));

test.run();
