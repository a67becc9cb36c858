import { mapFrom } from '../contract/importing.ts';
import { AUTOSCALER_IMAGE, ownArguments } from '../functions/addons/autoscaler.ts';
import { addonObjectName, builtInChart } from '../functions/addons/index.ts';
import type { Cluster } from '../intent/cluster.ts';
import type { HelmChartProxySpec, ResourceSetSpec } from '../lib/cluster-api.ts';
import { own } from '../lib/collections.ts';
import { unescapeGoTemplate } from '../lib/escape.ts';
import { equal, isObject, type Json, type JsonObject } from '../lib/json.ts';
import { annotation, findObject, MARK, ofKind, specOf, type KubeObject } from '../lib/kube.ts';
import { valueAt } from '../lib/paths.ts';
import { nonEmpty, unless } from '../lib/sparse.ts';
import { loadDocuments } from '../lib/yaml/manifests.ts';
import { CHART_PROXY, DEPLOYMENT, RESOURCE_SET } from '../parts/addons/kinds.ts';
import type { Found } from './existing.ts';

// Only the add-ons that capifold itself wrote are read back. Those of others stay theirs, and are listed.

function proxiesOf({ nearby, cluster }: Found): [name: string, proxy: KubeObject][] {
  return ofKind(nearby, CHART_PROXY).flatMap((proxy) => {
    const name = annotation(proxy, MARK.addon);
    return name && annotation(proxy, MARK.cluster) === cluster.metadata.name ? [[name, proxy]] : [];
  });
}

/** The values that, merged over the generated ones, give these. */
function beyond(values: Json | undefined, generated: Json | undefined): Json | undefined {
  if (!isObject(values) || !isObject(generated)) return equal(values, generated) ? undefined : values;
  return mapFrom(Object.entries(values), ([key, value]) => [key, beyond(value, own(generated, key))]);
}

function autoscalerFields({ nearby }: Found, cluster: Cluster): JsonObject | undefined {
  const deployment = findObject(nearby, DEPLOYMENT, addonObjectName(cluster.name, 'autoscaler'));
  if (!deployment || !annotation(deployment, MARK.addon)) return undefined;
  const { image, args } = valueAt(deployment.spec, ['template', 'spec', 'containers', 0]) as {
    image: string;
    args: string[];
  };
  const [, repository, version] = /^(.*):([^:]*)$/.exec(image) ?? [];
  const extraArgs = mapFrom(
    args.filter((flag) => !ownArguments(cluster).includes(flag)),
    (flag) => {
      const [, name = '', value = ''] = /^--([^=]*)=?(.*)$/s.exec(flag) ?? [];
      return [name, value.replaceAll('$$', '$')];
    },
  );
  return {
    version,
    values: nonEmpty({ extraArgs, image: nonEmpty({ repository: unless(AUTOSCALER_IMAGE, repository) }) }),
  };
}

/** What decides the control plane's files, and so must be known before those are read. */
export function addonOutlines(found: Found): JsonObject | undefined {
  return mapFrom(proxiesOf(found), ([name, proxy]) => {
    const resourceSet = findObject(found.nearby, RESOURCE_SET, proxy.metadata.name);
    return [
      name,
      {
        version: specOf<HelmChartProxySpec>(proxy).version,
        resourceSet: resourceSet && specOf<ResourceSetSpec>(resourceSet).resources[0]?.name,
      },
    ];
  });
}

export function addonDetails(found: Found, cluster: Cluster): JsonObject {
  const charts = mapFrom(proxiesOf(found), ([name, proxy]) => {
    const { repoURL, chartName, namespace, valuesTemplate = '' } = specOf<HelmChartProxySpec>(proxy);
    const builtIn = builtInChart(cluster, found.provider, name);
    const [values] = loadDocuments({ file: proxy.metadata.name, text: unescapeGoTemplate(valuesTemplate) });
    return [
      name,
      {
        repo: unless(builtIn?.repo, repoURL),
        chart: unless(builtIn?.chart, chartName),
        namespace: unless(builtIn?.namespace ?? name, namespace),
        values: beyond(values, builtIn?.values),
      },
    ];
  });
  return { ...charts, autoscaler: autoscalerFields(found, cluster) };
}
