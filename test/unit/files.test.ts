import { closeSync, existsSync, openSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { render, renderPaths, toYaml } from '../../index.ts';
import { loadDocuments } from '../../lib/yaml/manifests.ts';
import { recalling } from '../../lib/yaml/recall.ts';
import { randomness } from '../support/generator.ts';
import { findingsOf, intentOf, objectsOf, renamed } from '../support/intents.ts';
import { capifold, example, EXAMPLES, filesIn, folderWith, read, ROOT, run } from '../support/project.ts';

const CLEAN = `${read(example('openstack-zones'), 'cluster.yaml')}  nodes:\n    files:\n      /etc/motd:\n        content: |\n          héllo\n          again\n`;
const utf16 = () => Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le');

const SAME = {
  CRLF: { 'a.yaml': CLEAN.replaceAll('\n', '\r\n') },
  'a byte-order mark': { 'a.yaml': `\ufeff${CLEAN}` },
  'UTF-16': { 'a.yaml': utf16() },
  'big-endian UTF-16': { 'a.yaml': utf16().swap16() },
  JSON: {
    'a.json': JSON.stringify(
      intentOf('openstack-zones', { nodes: { files: { '/etc/motd': { content: 'héllo\nagain\n' } } } }),
      null,
      '\t',
    ),
  },
  'empty documents': { 'a.yaml': `---\n---\n# nothing\n---\n${CLEAN}---\n` },
  'anchors and merge keys': {
    'a.yaml': CLEAN.replace('az1: {subnet: prod-az1}', 'az1: &first {subnet: *own}')
      .replace('subnet: prod-az1', 'subnet: &own prod-az1')
      .replace('az2: {', 'az2: {<<: *first, '),
  },
  '.yml in an odd path': { 'my clusters/größe ü.YML': CLEAN },
  'other files beside it': {
    'a.yaml': CLEAN,
    'chart/templates/a.yaml': 'kind: ConfigMap\n{{- if .Values.a }}\n',
    'kubeflow.yaml': 'apiVersion: kubeflow.org/v1\nkind: Profile\nspec: {}\n',
    'issuer.yaml': 'apiVersion: cert-manager.io/v1\nkind: ClusterIssuer\n',
    'earlier.yaml': read(ROOT, 'test/golden/openstack-zones.yaml'),
  },
};

for (const [form, files] of Object.entries(SAME)) {
  test(`${form} gives the output of the clean file`, () =>
    assert.equal(renderPaths([folderWith(files)]).objects, objectsOf(CLEAN)));
}

/** [text, its replacement, what the message or fix must say] */
const AMBIGUOUS = [
  ['    machine: m1.large', '\tmachine: m1.large', 'tab'],
  ['apiVersion:', '```yaml\napiVersion:', 'Markdown fence'],
  ['network: prod', 'routed: yes\n    network: prod', 'write true'],
  ['content: |', 'mode: 0644\n        content: |', 'write "0644", in quotes'],
  ['name: payments', 'name: 2024', 'write "2024", in quotes'],
  ['version: v1.34.3', 'version: 1.30', 'write "1.30.0", in quotes'],
  ['machine: m1.large', 'machine: m1.large\n    disk: 16GB', 'write 16Gi'],
  ['machine: m1.large', 'machine: m1.large\n    replicas: 011', 'different ways'],
  ['machine: m1.large', 'machine: m1.large\u00a0', 'non-breaking space'],
  ['network: prod', 'network:\u00a0prod', 'non-breaking space'],
  ['    subnet: prod-az1', '\u00a0\u00a0\u00a0\u00a0subnet: prod-az1', 'non-breaking space'],
  ['  nodes:', '  addons: {cilium: {version: 1.0.0, values: {tag: 1.30}}}\n  nodes:', 'write "1.30" for text'],
  ['  nodes:', '  addons: {cilium: {version: 1.0.0, values: {debug: off}}}\n  nodes:', 'true or false'],
  [
    '  nodes:',
    '  nodes:\n    kubeletArgs: {memory-throttling-factor: 1.0}',
    'write "1.0" to pass that text, or 1 to keep',
  ],
  [
    'machine: m1.large',
    'machine: m1.large\n    scheduler: {args: {kube-api-qps: 50.0}}',
    'would reach the program as 50',
  ],
  ['  nodes:', '  tags: {v: 1.0}\n  nodes:', 'write "1.0", in quotes'],
  ['name: payments', 'name: ../../etc', 'lower-case letters'],
  ['  nodes:', '  __proto__: {a: b}\n  nodes:', '__proto__'],
  ['  nodes:', '  constructor: {a: b}\n  nodes:', 'unknown key'],
  ['  nodes:', '  tags: &a {a: *a}\n  nodes:', 'cyclic'],
  ['kind: ClusterIntent', 'kind: ClusterIntnet', 'did you mean ClusterIntent'],
  ['kind: ClusterIntent', 'knid: ClusterIntent', 'rename it to kind'],
  ['capifold.dev/v1', 'capifold.io/v1', 'capifold.dev/v1'],
  ['capifold.dev/v1\nkind: ClusterIntent', 'capfold.dev/v1\nkind: clusterintents', 'capifold.dev/v1'],
  ['apiVersion: capifold.dev/v1\n', '', 'apiVersion is missing'],
];

for (const [text, replacement, cause] of AMBIGUOUS) {
  test(`${JSON.stringify(replacement)} is refused with its cause, beside a good cluster`, () => {
    const { objects, diagnostics } = renderPaths([
      folderWith({ 'bad.yaml': CLEAN.replace(text, replacement), 'good.yaml': toYaml([intentOf('rosa')]) }),
    ]);
    assert.equal(objects, []);
    assert.match(diagnostics.map(({ message, fix }) => `${message} ${fix}`).join('\n'), cause);
  });
}

function assertOneLine({ status, stdout, stderr }, cause) {
  assert.equal([status, stdout ?? ''], [1, ''], stderr);
  assert.match(stderr, new RegExp(`^[^\\n]*${cause}[^\\n]*\\n(?:  fix: .*\\n)?$`));
}

const BOMB = `kind: ClusterIntent\na0: &a0 [x, x]\n${[...Array(40).keys()].map((n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`;
const HOSTILE = {
  'an alias bomb': [BOMB, 'aliases expand'],
  'a repeated long text': [`a: &a ${'x'.repeat(1e6)}\nb: [${'*a,'.repeat(100)}]`, 'aliases expand'],
  'deep nesting': ['['.repeat(100_000), 'nesting'],
  'a dense document': [`[${'a,'.repeat(2e6)}]`, 'tokens'],
  'a huge file': ['#'.repeat(17 * 2 ** 20), 'size'],
  'a binary file': [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff, 0xfe]), 'binary'],
};

