import { GROUP } from '../../lib/cluster-api.ts';
import { copy, isObject, type Json, type JsonObject } from '../../lib/json.ts';
import type { KubeObject } from '../../lib/kube.ts';
import { removeAt, setAt, valueAt } from '../../lib/paths.ts';

export const V1BETA1 = `${GROUP.infrastructure}/v1beta1`;
const V1BETA2 = `${GROUP.infrastructure}/v1beta2`;

/** The fields that v1beta2 moved. Those that it also turned from "disable" to "enable" are inverted. */
const MOVED: [v1beta1: string, v1beta2: string, inverted?: true][] = [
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
  ['template.spec.flavor', 'template.spec.flavor.filter.name'],
  ['template.spec.flavorID', 'template.spec.flavor.id'],
];

function convert(object: KubeObject, apiVersion: string, moves: typeof MOVED): KubeObject {
  const spec = copy(object.spec ?? {}) as JsonObject;
  const values: (Json | undefined)[] = moves.map(([from]) => valueAt(spec, from.split('.')));
  moves.forEach(([from], index) => {
    if (values[index] === undefined) return;
    const path = from.split('.');
    removeAt(spec, path);
    for (path.pop(); path.length > 0; path.pop()) {
      const parent = valueAt(spec, path);
      if (isObject(parent) && Object.keys(parent).length === 0) removeAt(spec, path);
    }
  });
  moves.forEach(([, to, inverted], index) => {
    const value = values[index];
    if (value !== undefined) setAt(spec, to.split('.'), inverted ? !value : value);
  });
  return { ...object, apiVersion, spec };
}

export function toV1beta2(object: KubeObject): KubeObject {
  return convert(object, V1BETA2, MOVED);
}

export function toV1beta1(object: KubeObject): KubeObject {
  if (object.apiVersion !== V1BETA2) return object;
  return convert(
    object,
    V1BETA1,
    MOVED.map(([older, newer, inverted]) => [newer, older, inverted]),
  );
}
