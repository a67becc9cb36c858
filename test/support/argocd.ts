import { connect } from 'node:http2';
import { join } from 'node:path';
import { folderWith, read, ROOT } from './project.ts';
import { eventually, freePorts, start } from './servers.ts';

/** Argo CD's own repo server with our plugin behind its own cmp-server, on loopback. */
export async function startRepoServer() {
  const [grpc, metrics, redis] = await freePorts(3);
  const config = folderWith({ 'plugin.yaml': read(ROOT, 'kustomize/argocd-plugin/plugin.yaml') });
  const shared = { ARGOCD_PLUGINSOCKFILEPATH: folderWith(), ARGOCD_GPG_ENABLED: 'false', HOME: folderWith() };
  const servers = [
    start('redis-server', ['--bind', '127.0.0.1', '--port', redis, '--save', '', '--dir', folderWith()]),
    start('argocd', ['--config-dir-path', config], {
      ...shared,
      ARGOCD_BINARY_NAME: 'argocd-cmp-server',
      ARGOCD_CMP_WORKDIR: folderWith(),
    }),
    start(
      'argocd',
      [
        '--address',
        '127.0.0.1',
        '--port',
        grpc,
        '--metrics-address',
        '127.0.0.1',
        '--metrics-port',
        metrics,
        '--redis',
        `127.0.0.1:${redis}`,
        '--disable-tls',
      ],
      {
        ...shared,
        ARGOCD_BINARY_NAME: 'argocd-repo-server',
        ARGOCD_ASK_PASS_SOCK: join(folderWith(), 'ask.sock'),
        TMPDIR: folderWith(),
      },
    ),
  ];
  const logs = () => servers.map((server) => server.log()).join('\n');
  await eventually(
    'the repo server',
    () => [/ready to accept/i, /serving on/, /listening on/].every((sign, index) => sign.test(servers[index].log())),
    logs,
  );
  return { grpc, redis, stop: () => servers.forEach((server) => server.stop()) };
}

// Just enough protobuf for one call, all of whose fields are length-delimited. The numbers are those of repository.proto.
const varint = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...varint(number >>> 7)]);

function field(number, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([...varint(number * 8 + 2), ...varint(body.length)]), body]);
}

function textFields(buffer) {
  const found = {};
  let at = 0;
  const next = () => (buffer[at] < 128 ? buffer[at++] : (buffer[at++] & 127) + 128 * next());
  while (at < buffer.length) {
    const [tag, size] = [next(), next()];
    if (tag % 8 === 2) (found[tag >> 3] ??= []).push(buffer.toString('utf8', at, (at += size)));
  }
  return found;
}

/** The call that the application controller makes. Without a plugin's name it rests on discovery. */
export function generateManifests({ grpc }, repository, path, parameters = {}) {
  const url = `file://${repository}`;
  const plugin = Object.entries(parameters).map(([name, value]) =>
    field(3, field(1, name), Array.isArray(value) ? field(4, ...value.map((item) => field(1, item))) : field(5, value)),
  );
  const source = field(
    10,
    field(1, url),
    field(2, path),
    field(4, 'main'),
    ...(plugin.length ? [field(11, field(1, 'capifold'), ...plugin)] : []),
  );
  const request = Buffer.concat([
    field(1, field(1, url)),
    field(2, 'main'),
    field(5, 'test'),
    field(8, 'default'),
    source,
    field(24, '*'),
    field(25, 'default'),
  ]);
  const frame = Buffer.alloc(5);
  frame.writeUInt32BE(request.length, 1);
  return new Promise((done, fail) => {
    const session = connect(`http://127.0.0.1:${grpc}`).on('error', fail);
    const call = session.request({
      ':method': 'POST',
      ':path': '/repository.RepoServerService/GenerateManifest',
      'content-type': 'application/grpc',
      te: 'trailers',
      'grpc-timeout': '60S',
    });
    const [headers, chunks] = [{}, []];
    for (const event of ['response', 'trailers']) call.on(event, (more) => Object.assign(headers, more));
    call
      .on('data', (chunk) => chunks.push(chunk))
      .on('error', fail)
      .on('close', () => {
        session.close();
        const reply = textFields(Buffer.concat(chunks).subarray(5));
        done(
          headers['grpc-status'] === '0'
            ? { sourceType: reply[6]?.[0], objects: (reply[1] ?? []).map((json) => JSON.parse(json)) }
            : { error: decodeURIComponent(headers['grpc-message']) },
        );
      });
    call.end(Buffer.concat([frame, request]));
  });
}
