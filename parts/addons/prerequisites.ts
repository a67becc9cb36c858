import type { Prerequisite } from '../../contract/part.ts';
import { secretNeeded } from '../../contract/prerequisites.ts';
import type { Provider } from '../../contract/provider.ts';
import { builtInAddons } from '../../intent/dialect.ts';
import { annotation, findObject, MARK, ofKind, specOf, type KubeObject } from '../../lib/kube.ts';
import { CHART_PROXY, RESOURCE_SET } from './kinds.ts';
import type { ResourceSetSpec } from './types.ts';

export function prerequisites(objects: readonly KubeObject[], provider: Provider): Prerequisite[] {
  const found: Prerequisite[] = [];
  if (findObject(objects, CHART_PROXY)) found.push({ category: 'provider', text: 'Helm add-on provider 0.6' });
  for (const set of ofKind(objects, RESOURCE_SET)) {
    const rest = "of the type addons.cluster.x-k8s.io/resource-set, holding the manifest of the add-on's credentials";
    for (const { kind, name } of specOf<Partial<ResourceSetSpec>>(set).resources ?? [])
      if (kind === 'Secret') found.push(secretNeeded(set.metadata.namespace, name, rest));
  }
  const installed = new Set(objects.map((object) => annotation(object, MARK.addon)));
  for (const name of builtInAddons(provider)) {
    const text = installed.has(name) ? undefined : provider.addon(name).missing?.(objects, provider);
    if (text) found.push({ category: 'add-on', text });
  }
  return found;
}