for (const [what, [content, cause]] of Object.entries(HOSTILE)) {
  test(`${what} ends in one line, under a 512 MiB heap`, () => {
    assertOneLine(
      capifold(['render', join(folderWith({ 'a.yaml': content }), 'a.yaml')], {
        env: { NODE_OPTIONS: '--max-old-space-size=512' },
      }),
      cause,
    );
  });
}

test('an alias bomb among manifests ends in one line', () =>
  assertOneLine(capifold(['import', '-'], { input: BOMB }), 'aliases'));

test('a loop of symbolic links ends in one line', () => {
  for (const target of ['.', 'loop']) {
    const folder = folderWith({ 'a.yaml': CLEAN });
    symlinkSync(target, join(folder, 'loop'));
    assertOneLine(capifold(['list', folder]), 'loop');
  }
});

test('a closed pipe ends in one line', () => {
  const many = [...Array(100).keys()].map((n) =>
    renamed(intentOf('openstack-network-per-zone', 'controlPlane: {zones: [az1]}'), `c${n}`),
  );
  const { stderr } = run('sh', ['-c', '{ capifold render -; echo "exit $?" >&2; } | true'], { input: toYaml(many) });
  assert.is(stderr, 'capifold: error: cannot write the output: the pipe was closed\nexit 1\n');
});

