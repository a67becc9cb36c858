import { isHosted } from '../../contract/provider.ts';
import type { ResolvedBundle } from '../../functions/resolve/index.ts';
import { sizeLabel, totalSize } from '../../intent/group.ts';
import { EXIT, type Command } from '../command.ts';
import { loadFleet, versionLabel } from '../fleet.ts';
import { print, printJson, table } from '../terminal.ts';

function summaryOf({ cluster, provider, locate }: ResolvedBundle) {
  return {
    name: cluster.name,
    namespace: cluster.namespace,
    provider: provider.name,
    version: versionLabel(cluster),
    zones: cluster.zoneNames,
    ranges: {
      nodes: provider.roles.infrastructure.topology(cluster).range,
      pods: cluster.hasPodRange ? cluster.pods : undefined,
      services: cluster.services,
    },
    machines: {
      controlPlane: isHosted(provider) ? 0 : cluster.controlPlane.size,
      workers: totalSize(cluster.pools.map(({ size }) => size)),
    },
    file: locate([]).file,
  };
}

export const command: Command = {
  usage: 'list PATH…',
  example: 'capifold list clusters/ --format json',
  options: { format: { value: 'FORMAT', help: 'text (the default) or json' } },
  async run(args) {
    const format = args.choice('format', ['text', 'json']);
    const clusters = await loadFleet(args.paths, { errorsOnly: true }, summaryOf);
    const rows = clusters.map(({ namespace, name, provider, version, zones, ranges, machines }) => [
      namespace,
      name,
      provider,
      version,
      ranges.nodes ?? '-',
      ranges.pods ?? '-',
      ranges.services,
      machines.controlPlane ? sizeLabel(machines.controlPlane) : 'hosted',
      sizeLabel(machines.workers),
      zones.join() || '-',
    ]);
    if (format === 'json') printJson({ clusters });
    else
      print(
        table([
          [
            'NAMESPACE',
            'NAME',
            'PROVIDER',
            'VERSION',
            'NODES',
            'PODS',
            'SERVICES',
            'CONTROL PLANE',
            'WORKERS',
            'ZONES',
          ],
          ...rows,
        ]),
      );
    return EXIT.fine;
  },
};
