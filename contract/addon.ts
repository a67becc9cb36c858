import type { Cluster } from '../intent/cluster.ts';
import type { Fields } from '../intent/schema/own-fields.ts';
import type { Addon } from '../intent/schema/addons.ts';
import type { Json, JsonObject } from '../lib/json.ts';
import type { KubeObject } from '../lib/kube.ts';
import type { Source } from '../lib/yaml/parse.ts';
import type { Provider } from './provider.ts';

export type Reader = (source: Source) => Json[];

/** All that capifold knows of one add-on. */
export interface AddOn<F extends Fields = Fields> {
  /** Its key in `spec.addons`. */
  name: string;
  /** Uninstalling it takes the cluster down, so it is never pruned. */
  vital?: boolean;
  objects(cluster: Cluster<F>, spec: Addon, provider: Provider): KubeObject[];
  /** What a cluster with these objects must get from elsewhere, since its intent does not install the add-on. */
  missing?(objects: readonly KubeObject[], provider: Provider): string | undefined;
  /** From its own objects, the fields that the rest of a cluster depends on, which `import` needs first. */
  draftOutline?(own: readonly KubeObject[], read: Reader): JsonObject | undefined;
  /** The other fields, which may depend on the rest. It is handed its YAML reader, so that a render loads none. */
  draft(own: readonly KubeObject[], cluster: Cluster<F>, read: Reader): JsonObject | undefined;
}