(existsSync('/dev/full') ? test : test.skip)('a full disk ends in one line', () => {
  const full = openSync('/dev/full', 'w');
  assertOneLine(capifold(['render', example('rosa')], { stdio: ['ignore', full, 'pipe'] }), 'disk is full');
  closeSync(full);
});

test('what the limits promise is handled: 100 pools, 32 zones and profiles, 1 MiB of values, 10,000 aliases', () => {
  const range = (count) => [...Array(count).keys()];
  const profiles = range(32).map((n) => ({
    apiVersion: 'capifold.dev/v1',
    kind: 'Profile',
    metadata: { name: `p${n}` },
    spec: { zones: { [`z${n}`]: {} } },
  }));
  const pools = range(100)
    .map((n) => `p${n}: {machine: *m, perZone: 1}`)
    .join(', ');
  const values = range(50_000)
    .map((n) => `        key-number-${n}: ${n < 10_000 ? '*m' : 'value'}\n`)
    .join('');
  const text = `apiVersion: capifold.dev/v1\nkind: ClusterIntent\nmetadata: {name: a}\nspec:\n  profiles: [${range(32).map((n) => `p${n}`)}]\n  version: v1.34.3\n  image: a\n  openstack: {credentials: {secret: a}, externalNetwork: a}\n  network: {nodes: 10.0.0.0/16}\n  controlPlane: {machine: &m m1}\n  pools: {${pools}}\n  addons:\n    cilium:\n      version: 1.19.6\n      values:\n${values}`;
  assert.ok(values.length > 2 ** 20);
  assert.is(objectsOf(text, ...profiles).filter(({ kind }) => kind === 'MachineDeployment').length, 3200);
});

