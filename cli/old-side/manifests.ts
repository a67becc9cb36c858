import { API_VERSION } from '../../intent/schema/spec.ts';
import { Refusal } from '../../lib/diagnostics.ts';
import { displayName, readManifestFiles } from '../../lib/files.ts';
import { findObject, ofKind, type KubeObject } from '../../lib/kube.ts';
import { counted } from '../../lib/wording.ts';
import { readManifests } from '../../lib/yaml/manifests.ts';
import { CLUSTER } from '../../parts/cluster/kinds.ts';
import { REGISTRY } from '../../parts/index.ts';

/** What a plan compares with. */
export interface OldSide {
  objects: KubeObject[];
  /** Where the objects are from, as a noun phrase. */
  source: string;
  /** What a reader must know before trusting the plan. */
  notes: string[];
  /** The clusters that it should have and lacks, each with the reason. */
  gaps: Map<string, string>;
}

/** Finding nothing is an error: taken for "everything is new", it would hide every rollout. */
export function fromManifests(path: string, namespace: string | undefined, shownAs = displayName(path)): OldSide {
  const { objects, hasList } = readManifests(readManifestFiles([path]));
  const clusters = ofKind(objects, CLUSTER);
  const isEmptyListing = hasList && objects.length === 0;
  if (!isEmptyListing && clusters.length === 0) {
    const hasIntents = findObject(objects, { apiVersion: API_VERSION, kind: 'ClusterIntent' });
    throw new Refusal(
      `${shownAs} holds no Cluster; it must hold earlier manifests${hasIntents ? ', not intents (for those, use --base)' : ''}`,
    );
  }
  for (const object of namespace === undefined ? [] : objects)
    if (!REGISTRY.kinds.of(object)?.clusterScoped) object.metadata.namespace ??= namespace;
  const source = `the manifests of ${counted(clusters.length, 'cluster')} in ${shownAs}`;
  return { objects, source, notes: [], gaps: new Map() };
}
