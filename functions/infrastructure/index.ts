import type { Stage } from '../stage.ts';

export const infrastructure: Stage = ({ provider, cluster, objects }) => {
  objects.push(...provider.objects(cluster));
};
