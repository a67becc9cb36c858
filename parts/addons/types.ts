import type { Selector } from '../../lib/cluster-api.ts';

export type HelmChartProxySpec = {
  clusterSelector: Selector;
  repoURL: string;
  chartName: string;
  version?: string;
  releaseName?: string;
  namespace?: string;
  options?: { install: { createNamespace: boolean }; upgrade: { resetValues: boolean } };
  valuesTemplate?: string;
};

export type ResourceSetSpec = {
  strategy: string;
  clusterSelector: Selector;
  resources: { kind: string; name: string }[];
};
