import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toYaml } from '../../index.ts';
import { randomness } from '../support/generator.ts';
import { intentOf, objectsOf } from '../support/intents.ts';
import { commitAll, filesIn, folderWith, gitIn, output, read, run, write } from '../support/project.ts';

// plan --base, on ordinary pull requests. Each command goes through a shell, whose globs match only what exists.

const document = (kind, metadata, spec) => toYaml([{ apiVersion: 'capifold.dev/v1', kind, metadata, spec }]);
const profile = (...edits) => document('Profile', { name: 'site' }, intentOf('openstack-monitor-off', ...edits).spec);
const cluster = (name, general = {}) =>
  document('ClusterIntent', { name, namespace: 'fleet' }, { profiles: ['site'], pools: { general } });
const BIG = { machine: 'm2.xlarge' };
const GLOB = 'clusters/*.yaml profiles';

const shell = (cwd, command) => run('sh', ['-c', command], { cwd });

function repository(files = {}) {
  const clusters = Object.fromEntries(['a', 'b', 'c'].map((name) => [`clusters/${name}.yaml`, cluster(name)]));
  return commitAll(folderWith({ ...clusters, 'profiles/site.yaml': profile(), ...files }));
}

/** Each cluster's effects, as in `a rolls`. */
function planIn(cwd, paths = GLOB) {
  const { status, stdout, stderr } = shell(cwd, `capifold plan ${paths} --base main --format json`);
  assert.ok(stdout, stderr);
  const { changes } = JSON.parse(stdout);
  const effects = [...new Set(changes.map((change) => `${change.cluster.slice(6)} ${change.effect}`))];
  return { status, effects, stderr, changes };
}

test('a cluster that git rm hides from the glob is deleted', () => {
  const cwd = repository();
  gitIn(cwd)('rm', '-q', 'clusters/b.yaml');
  const { status, effects, stderr } = planIn(cwd, `${GLOB} --fail-on deletes`);
  assert.equal([status, effects], [1, ['b deletes']]);
  assert.match(stderr, /the old side is the intents of 3 clusters at main \(\w{7}\)/);
  assert.equal(planIn(cwd, 'clusters/a.yaml profiles').effects, ['b deletes']);
  assert.equal(planIn(join(cwd, 'clusters'), '*.yaml ../profiles').effects, ['b deletes']);
});

test('so is one whose whole folder goes, or that moves out of the paths', () => {
  const cwd = repository({ 'teams/x/d.yaml': cluster('d'), 'teams/y/e.yaml': cluster('e') });
  shell(cwd, 'git rm -rq teams/y && mkdir archive && git mv clusters/c.yaml archive');
  const { effects, stderr } = planIn(cwd, `teams/*/*.yaml ${GLOB}`);
  assert.equal(effects, ['c deletes', 'e deletes']);
  assert.match(stderr, 'fleet/c moves to archive/c.yaml');
});

test("another fleet's deletion is named, and is no part of the plan", () => {
  const cwd = repository({ 'staging/d.yaml': cluster('d'), 'staging/e.yaml': cluster('e') });
  rmSync(join(cwd, 'staging/e.yaml'));
  const { effects, stderr } = planIn(cwd);
  assert.equal(effects, []);
  assert.match(stderr, 'fleet/e is deleted too');
});

test('git mv with an edit is a roll', () => {
  const cwd = repository();
  gitIn(cwd)('mv', 'clusters/b.yaml', 'clusters/renamed.yaml');
  write(cwd, { 'clusters/renamed.yaml': cluster('b', BIG) });
  for (const paths of [
    GLOB,
    'clusters profiles',
    'clusters/renamed.yaml profiles',
    '- profiles < clusters/renamed.yaml',
  ])
    assert.equal(planIn(cwd, paths).effects, ['b rolls'], paths);
});

test('with one file named, the others are not deleted, even if they move or break', () => {
  const cwd = repository();
  shell(cwd, 'capifold render clusters profiles --out rendered');
  commitAll(cwd);
  shell(cwd, 'mkdir clusters/eu && git mv clusters/b.yaml clusters/eu');
  write(cwd, { 'clusters/a.yaml': cluster('a', BIG) });
  for (const paths of ['clusters/a.yaml profiles', 'clusters/a.yaml profiles --against rendered'])
    assert.equal(planIn(cwd, paths).effects, ['a rolls'], paths);
  shell(cwd, 'git mv clusters/eu/b.yaml clusters && echo "[" >> clusters/c.yaml');
  assert.equal(planIn(cwd, 'clusters/a.yaml profiles').effects, ['a rolls']);
});

