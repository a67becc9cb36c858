import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatDiagnostic } from '../../index.ts';
import { BOUNDARIES } from '../support/boundaries.ts';
import { DENIED_PATCHES, patchedWith } from '../support/eks-boundaries.ts';
import { EXITS, flagsEdit, LOCKOUTS } from '../support/flag-cases.ts';
import { findingsOf, intentOf, renamed } from '../support/intents.ts';

const assertSilent = (...intents) => assert.equal(findingsOf(...intents).map(formatDiagnostic), []);

for (const [name, cases] of Object.entries(BOUNDARIES)) {
  for (const [rule, field, mistake, neighbour] of cases) {
    test(`${rule} at ${field}, and not for its neighbour`, () => {
      const found = findingsOf(intentOf(name, mistake)).map((each) => `${each.rule} ${each.field}`);
      assert.ok(found.includes(`${rule} spec.${field}`), found.join('; ') || 'nothing was reported');
      assertSilent(intentOf(name, neighbour));
    });
  }
}

for (const [kind, denied, admitted] of DENIED_PATCHES) {
  test(`a patch that gives an ${kind} ${denied} is refused, and not its neighbour`, () => {
    const found = findingsOf(intentOf('eks', patchedWith(kind, denied)));
    assert.equal(
      [...new Set(found.map(({ rule, field }) => `${rule} ${field.slice(0, 15)}`))],
      ['aws-admission spec.patches[0]'],
    );
    assertSilent(intentOf('eks', patchedWith(kind, admitted)));
  });
}

test('with irsa, a long name needs a role of its own', () => {
  const named = (length, edit) => renamed(intentOf('eks', 'eks: {irsa: true}', edit), 'a'.repeat(length));
  assert.equal(
    findingsOf(named(48, '')).map(({ rule }) => rule),
    ['eks-iam'],
  );
  assertSilent(named(47, ''));
  assertSilent(named(48, 'eks: {role: control}'));
});

for (const [component, cases] of [...Object.entries(EXITS), ['apiServer', LOCKOUTS]]) {
  for (const [rule, mistake, neighbour, words] of cases) {
    test(`${component} with ${mistake} gets one error at that flag, and none with ${neighbour}`, () => {
      const found = findingsOf(intentOf('openstack-zones', flagsEdit(component, mistake)));
      const errors = found.filter(({ severity }) => severity === 'error');
      assert.equal(
        errors.map((each) => [each.rule, each.field.replace(/.*\./, '')]),
        [[rule, mistake.replace(/:.*/, '')]],
      );
      assert.match(formatDiagnostic(errors[0]), words);
      assertSilent(intentOf('openstack-zones', flagsEdit(component, neighbour)));
    });
  }
}

test("each pool's kubelet is checked against its own release", () => {
  const flags = flagsEdit('kubelet', 'feature-gates: ImageVolume=true');
  const found = findingsOf(
    intentOf('openstack-zones', flags, 'version: v1.31.0, pools: {general: {version: v1.30.0}}'),
  );
  assert.equal(
    found.filter(({ severity }) => severity === 'error').map(({ message, fix }) => [message, fix.split(',')[0]]),
    [['kubelet 1.30 has no feature gate ImageVolume', 'it comes with Kubernetes 1.31']],
  );
});

test('a load balancer cannot be called internal-…, unless the provider shortens its name or a patch gives one', () => {
  const patch = 'patches: [{target: {kind: AWSCluster}, merge: {spec: {controlPlaneLoadBalancer: {name: a}}}}]';
  const [{ rule, field }] = findingsOf(renamed(intentOf('aws-edge'), 'a', 'internal'));
  assert.equal([rule, field], ['aws-balancer-name', 'metadata.namespace']);
  assertSilent(renamed(intentOf('aws-edge'), 'a-name-of-some-length', 'internal'));
  assertSilent(renamed(intentOf('aws-edge', patch), 'a', 'internal'));
});

test("a value in another provider's form is told what this one wants", () => {
  for (const [name, machine, words] of [
    ['vsphere-zones', 'm1.large', /cpu.*memory/],
    ['openstack-zones', { cpu: 4, memory: '8Gi' }, /flavor/],
    ['aws-edge', { cpu: 4, memory: '8Gi' }, /instance type/],
  ]) {
    const found = findingsOf(intentOf(name, { controlPlane: { machine } }));
    assert.match(found.map(formatDiagnostic).join(), words);
    assert.is(found.length, 1);
  }
});

test.run();
