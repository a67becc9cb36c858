import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { render } from '../../index.ts';
import { CORE_API, LABEL } from '../../lib/cluster-api.ts';
import { EDITS } from '../support/edits.ts';
import { randomEdit, randomIntent } from '../support/generator.ts';
import { intentOf, objectsOf, pick, planOf, renamed } from '../support/intents.ts';
import { needing } from '../support/project.ts';
import { eventually, inParallel } from '../support/servers.ts';
import { ApiServer, TOOLS } from '../upstream/api-server.ts';
import { crdsOf, serveWebhooks } from '../upstream/modules.ts';

/** The controller also looks at the clock for `rollout.after`, which plan cannot. */
const dependsOnTime = (objects) => objects.some(({ kind, spec }) => kind === 'MachineDeployment' && spec.rollout.after);

/** In the table, a pool's zones all fare alike, but for those that an edit names. */
const inOneZone = (objects) =>
  objects.filter(({ kind, metadata }) => kind !== 'MachineDeployment' || !/-az[13]$/.test(metadata.name));

function pairs() {
  const table = EDITS.filter(
    // The controller does not see these through. test:clouds shows what a pause does.
    ({ kind, edit, effects, both }) =>
      kind === 'MachineDeployment' && effects !== 'refused' && !/selector|paused/.test(edit + both),
  ).map(({ example, edit, both }, index) =>
    [[both], [both, edit]].map((edits) => inOneZone(objectsOf(renamed(intentOf(example, ...edits), `edit-${index}`)))),
  );
  const random = [...Array(80).keys()]
    .filter((seed) => seed % 4 !== 2)
    .map((seed) => [render(randomIntent(seed)).objects, render(randomEdit(seed, 0)).objects]);
  const isSeenThrough = (objects) => objects.length > 0 && !objects[0].spec.paused && !dependsOnTime(objects);
  return [...table, ...random].filter((pair) => pair.every(isSeenThrough));
}

needing(
  test,
  'go',
  ...TOOLS,
)('the real MachineDeployment controller makes a new MachineSet exactly when plan says rolls', async () => {
  const server = await ApiServer.start(crdsOf('core', 'openstack', 'aws', 'vsphere'));
  const controller = await serveWebhooks(server, 'core', '--machine-deployments');
  const isRelevant = ({ kind }) => kind === 'Cluster' || kind.endsWith('Template') || kind === 'MachineDeployment';
  const machineSetsOf = async (deployment) => {
    const sets = () => server.list(CORE_API, 'MachineSet', `${LABEL.deployment}=${deployment.metadata.name}`);
    await eventually(
      `${deployment.metadata.name} to be reconciled`,
      async () => {
        const { metadata, status } = await server.get(deployment);
        return status?.observedGeneration === metadata.generation && (await sets()).length > 0;
      },
      controller.log,
      { everyMs: 1000 },
    );
    return (await sets()).length;
  };
  const [found, tally] = [[], { rolled: 0, kept: 0 }];
  try {
    await inParallel(
      pairs(),
      async ([before, after]) => {
        const deployments = before.filter(
          ({ kind, metadata }) =>
            kind === 'MachineDeployment' &&
            after.some((each) => each.kind === kind && each.metadata.name === metadata.name),
        );
        await server.applyAll(before.filter(isRelevant));
        for (const deployment of deployments) assert.is(await machineSetsOf(deployment), 1);
        await server.applyAll(after.filter(isRelevant));
        const changes = planOf(before, after);
        for (const deployment of deployments) {
          const rolled = (await machineSetsOf(deployment)) > 1;
          tally[rolled ? 'rolled' : 'kept']++;
          if (
            rolled !==
            changes.some(
              ({ name, kind, rolls }) => name === deployment.metadata.name && kind === deployment.kind && rolls,
            )
          )
            found.push(`${deployment.metadata.name} rolled: ${rolled}`);
        }
      },
      32,
    );
  } finally {
    server.stop();
  }
  console.log(`\n  ${tally.rolled} MachineDeployments rolled, ${tally.kept} did not`);
  assert.equal(found, []);
  assert.ok(tally.rolled >= 20 && tally.kept >= 20);
});

needing(
  test,
  'go',
  ...TOOLS,
)('the webhook brings a group within its new bounds only if its size was fixed, as plan says', async () => {
  const server = await ApiServer.start(crdsOf('core'));
  await serveWebhooks(server, 'core');
  const sized = (name, size) =>
    objectsOf(
      renamed(
        intentOf(
          'openstack-zones',
          `pools: {general: {zones: [az2], perZone: null}}`,
          `pools: {general: {perZone: ${size}}}`,
        ),
        name,
      ),
    );
  try {
    for (const [index, [from, to, replicas, effect, machines]] of [
      ['{min: 4, max: 6}', '{min: 1, max: 2}', 4, 'ineffective', 0],
      ['{min: 1, max: 2}', '{min: 4, max: 6}', 1, 'ineffective', 0],
      [5, '{min: 1, max: 2}', 2, 'in-place', 3],
      ['{min: 4, max: 4}', 2, 2, 'in-place', 2],
    ].entries()) {
      const [before, after] = [from, to].map((size) => sized(`bounds-${index}`, size));
      const [, { spec }] = await server.applyAll([before, after].map((objects) => pick(objects, 'MachineDeployment')));
      const [change] = planOf(before, after);
      assert.equal([spec.replicas, change.effect, change.machines], [replicas, effect, machines], `${from} → ${to}`);
    }
  } finally {
    server.stop();
  }
});

test.run();
