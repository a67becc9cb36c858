import type { Dialect } from '../intent/dialect.ts';
import type { Json } from '../lib/json.ts';
import { isOfKind } from '../lib/kube.ts';
import type { ScaffoldData } from '../templates/index.js';
import type { AddOn } from './addon.ts';
import { typeNamedBy, type Kind, type Role } from './kinds.ts';
import type { Bootstrap, ControlPlane, Infrastructure, Part, Pools } from './part.ts';

export type Roles = {
  infrastructure: Infrastructure;
  bootstrap?: Bootstrap;
  controlPlane: ControlPlane;
  /** That of the pools which name no `type`. */
  pools: Pools;
};

/** A combination of parts that makes a whole cluster. */
export interface Provider extends Dialect {
  parts: readonly Part[];
  roles: Roles;
  pools: readonly [Pools, ...Pools[]];
  kinds: readonly Kind[];
  /** A built-in add-on of one of its parts, or else a chart or manifests of the user's under this name. */
  addon(name: string): AddOn;
  /** The intent that `init` writes. Without one, `init` does not offer the provider. */
  scaffold?(data: ScaffoldData): string;
}

/** A provider's kind in one of these roles. */
export function kindIn({ name, kinds }: Provider, ...roles: Role[]): Kind {
  const kind = kinds.find(({ role }) => roles.includes(role));
  if (!kind) throw new Error(`no part of ${name} declares a kind with the role ${roles.join(' or ')}`);
  return kind;
}

export function isHosted({ kinds }: Provider): boolean {
  return kinds.some(({ role }) => role === 'hosted-control-plane');
}

/** Whether a reference names one of a provider's kinds. */
export function declares({ kinds }: Provider, ref: Json | undefined): boolean {
  const type = typeNamedBy(ref);
  return type !== undefined && kinds.some((kind) => isOfKind(type, kind));
}
