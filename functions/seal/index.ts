import { groupBy, sortedEntries } from '../../lib/collections.ts';
import { equal } from '../../lib/json.ts';
import { MARK, titleOf, type KubeObject } from '../../lib/kube.ts';
import { hashedName } from '../../lib/names.ts';
import { dotted } from '../../lib/paths.ts';
import { sourceOf } from '../blame.ts';
import { factsOf, hashOf, referenceFinder } from '../kinds.ts';
import { STAGE_RULES } from '../stage-rules.ts';
import { report, type OpenBundle, type Run, type Stage } from '../stage.ts';
import { gitopsAnnotations } from './gitops.ts';

function checkNames(bundle: OpenBundle, run: Run, byTitle: Map<string, KubeObject[]>): void {
  // One clash of two pools shows in several kinds, and is worth one message.
  const reported = new Set<string>();
  for (const [title, [first, second]] of byTitle) {
    if (!first || !second) continue;
    const [one, other] = [first, second].map((object) => dotted(sourceOf(object)) || 'the cluster');
    if (reported.has(`${one} ${other}`)) continue;
    reported.add(`${one} ${other}`);
    report(run, bundle, STAGE_RULES.nameClash, sourceOf(second), {
      message: `${one} and ${other} would both have the ${title}`,
    });
  }
}

function checkAdoptions(bundle: OpenBundle, run: Run, byTitle: Map<string, KubeObject[]>): void {
  for (const [kind, names] of sortedEntries(bundle.cluster.spec.adopt)) {
    const isHashed = factsOf(kind, bundle.provider).hashed === true;
    for (const [generated, adopted] of sortedEntries(names)) {
      const at = ['adopt', kind, generated];
      if (isHashed !== (typeof adopted === 'object')) {
        const fix = isHashed ? 'write {name, hash}; capifold import finds both' : 'write the name alone';
        report(run, bundle, STAGE_RULES.adoptForm, at, {
          message: `the name of a ${kind} carries ${isHashed ? 'a' : 'no'} hash`,
          fix,
        });
      } else if (!byTitle.has(`${kind}/${bundle.cluster.nameOf(kind, generated)}`)) {
        report(run, bundle, STAGE_RULES.adoptIdle, at, {
          message: `there is no ${kind} that would be called ${generated}`,
        });
      }
    }
  }
}

/** Names each hashed object after whatever it refers to, since those names are part of its content. */
function renameAll({ objects, provider, cluster }: OpenBundle, byTitle: Map<string, KubeObject[]>): void {
  const referencesOf = referenceFinder(objects, provider);
  const visited = new Set<KubeObject>();
  const visit = (object: KubeObject): void => {
    if (visited.has(object)) return;
    visited.add(object);
    const links = referencesOf(object).flatMap((reference) => {
      const [target] = byTitle.get(`${reference.kind}/${reference.name}`) ?? [];
      return target ? [{ reference, target }] : [];
    });
    for (const { reference, target } of links) {
      visit(target);
      reference.rename(target.metadata.name);
    }
    if (!factsOf(object.kind, provider).hashed) return;
    const { metadata } = object;
    const hash = hashOf(object, provider);
    const adopted = cluster.adopted(object.kind, metadata.name);
    const keepsName = typeof adopted === 'object' && adopted.hash === hash;
    metadata.name = keepsName ? adopted.name : hashedName(metadata.name, hash);
    if (keepsName) metadata.annotations = { ...metadata.annotations, [MARK.adopted]: hash };
    for (const { reference, target } of links) if (target === object) reference.rename(metadata.name);
  };
  objects.forEach(visit);
}

/** Groups that were adopted with one template between them share it until they differ. */
function withoutRepeats(objects: KubeObject[]): KubeObject[] {
  return [...groupBy(objects, titleOf).values()].flatMap(([first, ...rest]) => [
    first,
    ...rest.filter(({ spec }) => !equal(spec, first.spec)),
  ]);
}

export const seal: Stage = (bundle, run) => {
  const byTitle = groupBy(bundle.objects, titleOf);
  checkNames(bundle, run, byTitle);
  checkAdoptions(bundle, run, byTitle);
  renameAll(bundle, byTitle);
  for (const object of bundle.objects) {
    // A patch's own value wins, which is how a cluster is released for teardown.
    const annotations = (object.metadata.annotations ??= {});
    for (const [key, value] of Object.entries(gitopsAnnotations(object, factsOf(object.kind, bundle.provider))))
      annotations[key] ??= value;
  }
  const objects = bundle.cluster.spec.adopt ? withoutRepeats(bundle.objects) : bundle.objects;
  bundle.objects = objects.sort((a, b) => Number(b.kind === 'Cluster') - Number(a.kind === 'Cluster'));
  bundle.sealed = true;
};
