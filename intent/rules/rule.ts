import type { RuleInfo } from '../../lib/diagnostics.ts';
import type { KubeObject } from '../../lib/kube.ts';
import type { Path } from '../../lib/paths.ts';
import type { Cluster } from '../cluster.ts';
import type { Group } from '../group.ts';
import type { Fields } from '../schema/own-fields.ts';

/** A place within `spec`, as a path or as dotted text. */
export type Field = Path | string;

/** The one place outside `spec` that a rule can name. The empty path is the cluster's name. */
export const NAMESPACE: Path = ['metadata', 'namespace'];

/** `fix` replaces the rule's general one. */
export type Report = (field: Field, message: string, fix?: string) => void;

/** Something that only one cluster of a fleet may have. */
export interface Claim {
  /** Equal keys clash. */
  key: string;
  what: string;
  field: Field;
}

/** A named check, with one of the methods below for whatever it is about. */
export interface Rule<F extends Fields = Fields> extends RuleInfo {
  cluster?(cluster: Cluster<F>, report: Report): void;
  /** Runs on the control plane and on each pool. */
  group?(group: Group<F>, report: Report): void;
  pool?(pool: Group<F>, report: Report): void;
  zone?(zone: string, report: Report, cluster: Cluster<F>): void;
  /** Runs on each object that a patch changed, and reports paths in it. What was so before the patches is dropped. */
  patched?(object: KubeObject, report: Report, all: readonly KubeObject[], cluster: Cluster<F>): void;
  claims?(cluster: Cluster<F>): Claim[];
  /** Something that all clusters which have it must have alike. */
  agreement?(cluster: Cluster<F>): Claim | undefined;
}

export function pathOf(field: Field): Path {
  return typeof field === 'string' ? field.split('.').filter(Boolean) : field;
}
