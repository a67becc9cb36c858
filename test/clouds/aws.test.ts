import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { sortedSet } from '../../lib/collections.ts';
import { EDITS } from '../support/edits.ts';
import { intentOf, objectsOf, pick, renamed } from '../support/intents.ts';
import { eventually } from '../support/servers.ts';
import { startAws } from './support/aws.ts';
import { bringUp, reconcile, setAside } from './support/workload.ts';

const REGULAR = ['us-east-1a', 'us-east-1b', 'us-east-1c'];
const [LOCAL, WAVELENGTH] = ['us-east-1-nyc-2a', 'us-east-1-wl1-nyc-wlz-1'];
let server, manager, stateOf;

/** The example leaves this subnet out, because it costs an Elastic IP. It is what brings the carrier gateway. */
const CARRIER = { zones: { [WAVELENGTH]: { public: true } } };
const clusterOf = (name, ...edits) => objectsOf(renamed(intentOf('aws-edge', CARRIER, ...edits), name));

/** Applies a cluster without its machines, and gives the cloud's state once the controller has nothing left to do. */
async function networkOf(objects) {
  const infrastructure = pick(objects, 'AWSCluster');
  await server.applyAll([objects[0], infrastructure]);
  await eventually('a ready AWSCluster', async () => (await server.get(infrastructure)).status?.ready, manager.log);
  await reconcile(server, manager, infrastructure, '"Reconciling AWSCluster"', 2);
  return stateOf(objects[0].metadata.name);
}

test.before(async () => ({ server, manager, stateOf } = await startAws()));
// A cluster that fails is reconciled without a pause, and would slow every later test.
test.after.each(() => setAside(server));

test('the real controller builds aws-edge: every subnet, gateway and route, and each instance in its subnet', async () => {
  await bringUp(server, clusterOf('video'), 10, manager.log);
  const { vpc, subnets, balancer, instances } = await stateOf('video');
  assert.equal(vpc, ['10.20.0.0/16', 'carrier gateway']);
  assert.equal(subnets, [
    `private ${LOCAL} 10.20.192.0/23 through the NAT gateway in public us-east-1b`,
    `private ${WAVELENGTH} 10.20.196.0/23 through the NAT gateway in public us-east-1c`,
    'private us-east-1a 10.20.0.0/20 through the NAT gateway in public us-east-1a',
    'private us-east-1b 10.20.16.0/20 through the NAT gateway in public us-east-1b',
    'private us-east-1c 10.20.32.0/20 through the NAT gateway in public us-east-1c',
    `public ${LOCAL} 10.20.194.0/23 through the internet gateway`,
    `public ${WAVELENGTH} 10.20.198.0/23 through the carrier gateway`,
    'public us-east-1a 10.20.128.0/23 through the internet gateway',
    'public us-east-1b 10.20.130.0/23 through the internet gateway',
    'public us-east-1c 10.20.132.0/23 through the internet gateway',
  ]);
  assert.equal(
    balancer,
    REGULAR.map((zone) => `network in public ${zone}`),
  );
  assert.equal(instances, [
    ...Array(2).fill(`carrier in private ${WAVELENGTH}`),
    ...REGULAR.map((zone) => `control-plane in private ${zone}, behind the load balancer`),
    ...REGULAR.map((zone) => `general in private ${zone}`),
    ...Array(2).fill(`local in public ${LOCAL}, with a public address`),
  ]);
});

test('control: a pool whose subnet filter matches nothing gets no instance', async () => {
  const json = [{ op: 'replace', path: '/spec/template/spec/subnet/filters/1/values/0', value: 'none' }];
  const patches = [{ target: { kind: 'AWSMachineTemplate', pool: 'carrier' }, json }];
  await bringUp(
    server,
    clusterOf('lost', 'controlPlane: {replicas: 1}, pools: {general: null}', { patches }),
    3,
    manager.log,
  );
  await eventually(
    'the failure',
    () => /lost-carrier.*no subnets available matching criteria/.test(manager.log()),
    manager.log,
  );
  assert.equal(sortedSet((await stateOf('lost')).instances.map((line) => line.split(' ')[0])), [
    'control-plane',
    'local',
  ]);
});

test("an internal load balancer takes allowedCIDRs that name the VPC's own range beside another", async () => {
  const { admitted } = await networkOf(
    clusterOf('inside', 'api: {internal: true, allowedCIDRs: [10.20.0.0/16, 192.0.2.0/24]}'),
  );
  assert.equal(admitted, ['10.20.0.0/16', '192.0.2.0/24']);
});

// An edit takes effect if it leaves the cloud as a new cluster from the edited intent would find it.
for (const [index, { kind, edit, both, effects }] of EDITS.entries()) {
  if (kind !== 'AWSCluster' || effects === 'refused') continue;
  test(`${effects}: ${edit}`, async () => {
    const before = await networkOf(clusterOf(`edited-${index}`, both));
    const after = await networkOf(clusterOf(`edited-${index}`, both, edit));
    const wanted = await networkOf(clusterOf(`new-${index}`, both, edit));
    assert.not.equal(before, wanted, 'the edit must show in the state that is compared');
    if (effects === 'in-place') assert.equal(after, wanted);
    else if (effects === 'ineffective') assert.equal(after, before);
    else for (const other of [before, wanted]) assert.not.equal(after, other);
  });
}

test.after(() => server?.stop());
test.run();
