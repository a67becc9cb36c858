import { withoutNulls } from '../contract/manifests.ts';
import type { Registry } from '../contract/registry.ts';
import { DEFAULT_NAMESPACE } from '../intent/defaults.ts';
import { byText, groupBy } from '../lib/collections.ts';
import { Refusal } from '../lib/diagnostics.ts';
import { equal } from '../lib/json.ts';
import { identityOf, titleOf, type KubeObject } from '../lib/kube.ts';
import { adoptCluster } from './adopt.ts';
import { findExisting } from './existing.ts';
import { refusalOf } from './readable.ts';

export interface Imported {
  /** One document for each cluster. */
  intents: string;
  unmanaged: KubeObject[];
}

export function importClusters(given: readonly KubeObject[], registry: Registry, namespace?: string): Imported {
  const objects = [...groupBy(given, identityOf).values()].map(([first, ...others]) => {
    if (others.some(({ spec }) => !equal(spec, first.spec)))
      throw new Refusal(`${titleOf(first)} is in the input twice, with different content`);
    const object = withoutNulls(first);
    if (!registry.kinds.of(object)?.clusterScoped) object.metadata.namespace ??= namespace ?? DEFAULT_NAMESPACE;
    return object;
  });
  const clusters = objects.filter((object) => registry.kinds.roleOf(object) === 'cluster');
  if (clusters.length === 0)
    throw new Refusal('the input has no Cluster; import needs one, with all the objects that it refers to');

  // Another's object may be malformed or of any version, and is merely not managed.
  const unreadable = new Set(objects.filter((object) => refusalOf(object, registry.kinds)));
  const byNamespace = groupBy(objects, ({ metadata }) => metadata.namespace ?? '');
  const adoptions = clusters
    .sort((a, b) => byText(identityOf(a), identityOf(b)))
    .map((cluster) => {
      const all = [cluster.metadata.namespace, ''].flatMap((each = '') => byNamespace.get(each) ?? []);
      const nearby = all.filter((object) => !unreadable.has(object));
      return adoptCluster(findExisting(cluster, nearby, all, registry));
    });
  const managed = new Set(adoptions.flatMap((adoption) => adoption.managed.map(identityOf)));
  return {
    intents: adoptions.map(({ intent }) => intent).join('---\n'),
    unmanaged: objects.filter((object) => !managed.has(identityOf(object))),
  };
}
