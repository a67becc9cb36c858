import type { AddOn, Reader } from '../../contract/addon.ts';
import { mapFrom } from '../../contract/importing.ts';
import { newObject } from '../../contract/objects.ts';
import type { Cluster } from '../../intent/cluster.ts';
import type { Traffic } from '../../intent/firewall.ts';
import type { Report } from '../../intent/rules/rule.ts';
import type { Allowance } from '../../intent/schema/network.ts';
import type { Fields } from '../../intent/schema/own-fields.ts';
import type { Addon } from '../../intent/schema/spec.ts';
import { LABEL } from '../../lib/cluster-api.ts';
import { own } from '../../lib/collections.ts';
import { equal, isObject, mergePatch, type Json, type JsonObject } from '../../lib/json.ts';
import { findObject, MARK, ofKind, specOf, type KubeObject } from '../../lib/kube.ts';
import { fitName } from '../../lib/names.ts';
import type { Path } from '../../lib/paths.ts';
import { nonEmpty, unless } from '../../lib/sparse.ts';
import { toYaml } from '../../lib/yaml/emit.ts';
import { CHART_PROXY, REPLACED_CLASSES, RESOURCE_SET } from './kinds.ts';
import type { HelmChartProxySpec, ResourceSetSpec } from './types.ts';

export interface Chart {
  repo: string;
  chart: string;
  namespace: string;
  values: JsonObject;
  /** A resource-set Secret to deliver with it. */
  resourceSet?: string;
  /** The chart's own StorageClasses that the values define anew. */
  replacesClasses?: string[];
}

/** A HelmChartProxy's values are a Go template, in which this stands for two braces. */
const GO_BRACES = '{{"{{"}}';

/** Never hashed: a proxy under a new name uninstalls its release first. */
export function addonObjectName(cluster: string, addon: string): string {
  return fitName(`${cluster}-${addon === 'cloudController' ? 'cloud-controller' : addon}`);
}

function chartObjects(cluster: Cluster, name: string, addon: Addon, builtIn: Chart | undefined): KubeObject[] {
  const clusterSelector = { matchLabels: { [LABEL.cluster]: cluster.name } };
  const values = nonEmpty(mergePatch(builtIn?.values, addon.values ?? {}) as JsonObject);
  const proxy: HelmChartProxySpec = {
    clusterSelector,
    repoURL: addon.repo ?? builtIn?.repo ?? '',
    chartName: addon.chart ?? builtIn?.chart ?? '',
    version: addon.version,
    releaseName: builtIn?.chart ?? name,
    namespace: addon.namespace ?? builtIn?.namespace ?? name,
    // Without resetValues, Helm keeps the old values when the new ones are empty.
    options: { install: { createNamespace: true }, upgrade: { resetValues: true } },
    valuesTemplate: values && toYaml(values).replaceAll('{{', GO_BRACES),
  };
  const options = { name: addonObjectName(cluster.name, name), annotations: { [MARK.addon]: name } };
  const annotations = { ...options.annotations, [REPLACED_CLASSES]: builtIn?.replacesClasses?.join(' ') };
  const objects = [newObject(cluster, CHART_PROXY, { ...options, annotations }, { spec: proxy })];
  if (builtIn?.resourceSet) {
    const spec: ResourceSetSpec = {
      strategy: 'Reconcile',
      clusterSelector,
      resources: [{ kind: 'Secret', name: builtIn.resourceSet }],
    };
    objects.push(newObject(cluster, RESOURCE_SET, options, { spec }));
  }
  return objects;
}

/** The values that, merged over the generated ones, give these. */
function beyond(values: Json | undefined, generated: Json | undefined): Json | undefined {
  if (!isObject(values) || !isObject(generated)) return equal(values, generated) ? undefined : values;
  return mapFrom(Object.entries(values), ([key, value]) => [key, beyond(value, own(generated, key))]);
}

function chartFields(name: string, proxy: KubeObject, builtIn: Chart | undefined, read: Reader): JsonObject {
  const { repoURL, chartName, namespace, valuesTemplate = '' } = specOf<HelmChartProxySpec>(proxy);
  const [values] = read({ file: proxy.metadata.name, text: valuesTemplate.replaceAll(GO_BRACES, '{{') });
  return {
    repo: unless(builtIn?.repo, repoURL),
    chart: unless(builtIn?.chart, chartName),
    namespace: unless(builtIn?.namespace ?? name, namespace),
    values: beyond(values, builtIn?.values),
  };
}

/** An add-on that is a Helm chart. Without `builtIn`, the user says which. */
export function chartAddon<F extends Fields>(name: string, builtIn?: (cluster: Cluster<F>) => Chart): AddOn<F> {
  return {
    name,
    objects: (cluster, spec) => chartObjects(cluster, name, spec, builtIn?.(cluster)),
    draftOutline(own) {
      const [proxy, resourceSet] = [findObject(own, CHART_PROXY), findObject(own, RESOURCE_SET)];
      return (
        proxy && {
          version: specOf<HelmChartProxySpec>(proxy).version,
          resourceSet: resourceSet && specOf<ResourceSetSpec>(resourceSet).resources[0]?.name,
        }
      );
    },
    draft(own, cluster, read) {
      const proxy = findObject(own, CHART_PROXY);
      return proxy && chartFields(name, proxy, builtIn?.(cluster), read);
    },
  };
}

export interface CniFacts {
  chart(cluster: Cluster): Chart;
  /** What must be open between all nodes, by the name of its firewall rule. */
  traffic: Record<string, Allowance>;
  /** What the user's values need beyond that. A cause is a path within the values. */
  furtherTraffic(values: JsonObject): Traffic[];
  /** The value, if any, that has packets between pods travel without a tunnel. */
  nativeRouting(values: JsonObject): Path | undefined;
  check?(spec: Addon, report: Report): void;
}

export function hasChart(objects: readonly KubeObject[], chart: string): boolean {
  return ofKind(objects, CHART_PROXY).some((proxy) => specOf<HelmChartProxySpec>(proxy).chartName === chart);
}
