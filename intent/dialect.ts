import type { Path } from '../lib/paths.ts';
import type { Cluster } from './cluster.ts';
import type { Defaults } from './defaults.ts';
import type { Group } from './group.ts';
import type { Alternatives } from './merge.ts';
import type { Rule } from './rules/rule.ts';
import type { Capacity } from './schema/machines.ts';
import type { FileSpec } from './schema/nodes.ts';
import type { Fields, ProviderSchemas } from './schema/spec.ts';

/** What a provider needs in a machine's bootstrap data. Its text is not escaped, so it may hold Jinja. */
export interface BootstrapNeeds {
  nodeName: string;
  kubeletArgs?: Record<string, string>;
  commands?: string[];
  /** Each with the field that asks for it, in case the user's own files clash. */
  files?: { path: string; file: FileSpec; cause: Path }[];
}

export interface KubeadmDialect<F extends Fields> {
  needs(group: Group<F>): BootstrapNeeds;
  /** What one machine offers, where the intent implies it; `published` where the provider finds out by itself. */
  capacity(group: Group<F>): Capacity | 'published' | undefined;
}

/** A provider's part in reading an intent. */
export interface Dialect<F extends Fields = Fields> {
  /** Its key in `spec`. */
  name: string;
  title: string;
  schemas(): ProviderSchemas;
  defaults: Defaults;
  alternatives?: Alternatives;
  /** Common fields that it cannot honour, each with the reason. */
  unavailable: Readonly<Record<string, string>>;
  rules: readonly Rule<F>[];
  /** Whether a group that lists no zones runs in this one. All do, unless stated. */
  isDefaultZone?(cluster: Cluster<F>, zone: string, group: Group<F>): boolean;
  /** Absent where a service runs the control plane and the machines. */
  kubeadm?: KubeadmDialect<F>;
}