test('no mutation of an example throws, or gives part of the output', () => {
  const sources = EXAMPLES.map((name) =>
    Object.entries(filesIn(example(name)))
      .filter(([path]) => path.endsWith('.yaml'))
      .map(([, text]) => text)
      .join('---\n'),
  );
  const VALUES = [
    '',
    '~',
    '[]',
    '{}',
    '[[]]',
    '[{}]',
    '[~]',
    '{a: {}}',
    '{a: ~}',
    'false',
    'true',
    '0',
    '-1',
    '1e99',
    '.nan',
    '""',
    'a',
    '*a',
    '&a b',
    '!x y',
    'constructor',
    '"\\ud800"',
    '[a, a]',
    '{min: 0}',
  ];
  const tally = { ok: 0, refused: 0 };
  for (let seed = 0; seed < 2500; seed++) {
    const { int, one } = randomness(seed);
    const lines = sources[seed % sources.length].split('\n');
    for (let count = int(1, 3); count > 0; count--) {
      const at = int(0, lines.length - 1);
      const [line, cut] = [lines[at], int(0, lines[at].length)];
      const value = () => line.replace(one(/: [^{]*$/, /: .*$/, /: [^,{}]*(?=[,}])/), `: ${one(...VALUES)}`);
      lines[at] = one(
        '',
        value(),
        value(),
        value(),
        `${line}\n${one(...lines)}`,
        line.slice(0, cut) + one('', ...':{}[]"#\t ') + line.slice(cut + 1),
      );
    }
    const { ok, objects, diagnostics } = render(lines.join('\n'));
    assert.is(objects.length > 0, ok, `seed ${seed}`);
    for (const { message, fix } of diagnostics)
      assert.not.match(`${message} ${fix}`, /undefined|\[object /, `seed ${seed}: ${message} ${fix}`);
    tally[ok ? 'ok' : 'refused']++;
  }
  assert.ok(tally.ok > 50 && tally.refused > 500);
});

test('an ordinary object and an empty file are each named, in a note that does not fail strict', () => {
  const object = (kind, name) => `apiVersion: v1\nkind: ${kind}\nmetadata: {name: ${name}}\n`;
  const folder = folderWith({
    'a.yaml': `${toYaml([intentOf('openstack-monitor-off')])}---\n${object('ConfigMap', 'beside')}`,
    'b.yaml': `${object('Namespace', 'one')}---\n${object('Secret', 'two')}`,
    'c.yaml': '',
    'd.yaml': CLEAN.replace(/^/gm, '# '),
    'e.yaml': object('ConfigMap', 'large') + '# a\n'.repeat(50_000),
    'f.yaml': CLEAN.replace(/^(?:apiVersion|kind):.*/gm, ''),
    'earlier.yaml': read(ROOT, 'test/golden/openstack-zones.yaml'),
    'kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n',
    'values.yaml': 'replicas: 3\n',
  });
  for (const paths of [[folder], Object.keys(filesIn(folder)).map((file) => join(folder, file))]) {
    const { ok, diagnostics } = renderPaths(paths, { strict: true });
    assert.ok(ok);
    assert.equal(
      diagnostics.map(({ file, severity, rule }) => `${basename(file)} ${severity} ${rule}`),
      [...'abcdef'].map((name) => `${name}.yaml note ${'cd'.includes(name) ? 'file-empty' : 'document-skipped'}`),
    );
    assert.match(diagnostics[1].message, 'Namespace/one, Secret/two');
  }
});

test('a value that makes an object too large to store is refused at its line', () => {
  const patch = (target, merge) => ({ patches: [{ target: { kind: target }, merge }] });
  const chart = (values) => ({ addons: { cilium: { version: '1.19.6', values } } });
  const sizeIn = (edit) => findingsOf(intentOf('openstack-zones', edit)).map(({ rule, field }) => `${rule} ${field}`);
  const [huge, large] = ['x'.repeat(3e6), 'x'.repeat(3e5)];
  assert.equal(
    [
      chart({ a: 'b', c: { d: huge } }),
      chart({ a: '{{'.repeat(3e5) }),
      patch('Cluster', { spec: { a: huge } }),
      patch('Cluster', { metadata: { annotations: { a: large } } }),
      chart({ a: large }),
    ].flatMap(sizeIn),
    [
      'addons.cilium.values.c.d',
      'addons.cilium.values.a',
      'patches[0].merge.spec.a',
      'patches[0].merge.metadata.annotations.a',
    ].map((field) => `object-too-large spec.${field}`),
  );
});

test('whatever is no document gets a diagnostic from the library, and no exception', () => {
  const cyclic = { kind: 'Profile' };
  cyclic.spec = cyclic;
  const strays = [
    null,
    undefined,
    7,
    true,
    'clusters/a.yaml',
    () => 0,
    cyclic,
    { a: 1n },
    { text: 7 },
    Buffer.from('a'),
  ];
  for (const stray of strays) {
    const { ok, diagnostics } = render([CLEAN, stray]);
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    assert.equal([ok, errors.map(({ file, rule }) => `${file} ${rule}`)], [false, ['<input 2> file-unreadable']]);
    assert.not(render(stray).ok);
  }
  assert.not(renderPaths([null]).ok);
});

test('input without an intent is an error', () =>
  assert.equal(
    findingsOf('kind: Other').map(({ rule }) => rule),
    ['intent-missing'],
  ));

test('old output that is recalled gives what reading it would, errors too', () => {
  const objects = objectsOf(CLEAN);
  const [text, recall] = [toYaml(objects), recalling(objects)];
  const whole = { file: 'old.yaml', text };
  assert.is(loadDocuments(whole, recall([whole]))[1], objects[1]);
  const neighbour = { file: 'other.yaml', text: '---\nflag: yes\n---\ntext: |+\n  kept\n\n' };
  const outcome = (...args) => {
    try {
      return loadDocuments(...args);
    } catch (error) {
      return error.message;
    }
  };
  const additions = [
    '',
    'more: 1\n',
    '  more: 1\n',
    '---\n',
    '---\na: [\n',
    '...\n%YAML 1.1\n',
    '# note\n',
    '--- a\n',
    'b: |\n c',
  ];
  for (const addition of additions) {
    for (const edited of [text + addition, text.replaceAll('\n---\n', `\n${addition}---\n`)]) {
      const source = { file: 'old.yaml', text: edited };
      const together = recall([source, neighbour]);
      for (const each of [source, neighbour]) {
        const [recalled, read] = [outcome(each, together), outcome(each)].map((all) => [all].flat().filter(Boolean));
        assert.equal(recalled, read, addition);
      }
    }
  }
});

test.run();
