import { parse } from 'yaml';
import { importClusters } from '../../import/index.ts';
import { formatDiagnostic, render } from '../../index.ts';
import { mergePatch } from '../../lib/json.ts';
import { markedCluster } from '../../lib/kube.ts';
import { REGISTRY } from '../../parts/index.ts';
import { plan } from '../../plan/index.ts';
import { example, read } from './project.ts';

/** An example's intent, with an edit in YAML merged into its spec. A null removes a field. */
export function intentOf(name, ...edits) {
  const intent = parse(read(example(name), 'cluster.yaml'));
  return edits.reduce(
    (result, edit) => mergePatch(result, { spec: typeof edit === 'string' ? parse(`{${edit}}`) : edit }),
    intent,
  );
}

export const renamed = (intent, name, namespace = 'fleet') => ({ ...intent, metadata: { name, namespace } });

export function objectsOf(...inputs) {
  const { ok, objects, diagnostics } = render(inputs);
  if (!ok) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  return objects;
}

/** The one object of a kind whose name starts with this. */
export function pick(objects, kind, name = '') {
  const found = objects.filter((object) => object.kind === kind && object.metadata.name.startsWith(name));
  if (found.length !== 1) throw new Error(`${found.length} objects are a ${kind} called ${name}…`);
  return found[0];
}

export const findingsOf = (...inputs) => render(inputs).diagnostics.filter(({ severity }) => severity !== 'note');

/** The plan from one cluster's objects to another version of them. */
export const planOf = (before, after) =>
  plan([{ id: markedCluster(after[0]), objects: after, provider: REGISTRY.of(after) }], before, REGISTRY);

export const imported = (objects) => importClusters(objects, REGISTRY);
