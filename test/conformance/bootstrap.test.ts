import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { renderPaths } from '../../index.ts';
import { groupBy } from '../../lib/collections.ts';
import { markedCluster } from '../../lib/kube.ts';
import { bootstrapConfigs } from '../../parts/kubeadm-bootstrap/objects.ts';
import { intentOf, objectsOf, pick } from '../support/intents.ts';
import { folderWith, needing, objectsIn, output, ROOT } from '../support/project.ts';
import { binary } from '../upstream/modules.ts';

const PYTHON = '/usr/bin/python3';
const check = needing(test, 'go', PYTHON, 'kubeadm', 'helm');

const TEXTS = [
  '{{ x }}',
  '{% endraw %}',
  '{%raw%}',
  '${#a[@]}',
  '${HOME}',
  '{#',
  '{{{',
  'a{{',
  `"double" 'single' \\n`,
  'héllo ✓ 😀\u00a0',
  '{{"{{"}}',
  `${'a long line with spaces '.repeat(8)}{{ y }} ${'and more '.repeat(12)}end`,
  ...fc.sample(fc.string({ unit: fc.constantFrom(...'{}%#-"\'\\ a:'), minLength: 1 }), { seed: 6, numRuns: 40 }),
];
const WITH_LINES = [
  ...TEXTS,
  'one\ntwo\n',
  'no end\nof line',
  '  indented\nfirst\n',
  'blank\n\n\n',
  'crlf\r\n',
  '\ttab\n',
  'a\n\tb \n{% x %}\n',
];

/** As cloud-init does it: all of the user data through Jinja, then YAML, then each file's encoding. */
const CLOUD_INIT = `
import base64, json, sys, jinja2, yaml
def boot(text):
    facts = dict(local_hostname='node-1', instance_id='i-1', ds={'meta_data': {'local_hostname': 'node-1'}})
    data = yaml.safe_load(jinja2.Template(text.split('\\n', 1)[1], undefined=jinja2.StrictUndefined, trim_blocks=True).render(**facts))
    content = lambda file: base64.b64decode(file['content']).decode() if file.get('encoding') == 'base64' else file['content']
    return {'files': {file['path']: content(file) for file in data['write_files']}, 'commands': data['runcmd']}
json.dump([boot(text) for text in json.load(sys.stdin)], sys.stdout)
`;

const boot = (texts) => JSON.parse(output(PYTHON, ['-c', CLOUD_INIT], { input: JSON.stringify(texts) }));

function bootstrapData(objects) {
  const { pods, services } = pick(objects, 'Cluster').spec.clusterNetwork;
  const { version } = pick(objects, 'KubeadmControlPlane').spec;
  const requests = bootstrapConfigs(objects).map((config) => ({
    version,
    pods: pods.cidrBlocks[0],
    services: services.cidrBlocks[0],
    config,
  }));
  return JSON.parse(output(binary('core', 'userdata'), [], { input: JSON.stringify(requests) }));
}

check("files, commands and flags arrive byte for byte through Cluster API's user data, Jinja2 and YAML", () => {
  const nodes = {
    files: {
      ...Object.fromEntries(WITH_LINES.map((content, index) => [`/f${index}`, { content }])),
      '/empty': { content: '' },
      '/name': { template: '{{ local_hostname }}\n' },
    },
    commands: { before: WITH_LINES },
    kubeletArgs: Object.fromEntries(TEXTS.map((text, index) => [`a${index}`, text])),
  };
  for (const { files, commands } of boot(
    bootstrapData(objectsOf(intentOf('aws-edge', { nodes }))).map(({ userData }) => userData),
  )) {
    assert.equal(
      WITH_LINES.map((_, index) => files[`/f${index}`]),
      WITH_LINES,
    );
    assert.equal([files['/empty'], files['/name'], commands.slice(0, -1)], ['', 'node-1\n', WITH_LINES]);
    const flags = parse(files['/run/kubeadm/kubeadm-join-config.yaml']).nodeRegistration.kubeletExtraArgs;
    assert.equal(
      TEXTS.map((_, index) => flags.find(({ name }) => name === `a${index}`).value),
      TEXTS,
    );
  }
});

check("add-on values arrive through Go's template engine", () => {
  const values = { texts: WITH_LINES, '{{ key }}': true };
  const { valuesTemplate } = pick(
    objectsOf(intentOf('rosa', { addons: { a: { repo: 'https://a', chart: 'a', version: '1.0.0', values } } })),
    'HelmChartProxy',
  ).spec;
  const chart = folderWith({
    'Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0\n',
    'templates/a.yaml': `apiVersion: v1\nkind: Values\nmetadata: {name: a}\n${valuesTemplate}`,
  });
  const [received] = objectsIn(output('helm', ['template', chart]));
  assert.equal([received.texts, received['{{ key }}']], [WITH_LINES, true]);
});

check('the kubeadm configuration of each example passes kubeadm config validate', () => {
  const clusters = [...groupBy(renderPaths([join(ROOT, 'examples')]).objects, markedCluster).values()].filter(
    (objects) => objects.some(({ kind }) => kind === 'KubeadmControlPlane'),
  );
  const configs = [...new Set(clusters.flatMap(bootstrapData).flatMap(({ kubeadm }) => kubeadm))];
  const onMachines = boot(
    configs.map((content) => `\n${JSON.stringify({ write_files: [{ path: 'kubeadm.yaml', content }], runcmd: [] })}`),
  );
  assert.ok(configs.length > 10);
  for (const { files } of onMachines) {
    // kubeadm takes the advertised address from the default route, which this network lacks.
    const text = files['kubeadm.yaml'].replace(
      /localAPIEndpoint:( \{\})?\n/,
      (_, empty) =>
        `localAPIEndpoint:\n${files['kubeadm.yaml'].includes('JoinConfiguration') && !empty ? '    ' : '  '}advertiseAddress: 192.0.2.1\n`,
    );
    assert.match(
      output('kubeadm', ['config', 'validate', '--config', join(folderWith({ 'kubeadm.yaml': text }), 'kubeadm.yaml')]),
      'ok',
    );
  }
});

test.run();
