import type { Size } from '../intent/schema/machines.ts';
import type { Json } from '../lib/json.ts';
import type { KubeObject } from '../lib/kube.ts';
import type { Path } from '../lib/paths.ts';

/** From the worst to the mildest. */
export const EFFECTS = ['refused', 'ineffective', 'deletes', 'rolls', 'creates', 'in-place'] as const;
export type Effect = (typeof EFFECTS)[number];

export interface FieldChange {
  /** Within `spec`. The entry of a list that has keys stands under its key. */
  path: Path;
  before: Json | undefined;
  after: Json | undefined;
}

export interface UpdateRule {
  /** Dotted patterns within `spec`, each covering all that lies below it. The empty pattern covers everything. */
  fields: string[];
  effect: Effect;
  /** What really happens, where the effect does not say it all. */
  because?: string;
  when?(change: FieldChange, before: KubeObject, after: KubeObject): boolean;
}

export interface KindUpdates {
  /** The first rule that fits a changed field decides. Without one, the change is made in place. */
  rules: UpdateRule[];
  /** What the API server and webhooks fill in, by pattern. */
  defaulted?: Readonly<Record<string, Json>>;
  /** What controllers may have written into the spec of `before`, where `after` leaves it to them. */
  written?(before: KubeObject, after: KubeObject): string[];
  /** The user's words for fields, by pattern. */
  words?: Readonly<Record<string, string>>;
  /** Brings the API versions of a kind into one form. */
  normalize?(object: KubeObject): KubeObject;
}

/** A machine group on both sides of a change. */
export interface GroupUpdate {
  before: { owner: KubeObject; template?: KubeObject };
  after: { owner: KubeObject; template?: KubeObject };
}

/** A provider's table of what may change. */
export interface Updates {
  kinds: Readonly<Record<string, KindUpdates>>;
  /** The image of a machine template, unless the provider derives it from the version. */
  imageOf?(template: KubeObject): Json | undefined;
  /** The bounds of a MachinePool that the cloud scales, from its infrastructure object. */
  sizeOf?(pool: KubeObject): Size | undefined;
  /** Why a group's change is harmful in a way that no single field shows. */
  harm?(update: GroupUpdate): string | undefined;
}

/** A CEL rule that compares with `oldSelf` does not run when the field is added or removed. */
export const isReplaced = ({ before, after }: FieldChange): boolean => before !== undefined && after !== undefined;

export const FROZEN_TEMPLATE: UpdateRule = {
  fields: ['template.spec'],
  effect: 'refused',
  because: 'a machine template cannot change under its name',
};
