import { LABEL, PAUSED } from '../lib/cluster-api.ts';
import type { Diagnostics } from '../lib/diagnostics.ts';
import { isObject } from '../lib/json.ts';
import type { Labels } from '../lib/kube.ts';
import { isLabelKey } from '../lib/names.ts';
import { locate, nodeAt, toJson, type MapNode } from '../lib/yaml/tree.ts';
import { INPUT_RULES } from './input-rules.ts';

// What an intent's metadata hands on to its Cluster.

const RESERVED_LABELS = [LABEL.cluster, 'topology.cluster.x-k8s.io/owned'];

/** These are about the intent as a document. On the Cluster they would hide it, or lift its protection from pruning. */
const OF_HOSTS =
  /^(?:[\w.-]+\.)?(?:config\.k(?:8s|ubernetes)\.io|kpt\.dev|argoproj\.io|fluxcd\.io|kubectl\.kubernetes\.io)\//;

export function labelsOf(node: MapNode, diagnostics: Diagnostics): Labels {
  const given = nodeAt(node, ['metadata', 'labels']);
  const labels = given && toJson(given);
  if (!isObject(labels)) return {};
  for (const key of RESERVED_LABELS.filter((reserved) => reserved in labels)) {
    const location = locate(node, ['metadata', 'labels', key], 'key');
    diagnostics.report(INPUT_RULES.reservedLabel, location, { message: `the label ${key} is reserved` });
  }
  return Object.fromEntries(Object.entries(labels).filter(([, value]) => value !== null)) as Labels;
}

interface Obstacle {
  problem: string;
  fix?: string;
}

function obstacleIn(key: string): Obstacle | undefined {
  if (key === PAUSED) return { problem: 'would pause the cluster', fix: 'write paused: true in the spec' };
  if (key.startsWith('capifold.dev/')) return { problem: "is in capifold's own domain" };
  return isLabelKey(key.toLowerCase()) ? undefined : { problem: 'has a key that Kubernetes refuses' };
}

export const isCopied = (key: string): boolean => !OF_HOSTS.test(key) && !obstacleIn(key);

/** The first release took any map here and copied none of it, so what cannot be copied is only a warning. */
export function annotationsOf(node: MapNode, cluster: string, diagnostics: Diagnostics): Labels | undefined {
  const given = nodeAt(node, ['metadata', 'annotations']);
  if (given?.type !== 'map') return undefined;
  const annotations: Labels = {};
  for (const key of [...given.entries.keys()].sort()) {
    const value = given.entries.get(key);
    if (!value || OF_HOSTS.test(key)) continue;
    const obstacle =
      obstacleIn(key) ?? (value.type !== 'scalar' && { problem: `is a ${value.type}`, fix: 'write it as text' });
    if (obstacle) {
      const message = `the annotation ${key} ${obstacle.problem}, and is not copied to the Cluster`;
      const location = locate(node, ['metadata', 'annotations', key], 'key');
      diagnostics.report(INPUT_RULES.annotation, location, { message, fix: obstacle.fix, cluster });
    } else if (value.type === 'scalar' && value.value !== null)
      annotations[key] = value.ambiguous ?? value.padded ?? String(value.value);
  }
  return annotations;
}
