import { cpSync, existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toYaml } from '../../index.ts';
import { intentOf } from '../support/intents.ts';
import { commitAll, example, folderWith, objectsIn, output, read, ROOT, write } from '../support/project.ts';

const GOLDEN = read(ROOT, 'test/golden/openstack-zones.yaml');
const npm = (args, cwd) =>
  output('npm', [...args, '--prefer-offline'], {
    cwd,
    env: { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS ?? '' },
  });

/** The project as a fresh clone has it. */
const clone = folderWith();
cpSync(ROOT, clone, { recursive: true, filter: (path) => !['node_modules', 'dist', '.git'].includes(basename(path)) });

test('installed globally from Git, it renders the example', () => {
  const prefix = folderWith();
  npm(['install', '-g', '--install-links', '--prefix', prefix, `git+file://${commitAll(clone)}`], prefix);
  assert.is(output(join(prefix, 'bin/capifold'), ['render', example('openstack-zones')], { cwd: prefix }), GOLDEN);
});

test("the Dockerfile's steps give an executable that needs no other file, as the function and as the plugin", () => {
  const dockerfile = read(ROOT, 'Dockerfile');
  for (const [, command] of dockerfile.matchAll(/^RUN npm (.*)/gm)) npm(command.split(' '), clone);
  const image = folderWith();
  for (const [, from, to] of dockerfile.matchAll(/^COPY --from=build \/source\/([^\s*]+) (\S+)/gm))
    cpSync(join(clone, from), join(image, to));
  const [entryPoint] = JSON.parse(/^ENTRYPOINT (.*)/m.exec(dockerfile)[1]);
  const executable = join(image, 'usr/local/bin', entryPoint);
  const input = toYaml([
    { apiVersion: 'config.kubernetes.io/v1', kind: 'ResourceList', items: [intentOf('openstack-zones')] },
  ]);
  assert.is(objectsIn(output(executable, [], { input, cwd: image })).length, objectsIn(GOLDEN).length + 1);
  assert.is(output(executable, ['argocd-plugin', 'generate'], { cwd: example('openstack-zones') }), GOLDEN);
  assert.match(dockerfile, /^USER 999$/m);
});

test('installed from npm pack, it renders the example as a command and as a typed library', () => {
  const project = folderWith({ 'package.json': '{"type": "module"}' });
  npm(['pack', '--ignore-scripts', '--pack-destination', project], clone);
  npm(['install', `./capifold-${JSON.parse(read(ROOT, 'package.json')).version}.tgz`], project);
  assert.is(
    output(join(project, 'node_modules/.bin/capifold'), ['render', example('openstack-zones')], { cwd: project }),
    GOLDEN,
  );
  for (const shipped of ['kustomize/zone-ports/v1/policy.yaml', 'dist/schema.json'])
    assert.ok(existsSync(join(project, 'node_modules/capifold', shipped)), shipped);

  const use = `import { renderPaths, toYaml } from 'capifold';\nconst { objects } = renderPaths([${JSON.stringify(example('openstack-zones'))}]);\n`;
  write(project, {
    'use.js': `${use}process.stdout.write(toYaml(objects));\n`,
    'use.ts': `${use}export const text: string = toYaml(objects);\n// @ts-expect-error A kind is text.\nexport const kind: number = objects[0].kind;\n`,
  });
  assert.is(output(process.execPath, ['use.js'], { cwd: project }), GOLDEN);
  assert.is(
    output(join(ROOT, 'node_modules/.bin/tsc'), ['--noEmit', '--strict', '--module', 'nodenext', 'use.ts'], {
      cwd: project,
    }),
    '',
  );
});

test.run();