test('two fleets may have clusters and profiles of one name', () => {
  const cwd = repository({ 'staging/a.yaml': cluster('a', BIG), 'staging/site.yaml': profile('version: v1.35.0') });
  write(cwd, { 'staging/b.yaml': cluster('b') });
  assert.equal([planIn(cwd).effects, planIn(cwd, 'staging').effects], [[], ['b creates']]);
});

test('the output in rendered is the old side, so that an upgrade of capifold shows', () => {
  const cwd = repository({ 'clusters/a.yaml': cluster('a', BIG) });
  shell(cwd, 'capifold render clusters profiles --out rendered');
  commitAll(cwd);
  commitAll(write(cwd, { 'clusters/a.yaml': cluster('a') }));
  const { effects, stderr } = planIn(cwd);
  assert.equal(effects, ['a rolls']);
  assert.match(stderr, 'the old side is the output of 3 clusters in rendered at main');
});

for (const folder of ['test/rendered', 'backup', 'docs/sample.yaml']) {
  test(`a snapshot in ${folder} hides no roll, and is named`, () => {
    const cwd = repository({ 'clusters/a.yaml': cluster('a', BIG), 'docs/index.md': '' });
    shell(cwd, `capifold render clusters profiles ${folder.includes('.') ? '>' : '--out'} ${folder}`);
    commitAll(write(cwd, { 'clusters/a.yaml': cluster('a') }));
    const { effects, stderr } = planIn(write(cwd, { 'clusters/a.yaml': cluster('a', BIG) }));
    assert.equal(effects, ['a rolls']);
    assert.match(stderr, `the output in ${folder} may be a snapshot`);
  });
}

test('output by another name serves for untouched clusters, unless it is older than their intents', () => {
  const cwd = repository();
  shell(cwd, 'capifold render clusters profiles --out deploy');
  assert.match(planIn(commitAll(cwd)).stderr, 'the old side is the output of 3 clusters in deploy');
  const { effects, stderr } = planIn(commitAll(write(cwd, { 'clusters/a.yaml': cluster('a', BIG) })));
  assert.equal(effects, []);
  assert.match(stderr, 'the intents of 1 cluster, the output of 2 clusters in deploy');
});

test("neither another fleet's output nor that of a kpt package's own functions is the old side", () => {
  const kptfile =
    'apiVersion: kpt.dev/v1\nkind: Kptfile\npipeline: {mutators: [{exec: capifold fn}, {exec: ./mine}]}\n';
  for (const [files, note] of [
    [{ 'staging/a.yaml': cluster('a', BIG) }, 'may be a snapshot'],
    [{ Kptfile: kptfile }, 'the other functions in Kptfile'],
  ]) {
    const cwd = repository({
      ...files,
      'rendered/fleet/a/manifests.yaml': toYaml(objectsOf(cluster('a', BIG), profile())),
    });
    const { effects, stderr } = planIn(write(cwd, { 'clusters/a.yaml': cluster('a', BIG) }));
    assert.equal([effects, stderr.includes(note)], [['a rolls'], true], stderr);
  }
});

test("a cluster that moves in from another fleet had that fleet's profile", () => {
  const cwd = repository({ 'staging/d.yaml': cluster('d'), 'staging/site.yaml': profile('image: other') });
  gitIn(cwd)('mv', 'staging/d.yaml', 'clusters');
  const { effects, stderr } = planIn(cwd);
  assert.equal([effects, stderr.includes('staging/d.yaml lay outside these paths')], [['d rolls'], true]);
});

test('a cluster is deleted when its link goes, its file is in a hidden folder or leaves the glob, or it is the last', () => {
  for (const [setUp, change, paths, deleted] of [
    ['mkdir on && ln -s ../clusters/a.yaml ../clusters/b.yaml on', 'rm on/b.yaml', 'on', 'b'],
    ['mkdir on && ln -s ../clusters/a.yaml ../clusters/b.yaml on', 'rm on/b.yaml', 'on/*.yaml', 'b'],
    ['mv clusters .fleet', 'rm .fleet/b.yaml', '.fleet/*.yaml', 'b'],
    ['true', 'mv clusters/b.yaml clusters/b.yml', 'clusters/*.yaml', 'b'],
    ['mv clusters/c.yaml clusters/c.yml', 'mkdir old && mv clusters/b.yaml old', 'clusters/*.yaml', 'b'],
    ['true', 'rm clusters/b.yaml', 'clusters/b.yaml', 'b'],
    ['true', 'rm -r clusters', 'clusters', 'abc'],
    ['true', 'rm -r clusters', 'clusters/*.yaml', 'abc'],
    ['echo "  a: [" >> clusters/b.yaml', 'rm clusters/b.yaml', 'clusters/*.yaml', 'b'],
  ]) {
    const cwd = repository();
    shell(cwd, setUp);
    shell(commitAll(cwd), change);
    assert.equal(
      planIn(cwd, `${paths} profiles`).effects,
      [...deleted].map((name) => `${name} deletes`),
      `${change}: ${paths}`,
    );
  }
});

