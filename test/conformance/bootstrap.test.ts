import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { renderPaths } from '../../index.ts';
import { groupBy } from '../../lib/collections.ts';
import { markedCluster } from '../../lib/kube.ts';
import { intentOf, objectsOf, pick } from '../support/intents.ts';
import { folderWith, needing, objectsIn, output, ROOT } from '../support/project.ts';
import { bootstrapData, onMachines, PYTHON } from '../upstream/user-data.ts';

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
  const objects = objectsOf(intentOf('aws-edge', { nodes, waive: { 'flag-unknown': 'They only carry texts.' } }));
  for (const { files, commands } of onMachines(bootstrapData(objects).map(({ userData }) => userData))) {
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
  const configs = [...new Set(bootstrapData(...clusters).flatMap(({ kubeadm }) => kubeadm))];
  const machines = onMachines(
    configs
      // On Flatcar, the first commands fill these in.
      .map((content) => content.replace(/\$\{COREOS_\w+\}/g, 'node-1'))
      .map((content) => `\n${JSON.stringify({ write_files: [{ path: 'kubeadm.yaml', content }], runcmd: [] })}`),
  );
  assert.ok(configs.length > 10);
  for (const { files } of machines) {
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
