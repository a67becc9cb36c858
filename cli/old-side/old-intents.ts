import { renderFleet } from '../../functions/pipeline.ts';
import { newRun } from '../../functions/stage.ts';
import { checkEnvelope } from '../../intent/fleet.ts';
import { groupBy } from '../../lib/collections.ts';
import { Diagnostics, type Diagnostic } from '../../lib/diagnostics.ts';
import type { KubeObject } from '../../lib/kube.ts';
import { placeOf } from '../../lib/wording.ts';
import { nodeAt } from '../../lib/yaml/tree.ts';
import { REGISTRY } from '../../parts/index.ts';
import type { Found } from './survey.ts';

export interface OldIntent {
  intent: Found;
  profiles: Found[];
}

const lineOf = (error: Diagnostic) => `${placeOf(error)}: ${error.message}`;

export function profileNames({ node }: Found): string[] {
  const list = nodeAt(node, ['spec', 'profiles']);
  return list?.type === 'list' ? list.items.flatMap((item) => (item.type === 'scalar' ? String(item.value) : [])) : [];
}

export function faultInName(intent: Found): string | undefined {
  const diagnostics = new Diagnostics();
  checkEnvelope(intent, diagnostics);
  const error = diagnostics.inFileOrder().find(({ field = '' }) => /^metadata(?!\.labels|\.annotations)/.test(field));
  return error && lineOf(error);
}

function renderAlike(alike: [OldIntent, ...OldIntent[]], results: Map<string, KubeObject[] | string>): void {
  const diagnostics = new Diagnostics();
  const intents = alike.map(({ intent }) => intent);
  for (const { id, objects } of renderFleet([...alike[0].profiles, ...intents], newRun(REGISTRY, diagnostics)))
    results.set(id, objects);
  const errors = diagnostics.inFileOrder().filter(({ severity }) => severity === 'error');
  const firstErrors = new Map(
    errors.toReversed().flatMap((error) => [error.file, ...error.clusters].map((key) => [key, lineOf(error)] as const)),
  );
  for (const { id, file } of intents)
    if (!results.has(id))
      results.set(id, `its old intent does not render: ${firstErrors.get(id) ?? firstErrors.get(file) ?? file}`);
}

/** For each cluster its objects, or the reason why it has none. Two profiles of one name may each have their users. */
export function renderOld(all: readonly OldIntent[]): Map<string, KubeObject[] | string> {
  const results = new Map<string, KubeObject[] | string>();
  const sound = all.filter(({ intent, profiles }) => {
    const fault = [intent, ...profiles].find((each) => each.fault)?.fault;
    if (fault) results.set(intent.id, fault);
    return !fault;
  });
  for (const alike of groupBy(sound, ({ profiles }) =>
    JSON.stringify(profiles.map(({ file, id }) => [file, id])),
  ).values())
    renderAlike(alike, results);
  return results;
}
