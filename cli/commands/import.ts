import { importClusters } from '../../import/index.ts';
import { readManifestFiles } from '../../lib/files.ts';
import { titleOf } from '../../lib/kube.ts';
import { visible } from '../../lib/wording.ts';
import { readManifests } from '../../lib/yaml/manifests.ts';
import { REGISTRY } from '../../parts/index.ts';
import { EXIT, type Command } from '../command.ts';
import { print, tell } from '../terminal.ts';

export const command: Command = {
  usage: 'import PATH…',
  example: 'helm get manifest payments -n fleet | capifold import - --namespace fleet > payments.yaml',
  options: {
    namespace: { value: 'NAME', help: 'the namespace of a Cluster that states none, as in the manifests of Helm' },
  },
  run(args) {
    const { intents, unmanaged } = importClusters(
      readManifests(readManifestFiles(args.paths)).objects,
      REGISTRY,
      args.text('namespace'),
    );
    for (const object of unmanaged)
      tell(`note: not managed by the intent, so keep applying it: ${visible(titleOf(object))}\n`);
    print(intents);
    return EXIT.fine;
  },
};
