import { GROUP } from '../../lib/cluster-api.ts';
import { copy, isObject, type Json, type JsonObject } from '../../lib/json.ts';
import type { KubeObject } from '../../lib/kube.ts';
import { matchingPaths, removeAt, setAt, stepsOf, valueAt } from '../../lib/paths.ts';

export const V1BETA1 = `${GROUP.infrastructure}/v1beta1`;
const V1BETA2 = `${GROUP.infrastructure}/v1beta2`;

type Move = [v1beta1: string, v1beta2: string, inverted?: true];

const IN_CLUSTER: Move[] = [
  ['apiServerLoadBalancer', 'apiServer.managedLoadBalancer'],
  ['apiServerPort', 'apiServer.port'],
  ['apiServerFixedIP', 'apiServer.fixedIP'],
  ['apiServerFloatingIP', 'apiServer.floatingIP'],
  ['disableAPIServerFloatingIP', 'apiServer.enableFloatingIP', true],
  ['disableExternalNetwork', 'enableExternalNetwork', true],
  ['networkMTU', 'managedNetwork.mtu'],
  ['disablePortSecurity', 'managedNetwork.enablePortSecurity', true],
  ['externalRouterIPs', 'managedRouter.externalIPs'],
  ['managedSecurityGroups.allNodesSecurityGroupRules', 'managedSecurityGroups.clusterNodesSecurityGroupRules'],
];
const IN_MACHINE: Move[] = [
  ['flavor', 'flavor.filter.name'],
  ['flavorID', 'flavor.id'],
];
const IN_PORT: Move[] = [['disablePortSecurity', 'enablePortSecurity', true]];

/** The fields that v1beta2 moved, by the map that holds them. Those turned from "disable" to "enable" are inverted. */
const MOVED: [pattern: string, moves: Move[]][] = [
  ['spec', IN_CLUSTER],
  ['spec.template.spec', IN_MACHINE],
  ['spec.bastion.spec', IN_MACHINE],
  ['spec.template.spec.ports.*', IN_PORT],
  ['spec.bastion.spec.ports.*', IN_PORT],
];

function move(map: JsonObject, moves: Move[]): void {
  const values: (Json | undefined)[] = moves.map(([from]) => valueAt(map, stepsOf(from)));
  moves.forEach(([from], index) => {
    if (values[index] === undefined) return;
    const path = from.split('.');
    removeAt(map, path);
    for (path.pop(); path.length > 0; path.pop()) {
      const parent = valueAt(map, path);
      if (isObject(parent) && Object.keys(parent).length === 0) removeAt(map, path);
    }
  });
  moves.forEach(([, to, inverted], index) => {
    const value = values[index];
    if (value !== undefined) setAt(map, stepsOf(to), inverted ? !value : value);
  });
}

function convert(object: KubeObject, apiVersion: string, direct: (move: Move) => Move): KubeObject {
  const result = { ...object, apiVersion, spec: copy(object.spec ?? {}) };
  for (const [pattern, moves] of MOVED) {
    for (const map of matchingPaths(result, pattern).map((path) => valueAt(result, path)))
      if (isObject(map)) move(map, moves.map(direct));
  }
  return result;
}

export function toV1beta2(object: KubeObject): KubeObject {
  return convert(object, V1BETA2, (forward) => forward);
}

export function toV1beta1(object: KubeObject): KubeObject {
  if (object.apiVersion !== V1BETA2) return object;
  return convert(object, V1BETA1, ([older, newer, inverted]) => [newer, older, inverted]);
}
