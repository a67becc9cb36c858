import { sortedEntries } from '../../lib/collections.ts';
import type { Stage } from '../stage.ts';

/** The stages `infrastructure` and `machines`. Each part says what it adds in which. */
const emitting =
  (stage: 'infrastructure' | 'machines'): Stage =>
  ({ cluster, provider, objects }) => {
    for (const { emits } of provider.parts) objects.push(...(emits?.[stage]?.(cluster, provider) ?? []));
  };

export const infrastructure = emitting('infrastructure');
export const machines = emitting('machines');

export const addons: Stage = ({ cluster, provider, objects }) => {
  for (const [name, spec] of sortedEntries(cluster.spec.addons))
    objects.push(...provider.addon(name).objects(cluster, spec, provider));
};
