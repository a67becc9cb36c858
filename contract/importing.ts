import { CNI_TRAFFIC, cniRules, PROTOCOL_NUMBERS, type FirewallRule } from '../intent/firewall.ts';
import type { Cni } from '../intent/schema/network.ts';
import { equal, type Json, type JsonObject } from '../lib/json.ts';
import type { KubeObject } from '../lib/kube.ts';
import { nonEmpty, unless } from '../lib/sparse.ts';

/** A control plane, MachineDeployment or MachinePool, with what its infrastructure reference names. */
export interface ExistingGroup {
  owner: KubeObject;
  template: KubeObject;
  failureDomain?: string;
}

/** One cluster's manifests, as `import` found them. */
export interface Existing {
  cluster: KubeObject;
  infrastructure: KubeObject;
  controlPlane: KubeObject;
  /** Absent where the control plane has no machines. */
  controlPlaneGroup?: ExistingGroup;
  workers: ExistingGroup[];
  /** All objects of the cluster's namespace, and those without one. */
  nearby: readonly KubeObject[];
}

/** A provider's reading of those manifests. It need not be complete: patches close whatever gap is left. */
export interface Draft {
  spec: JsonObject;
  /** The provider's machine fields for a group, and its zone. */
  group(group: ExistingGroup): { zone?: string; fields: JsonObject };
  /** The objects that stand for a zone and that no reference leads to. */
  zoneObjects?: ReadonlyMap<string, KubeObject>;
}

export const gi = (size: number | undefined): string | undefined => (size ? `${size}Gi` : undefined);

/** A disk that has only a size is written as that size. */
export function diskField(disk: JsonObject): Json | undefined {
  return nonEmpty({ ...disk, size: undefined }) ? disk : disk.size;
}

export function mapFrom<T>(
  items: readonly T[] | undefined,
  entry: (item: T) => [string, Json | undefined],
): JsonObject | undefined {
  return nonEmpty(Object.fromEntries((items ?? []).map(entry)));
}

const traffic = ({ protocol, ports, from, to }: FirewallRule) => ({ protocol, ports, from, to });

/** Reads firewall rules as `network.cni` and `network.allow`. */
export function firewallFields(rules: readonly FirewallRule[]): JsonObject {
  const has = (wanted: FirewallRule, among = rules) => among.some((rule) => equal(traffic(rule), traffic(wanted)));
  const cnis = (Object.keys(CNI_TRAFFIC).sort() as Cni[]).filter(
    (cni) => cni !== 'none' && cniRules([cni]).every((rule) => has(rule)),
  );
  const allow = mapFrom(
    rules.filter((rule) => !has(rule, cniRules(cnis))),
    ({ name, protocol, ports, from, to }) => [
      name.replace(/[^\w.]+/g, '-').replace(/^[\W_]+|[\W_]+$/g, ''),
      {
        protocol: unless(
          'tcp',
          Object.keys(PROTOCOL_NUMBERS).find((word) => PROTOCOL_NUMBERS[word] === protocol) ?? protocol,
        ),
        port: ports && (ports[0] === ports[1] ? ports[0] : ports.join('-')),
        from: unless('nodes', from.length === 1 ? from[0] : from),
        to: unless('nodes', to),
      },
    ],
  );
  return { cni: cnis.length > 1 ? cnis : unless('cilium', cnis[0] ?? 'none'), allow };
}