test('a file that is deleted, and of which nothing can be read, is unknown', () => {
  const cwd = repository({ 'clusters/d.yaml': `[${cluster('d')}` });
  rmSync(join(cwd, 'clusters/d.yaml'));
  assert.equal(
    planIn(cwd).changes.map((change) => [change.cluster, change.effect]),
    [['clusters/d.yaml', 'unknown']],
  );
});

test('a path that never existed is an error, and a base that has moved on is named', () => {
  const cwd = repository();
  for (const paths of ['clustres profiles', 'clustres/*.yaml profiles', 'profiles'])
    assert.equal([shell(cwd, `capifold plan ${paths} --base main`).status], [1], paths);
  gitIn(cwd)('branch', 'behind');
  gitIn(commitAll(write(cwd, { 'clusters/d.yaml': cluster('d') })))('switch', '-q', 'behind');
  assert.match(planIn(cwd).stderr, 'main has 1 commit that this branch lacks');
});

test('pruning the folder of a cluster that left earlier is named, and is no second deletion', () => {
  const cwd = repository();
  shell(cwd, 'capifold render clusters profiles --out rendered && git rm -q clusters/b.yaml');
  commitAll(cwd);
  shell(cwd, 'capifold render clusters profiles --out rendered --prune');
  const { effects, stderr } = planIn(cwd);
  assert.equal(effects, []);
  assert.match(stderr, 'rendered/fleet/b is pruned');
});

const ROLLS = ['a rolls', 'b rolls', 'c rolls'];
const NEW_IMAGE = profile('image: other');

test("the profiles' folder was renamed, or is reached through a link", () => {
  const cwd = repository();
  gitIn(cwd)('mv', 'profiles', 'shared');
  assert.equal(planIn(cwd, 'clusters shared').effects, []);
  symlinkSync('shared', join(cwd, 'link'));
  write(cwd, { 'shared/site.yaml': NEW_IMAGE });
  assert.equal([planIn(cwd, 'clusters shared').effects, planIn(cwd, 'link clusters').effects], [ROLLS, ROLLS]);
});

test('the profiles lie in a submodule, which moves on, is renamed, or lacks its old commit', () => {
  const profiles = commitAll(folderWith({ 'site.yaml': profile() }));
  const cwd = repository();
  const git = gitIn(cwd);
  git('rm', '-rq', 'profiles');
  git('submodule', 'add', '-q', profiles, 'profiles');
  commitAll(cwd);
  assert.equal(planIn(cwd).effects, []);
  commitAll(write(profiles, { 'site.yaml': NEW_IMAGE }));
  git('submodule', 'update', '-q', '--remote');
  assert.equal([planIn(cwd).effects, planIn(cwd, 'profiles clusters').effects], [ROLLS, ROLLS]);
  git('mv', 'profiles', 'shared');
  assert.equal(planIn(cwd, 'clusters shared').effects, ROLLS);

  shell(cwd, 'rm -rf .git/modules shared');
  const { status, effects, stderr } = planIn(write(cwd, { 'profiles/site.yaml': NEW_IMAGE }));
  assert.equal([status, effects], [0, ['a unknown', 'b unknown', 'c unknown']]);
  assert.match(stderr, 'lacks the old commit of the submodule profiles');
});

test('the first cluster is created', () => {
  const cwd = write(commitAll(folderWith()), { 'clusters/a.yaml': cluster('a'), 'profiles/site.yaml': profile() });
  for (const paths of [GLOB, `${GLOB} --against rendered`]) {
    const { status, effects, stderr } = planIn(cwd, paths);
    assert.equal([status, effects], [0, ['a creates']]);
    assert.match(stderr, 'the old side is no cluster yet at main');
  }
});

