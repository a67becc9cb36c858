import type { Size } from '../intent/schema/machines.ts';
import type { KubeObject, ObjectType } from '../lib/kube.ts';
import type { Reader } from './addon.ts';
import type { Effect, Outcome } from './updates.ts';

// A kind's update rules see one field at a time. A review sees the whole edit, beside the rest of its cluster.

export interface Verdict {
  effect: Effect;
  causes: string[];
  machines?: Size;
  /** The update rule that gave it, if one did. */
  rule?: Outcome;
  /** Set on the verdict about a group's size. */
  isResize?: boolean;
  /** The group's machines are outdated, and are replaced only after something else has happened. */
  rollsLater?: boolean;
  /** Machines end and none replaces them, though the effect is neither a deletion nor a shrinking. */
  loses?: boolean;
}

/** One cluster's objects, before or after a change. Old ones may be of any API version, so read them by path. */
export interface ClusterView {
  objects: readonly KubeObject[];
  sizeOf(object: KubeObject): Size;
  /** The objects that one refers to. */
  targetsOf(object: KubeObject): KubeObject[];
}

export interface Edit {
  /** Absent for an object that is new. */
  old: KubeObject | undefined;
  next: KubeObject;
  before: ClusterView;
  after: ClusterView;
  /** What is said so far of the object's spec and size. */
  verdicts: Verdict[];
  read: Reader;
}

export interface Review {
  of: ObjectType;
  /** The verdicts as they should stand. */
  revise(edit: Edit): Verdict[];
}

export const isRoll = ({ effect }: Verdict): boolean => effect === 'rolls';

export function ineffective(causes: readonly (string | undefined)[]): Verdict[] {
  return causes.flatMap((cause): Verdict[] => (cause ? [{ effect: 'ineffective', causes: [cause] }] : []));
}

/** A review that adds a verdict for each cause that it finds, and takes nothing away. */
export function harmsOf(type: ObjectType, find: (edit: Edit) => (string | undefined)[]): Review {
  return { of: type, revise: (edit) => [...edit.verdicts, ...ineffective(find(edit))] };
}

/** The same edit, which does not happen for now. */
export function stalled({ effect, causes, machines }: Verdict, because: string): Verdict {
  return { effect: 'ineffective', causes: [...causes, because], machines, rollsLater: effect === 'rolls' };
}
