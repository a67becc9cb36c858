import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { flagsEdit } from '../support/flag-cases.ts';
import { findingsOf, imported, intentOf, objectsOf, renamed } from '../support/intents.ts';

const FORK = flagsEdit('apiServer', 'of-our-fork: a');
const DRAIN = 'controlPlane: {drainTimeout: 0s}';
const zones = (...edits) => intentOf('openstack-zones', ...edits);
const summary = (...inputs) => findingsOf(...inputs).map(({ rule, field, message }) => [rule, field, message]);
const idle = (id, message) => [['waiver-idle', `spec.waive.${id}`, message]];

test('a waiver silences a warning or a waivable error, and changes no object', () => {
  assert.match(findingsOf(zones(FORK))[0].fix, 'spec.waive takes flag-unknown');
  assert.equal(findingsOf(zones(FORK, DRAIN, 'waive: {flag-unknown: ours, duration-doubtful: meant}')), []);
  assert.equal(objectsOf(zones(DRAIN, 'waive: {duration-doubtful: meant}')), objectsOf(zones(DRAIN)));
});

test('a waiver that waives nothing is a warning, which says why', () => {
  assert.equal(
    summary(zones('waive: {flag-unknown: ours}')),
    idle('flag-unknown', 'the rule flag-unknown finds nothing to waive'),
  );
  assert.is(findingsOf(zones('waive: {flag-unkown: ours}'))[0].fix, 'did you mean flag-unknown?');
  const found = summary(zones('controlPlane: {replicas: 2}, waive: {control-plane-even: meant}'));
  assert.equal(found.map(([rule]) => rule).sort(), ['control-plane-even', 'waiver-idle']);
  assert.match(found.join(), 'the rule control-plane-even cannot be waived');
});

test('a waiver needs its reason', () => {
  for (const reason of ['""', 'true'])
    assert.ok(summary(zones(FORK, `waive: {flag-unknown: ${reason}}`)).some(([rule]) => rule === 'value-invalid'));
});

test("one cluster's waiver does nothing for another", () => {
  const found = findingsOf(zones(FORK, 'waive: {flag-unknown: ours}'), renamed(zones(FORK), 'other'));
  assert.equal(
    found.map(({ clusters }) => clusters),
    [['fleet/other']],
  );
});

test("a profile's waiver is idle only where no cluster needs it", () => {
  const profile = { ...renamed(zones(), 'base'), kind: 'Profile', spec: { waive: { 'flag-unknown': 'ours' } } };
  const user = (name, ...edits) => renamed(zones('profiles: [base]', ...edits), name);
  assert.equal(findingsOf(profile, user('a', FORK), user('b')), []);
  assert.equal(
    findingsOf(profile, user('a'), user('b')).map(({ rule, clusters }) => [rule, clusters]),
    [['waiver-idle', ['fleet/a', 'fleet/b']]],
  );
});

test('import waives what a running cluster does anyway, and keeps the field', () => {
  const { spec } = parse(imported(objectsOf(zones(FORK, 'waive: {flag-unknown: ours}'))).intents);
  assert.equal(
    [Object.keys(spec.waive), spec.controlPlane.apiServer.args, spec.patches],
    [['flag-unknown'], { 'of-our-fork': 'a' }, undefined],
  );
});

test.run();
