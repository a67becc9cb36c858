import { byText, sortedSet } from '../lib/collections.ts';
import { textHash } from '../lib/names.ts';
import type { Path } from '../lib/paths.ts';
import type { Cluster } from './cluster.ts';
import type { Group } from './group.ts';
import type { Command, Nodes } from './schema/nodes.ts';

/** A value, and the field that set it. */
export interface Setting<T> {
  value: T;
  cause: Path;
}

/** The cluster's `nodes` and, above them, a group's own. */
export class NodeSettings {
  readonly #layers: Setting<Nodes>[];

  constructor(cluster: Cluster, group?: Group) {
    this.#layers = cluster.spec.nodes ? [{ value: cluster.spec.nodes, cause: ['nodes'] }] : [];
    if (group?.spec.nodes) this.#layers.push({ value: group.spec.nodes, cause: group.at('nodes') });
  }

  /** The upper layer's value of a field. */
  last<T>(field: keyof Nodes, pick: (nodes: Nodes) => T | undefined): Setting<T> | undefined {
    const layer = this.#layers.findLast(({ value }) => pick(value) !== undefined);
    return layer && { value: pick(layer.value) as T, cause: [...layer.cause, field] };
  }

  /** The entries of a map in key order, with the upper layer's replacing the lower's. */
  entries<T>(field: keyof Nodes, pick: (nodes: Nodes) => Record<string, T> | undefined): [string, Setting<T>][] {
    if (this.#layers.length === 0) return [];
    const settings = new Map<string, Setting<T>>();
    for (const { value: nodes, cause } of this.#layers) {
      for (const [key, value] of Object.entries(pick(nodes) ?? {}))
        settings.set(key, { value, cause: [...cause, field, key] });
    }
    return [...settings].sort(([a], [b]) => byText(a, b));
  }

  commands(when: 'before' | 'after'): Setting<Command>[] {
    return this.#layers.flatMap(({ value, cause }) =>
      (value.commands?.[when] ?? []).map((command, i) => ({ value: command, cause: [...cause, 'commands', when, i] })),
    );
  }

  /** Those of a list are named by their content, so that their order does not matter. */
  get trustedCAs(): [string, Setting<string>][] {
    return this.entries('trustedCAs', ({ trustedCAs }) =>
      Array.isArray(trustedCAs)
        ? Object.fromEntries(trustedCAs.map((pem) => [`ca-${textHash(pem.trim())}`, pem]))
        : trustedCAs,
    );
  }

  get proxy(): Setting<string> | undefined {
    return this.last('proxy', (nodes) => nodes.proxy?.url);
  }

  get bypass(): string[] {
    return this.#layers.flatMap(({ value }) => value.proxy?.bypass ?? []);
  }
}

/** What never goes through the proxy. The zones' ranges stay out, or a new zone would replace every machine. */
export function ownAddresses(cluster: Cluster): string[] {
  const { pods, services, apiAddress, domain, spec } = cluster;
  const always = ['localhost', '127.0.0.1', '169.254.169.254', '.svc', `.${domain}`];
  const nodes =
    spec.network?.nodes ?? (cluster.has('nodeBypass') ? cluster.dialect.machines?.nodeRange?.(cluster) : undefined);
  return [...always, cluster.hasPodRange ? pods : undefined, services, nodes, apiAddress?.host].filter(
    (entry) => entry !== undefined,
  );
}

export interface Proxy {
  url: string;
  bypass: string;
}

export function proxyOf(cluster: Cluster, group?: Group): Proxy | undefined {
  const settings = new NodeSettings(cluster, group);
  const url = settings.proxy?.value;
  return url ? { url, bypass: sortedSet([...ownAddresses(cluster), ...settings.bypass]).join(',') } : undefined;
}
