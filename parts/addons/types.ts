import { selectorShape } from '../../lib/cluster-api.ts';
import { BOOLEAN, list, someOf, struct, TEXT, type TypeOf } from '../../lib/shape.ts';

export const helmChartProxySpecShape = () =>
  struct(
    { clusterSelector: selectorShape(), repoURL: TEXT, chartName: TEXT },
    {
      version: TEXT,
      releaseName: TEXT,
      namespace: TEXT,
      options: someOf({ install: someOf({ createNamespace: BOOLEAN }), upgrade: someOf({ resetValues: BOOLEAN }) }),
      valuesTemplate: TEXT,
    },
  );
export type HelmChartProxySpec = TypeOf<typeof helmChartProxySpecShape>;

export const resourceSetSpecShape = () =>
  struct(
    { clusterSelector: selectorShape(), resources: list(struct({ kind: TEXT, name: TEXT }, {})) },
    { strategy: TEXT },
  );
export type ResourceSetSpec = TypeOf<typeof resourceSetSpecShape>;