for (const [fault, broken] of Object.entries({
  'a mistake': cluster('b', { zones: ['nowhere'] }),
  'broken YAML': `${cluster('b')}[`,
  'a key twice': `${cluster('b')}spec: {}\n`,
  'a misspelt name': cluster('b').replace('name: b', 'nmae: b'),
})) {
  test(`a base with ${fault} that the commit repairs gives a plan of the rest, and says what it could not compare`, () => {
    const cwd = repository({ 'clusters/b.yaml': broken });
    write(cwd, {
      'clusters/a.yaml': cluster('a', BIG),
      'clusters/b.yaml': cluster('b'),
      'clusters/d.yaml': cluster('d'),
    });
    const { status, effects, changes } = planIn(cwd);
    assert.equal([status, effects], [0, ['a rolls', 'b unknown', 'd creates']]);
    assert.match(
      changes.find(({ effect }) => effect === 'unknown').causes[0],
      /could not be compared: .*clusters\/b.yaml:\d/,
    );
  });
}

test('a cluster whose old intent does not render is still deleted', () => {
  const cwd = repository({ 'clusters/b.yaml': cluster('b', { zones: ['nowhere'] }) });
  rmSync(join(cwd, 'clusters/b.yaml'));
  assert.equal(planIn(cwd, `${GLOB} --fail-on loses`).status, 1);
});

test('an unknown commit is an error, and the index and work tree stay as they were', () => {
  const cwd = repository();
  shell(cwd, 'git rm -q clusters/b.yaml');
  const state = () => [filesIn(cwd), read(cwd, '.git/index')];
  const before = state();
  const { status, stdout, stderr } = shell(cwd, `capifold plan ${GLOB} --base nowhere`);
  assert.equal([status, stdout], [1, '']);
  assert.match(stderr, 'cannot read nowhere from Git: this clone has no such commit');
  planIn(cwd);
  assert.equal(state(), before);
});

/** A fleet that takes random steps. Each cluster has a file, which it may share. */
class History {
  cwd = folderWith();
  clusters = new Map([['keep', { file: 'clusters/keep.yaml', general: {} }]]);
  profiles = 'profiles';
  image = 'first';

  constructor(seed) {
    Object.assign(this, randomness(seed));
  }

  step() {
    const { int, one, clusters } = this;
    const name = `c${int(0, 4)}`;
    const file = `${one('clusters', 'clusters', 'teams/x', 'teams/y')}/${one(name, name, 'cluster', `f${int(0, 2)}`)}.yaml`;
    const general = { machine: one('m1', 'm2'), replicas: int(1, 3) };
    one(
      () => clusters.set(name, { file, general }),
      () => clusters.set(name, { file, general }),
      () => clusters.set(name, { general, ...clusters.get(name), file }),
      () => clusters.set(name, { file, ...clusters.get(name), general }),
      () => clusters.delete(name),
      () => clusters.delete(name),
      () => (this.profiles = one('profiles', 'shared/profiles')),
      () => (this.image = one('first', 'second')),
    )();
  }

  write(steps) {
    for (let left = steps; left > 0; left--) this.step();
    shell(this.cwd, 'rm -rf clusters teams profiles shared');
    const files = { [`${this.profiles}/site.yaml`]: profile({ image: this.image }) };
    for (const [name, { file, general }] of this.clusters)
      files[file] = `${files[file] ?? ''}---\n${cluster(name, general)}`;
    write(this.cwd, files);
    const hasTeams = Object.keys(files).some((file) => file.startsWith('teams'));
    return `${this.one('clusters', 'clusters/*.yaml')} ${hasTeams ? this.one('teams', 'teams/*', 'teams/*/*.yaml') : ''} ${this.profiles}`;
  }
}

test('over random histories, --base gives the plan that --against gives with a full render of the base', () => {
  const seen = new Set();
  for (let seed = 0; seed < 24; seed++) {
    const history = new History(seed);
    const { cwd } = history;
    const old = join(folderWith(), 'old.yaml');
    const before = history.write(8);
    output('sh', ['-c', `capifold render ${before} > ${old}`], { cwd });
    if (seed % 3 === 0) output('sh', ['-c', `capifold render ${before} --out rendered`], { cwd });
    commitAll(cwd);
    history.write(history.int(0, 2));
    const paths = history.write(history.int(1, 3));
    // A pull request is committed, and a change on a laptop is not.
    if (seed % 2) output('sh', ['-c', 'git switch -qc change'], { cwd });
    if (seed % 2) commitAll(cwd);
    const { changes, effects } = planIn(cwd, paths);
    const wanted = JSON.parse(shell(cwd, `capifold plan ${paths} --against ${old} --format json`).stdout);
    assert.equal(changes, wanted.changes, `seed ${seed}`);
    for (const each of effects) seen.add(each.split(' ')[1]);
  }
  assert.equal([...seen].sort(), ['creates', 'deletes', 'in-place', 'rolls']);
});

test.run();
