import { newObject } from '../../contract/objects.ts';
import { kindIn, type Chart, type Provider } from '../../contract/provider.ts';
import type { Cluster } from '../../intent/cluster.ts';
import type { Addon } from '../../intent/schema/spec.ts';
import { LABEL, type HelmChartProxySpec, type ResourceSetSpec } from '../../lib/cluster-api.ts';
import { sortedEntries } from '../../lib/collections.ts';
import { escapeGoTemplate } from '../../lib/escape.ts';
import { mergePatch, type JsonObject } from '../../lib/json.ts';
import { MARK, type KubeObject } from '../../lib/kube.ts';
import { fitName } from '../../lib/names.ts';
import { nonEmpty } from '../../lib/sparse.ts';
import { toYaml } from '../../lib/yaml/emit.ts';
import { CHART_PROXY, RESOURCE_SET } from '../../parts/addons/kinds.ts';
import type { Stage } from '../stage.ts';
import { autoscaler } from './autoscaler.ts';
import { calico, cilium } from './cni.ts';

/** Never hashed: a proxy under a new name uninstalls its release first. */
export function addonObjectName(cluster: string, addon: string): string {
  return fitName(`${cluster}-${addon === 'cloudController' ? 'cloud-controller' : addon}`);
}

export function builtInChart(cluster: Cluster, provider: Provider, addon: string): Chart | undefined {
  if (addon === 'cilium') return cilium(cluster);
  if (addon === 'calico') return calico(cluster);
  return addon === 'cloudController' || addon === 'csi' ? provider.chart?.(cluster, addon) : undefined;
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
    valuesTemplate: values && escapeGoTemplate(toYaml(values)),
  };
  const options = { name: addonObjectName(cluster.name, name), annotations: { [MARK.addon]: name } };
  const objects = [newObject(cluster, CHART_PROXY, options, { spec: proxy })];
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

export const addons: Stage = ({ cluster, provider, objects }) => {
  for (const [name, addon] of sortedEntries(cluster.spec.addons)) {
    if (name === 'autoscaler')
      objects.push(
        ...autoscaler(cluster, addonObjectName(cluster.name, name), addon, kindIn(provider, 'machine-template')),
      );
    else objects.push(...chartObjects(cluster, name, addon, builtInChart(cluster, provider, name)));
  }
};
