// A stage of your own, written with the kpt functions SDK. It runs before `seal`, so the hashes cover its edit.
import sdk from 'kpt-functions';

async function addServerMetadata(configs) {
  for (const { kind, metadata, spec } of configs.getAll()) {
    if (kind !== 'OpenStackMachineTemplate') continue;
    spec.template.spec.serverMetadata = [{ key: 'pool', value: metadata.annotations['capifold.dev/pool'] }];
  }
}
addServerMetadata.usage = 'Tells Nova which pool each server belongs to.';

await sdk.run(addServerMetadata);
