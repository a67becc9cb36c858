import type { Review } from '../../contract/review.ts';
import type { Cluster } from '../../intent/cluster.ts';
import type { Rule } from '../../intent/rules/rule.ts';
import { sortedEntries } from '../../lib/collections.ts';
import { equal, isObject, type Json, type JsonObject } from '../../lib/json.ts';
import { annotation, type Labels } from '../../lib/kube.ts';
import { contentHash } from '../../lib/names.ts';
import { stepsOf, valueAt } from '../../lib/paths.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { chooseFrom } from '../../lib/wording.ts';
import { CHART_PROXY, CLASS_HASHES, classesIn } from './kinds.ts';

export const AS_DEFAULT_CLASS = { 'storageclass.kubernetes.io/is-default-class': 'true' };
const FILESYSTEM = 'csi.storage.k8s.io/fstype';

export const CLASS_DEFAULTS = { 'addons.*.storageClasses.*.reclaimPolicy': 'Delete' } as const;

/** What the drivers' charts have in common of a class. */
export interface ClassFields {
  name: string;
  annotations?: Labels;
  settings: JsonObject;
}

const entriesOf = (cluster: Cluster) =>
  sortedEntries(cluster.addon('csi')?.storageClasses).flatMap(([name, entry]) => (entry ? [{ name, ...entry }] : []));

/** Undefined where the intent leaves the classes to the chart. `implied` are the driver's parameters by default. */
export function storageClassesOf(cluster: Cluster, implied: Labels = {}): ClassFields[] | undefined {
  if (!cluster.addon('csi')?.storageClasses) return undefined;
  return entriesOf(cluster).map(({ name, type, filesystem, parameters, reclaimPolicy, default: isDefault }) => ({
    name,
    annotations: isDefault ? AS_DEFAULT_CLASS : undefined,
    settings: {
      reclaimPolicy: reclaimPolicy ?? CLASS_DEFAULTS['addons.*.storageClasses.*.reclaimPolicy'],
      allowVolumeExpansion: true,
      // A volume that is made before its pod has a node can end up in another zone.
      volumeBindingMode: 'WaitForFirstConsumer',
      parameters: nonEmpty(
        Object.fromEntries(
          sortedEntries({
            ...implied,
            ...(type && { type }),
            ...(filesystem && { [FILESYSTEM]: filesystem }),
            ...parameters,
          }),
        ),
      ),
    },
  }));
}

/** The name and the entry of `storageClasses` that give a class. `metadata` has its name and annotations. */
export function classEntry(metadata: Json | undefined, settings: Json, implied: Labels = {}): [string, JsonObject] {
  const given = valueAt(settings, ['parameters']);
  const own = Object.entries(isObject(given) ? given : {}).filter(([key, value]) => implied[key] !== value);
  const { type, [FILESYSTEM]: filesystem, ...parameters } = Object.fromEntries(own);
  const name = valueAt(metadata, ['name']);
  const entry = {
    default: equal(valueAt(metadata, ['annotations']), AS_DEFAULT_CLASS) || undefined,
    type,
    filesystem,
    reclaimPolicy: unless(
      CLASS_DEFAULTS['addons.*.storageClasses.*.reclaimPolicy'],
      valueAt(settings, ['reclaimPolicy']),
    ),
    parameters: nonEmpty(parameters),
  };
  return [typeof name === 'string' ? name : '', entry];
}

export const classHashes = (classes: readonly ClassFields[]): string =>
  classes.map(({ name, settings }) => `${name}=${contentHash(settings)}`).join(' ');

/** `rivals` are the values by which a chart takes its classes, and `types` those of a cloud that has a fixed set. */
export const storageClassRule = (rivals: string[], types?: readonly string[]): Rule => ({
  id: 'storage-classes',
  why: 'Only the CSI driver has storage classes, one of which is the default, and they come from one place.',
  fix: 'keep one of the two',
  cluster(cluster, report) {
    for (const [name, { storageClasses, values }] of sortedEntries(cluster.spec.addons)) {
      if (!storageClasses) continue;
      const at = ['addons', name, 'storageClasses'];
      if (name !== 'csi') report(at, 'only csi takes storageClasses', 'move them to addons.csi');
      for (const rival of rivals.filter((field) => valueAt(values, stepsOf(field)) !== undefined))
        report(
          ['addons', name, 'values', ...stepsOf(rival)],
          `the value ${rival} and storageClasses both define the classes`,
        );
    }
    const entries = entriesOf(cluster);
    const [first, ...others] = entries.filter((entry) => entry.default);
    for (const { name } of others)
      report(
        ['addons', 'csi', 'storageClasses', name, 'default'],
        `both ${first?.name} and ${name} are the default class`,
      );
    for (const { name, type, parameters = {} } of entries) {
      if (type && types && !types.includes(type))
        report(
          ['addons', 'csi', 'storageClasses', name, 'type'],
          `there is no volume type ${type}`,
          chooseFrom(type, types),
        );
      for (const key of Object.keys(parameters).filter((each) =>
        /^(?:type|(?:csi\.storage\.k8s\.io\/)?fstype)$/i.test(each),
      ))
        report(
          ['addons', 'csi', 'storageClasses', name, 'parameters', key],
          `the parameter ${key} has a field of its own`,
          'use type or filesystem',
        );
    }
  },
});

export const CLASSES_REVIEW: Review = {
  of: CHART_PROXY,
  revise({ old, next, verdicts }) {
    const [from, to] = [old, next].map((proxy) => classesIn(proxy && annotation(proxy, CLASS_HASHES)));
    const lost = from ? [...from.keys()].filter((name) => !to?.has(name)) : old && to ? ['of the chart'] : [];
    if (lost.length === 0) return verdicts;
    const cause = `storage classes ${lost.join(', ')} removed (their volumes stay, and a new claim for one waits for ever)`;
    return [...verdicts, { effect: 'in-place', causes: [cause] }];
  },
};
