import type { Json } from '../../lib/json.ts';
import { below, dotted, valueAt } from '../../lib/paths.ts';
import { fieldsOf, type InferShape, type Shape } from './kit.ts';
import { plainOf, type Plain } from './plain.ts';

/** The fields that a part adds to the intent, by where they stand. */
export interface Sections {
  /** At the top of the spec. The part that a provider is named after has its settings here, under that name. */
  spec?: Shape;
  api?: Shape;
  network?: Shape;
  zone?: Shape;
  /** On the control plane and on each pool. */
  group?: Shape;
  controlPlane?: Shape;
  pool?: Shape;
}

/** The values that a part's own fields admit. */
export interface Fields {
  spec: unknown;
  settings: unknown;
  api: unknown;
  network: unknown;
  zone: unknown;
  machine: unknown;
}

type ValuesIn<S, Name> = Name extends keyof S ? (S[Name] extends Shape ? InferShape<S[Name]> : unknown) : unknown;

export interface FieldsOf<Own extends OwnFields, Name extends string = string> extends Fields {
  spec: ValuesIn<Own['sections'], 'spec'>;
  settings: ValuesIn<Own['sections'], 'spec'> extends Record<Name, infer Settings> ? Settings : unknown;
  api: ValuesIn<Own['sections'], 'api'>;
  network: ValuesIn<Own['sections'], 'network'>;
  zone: ValuesIn<Own['sections'], 'zone'>;
  machine: ValuesIn<Own['sections'], 'group'> &
    ValuesIn<Own['sections'], 'controlPlane'> &
    ValuesIn<Own['sections'], 'pool'>;
}

/** Whose values a plain field has: the cluster's, or a group's. */
export type Scope = 'cluster' | 'controlPlane' | 'pool';

export interface PlainField extends Omit<Plain, 'default'> {
  /** Within the spec, or within a group. */
  path: string[];
  default?: Json;
}

const PATTERNS: Record<Scope, string[]> = { cluster: [], controlPlane: ['controlPlane'], pool: ['pools', '*'] };

function plainFieldsIn(shape: Shape = {}, scope: Scope, above: string[] = []): PlainField[] {
  return Object.entries(shape).flatMap(([key, schema]) => {
    const [plain, path] = [plainOf(schema), [...above, key]];
    if (!plain) return plainFieldsIn(fieldsOf(schema), scope, path);
    return {
      ...plain,
      path,
      default: typeof plain.default === 'object' ? valueAt(plain.default, [scope]) : plain.default,
    };
  });
}

/** Built on first use, so that a run pays only for the parts that it meets. */
export class OwnFields<S extends Sections = Sections> {
  #sections?: S;
  readonly #plain: Partial<Record<Scope, PlainField[]>> = {};

  constructor(private readonly make: () => S) {}

  get sections(): S {
    if (this.#sections) return this.#sections;
    this.#sections = this.make();
    const [stray] = plainFieldsIn(this.#sections.zone, 'cluster');
    if (stray)
      throw new Error(`the zone's field ${dotted(stray.path)} cannot be plain, since no one object stands for a zone`);
    return this.#sections;
  }

  /** Those in the map that a pattern names, such as `pools.*`. */
  at(pattern: string): Shape | undefined {
    const { spec, api, network, zone, group = {}, controlPlane, pool } = this.sections;
    if (pattern === 'pools.*') return { ...group, ...pool };
    if (pattern !== 'controlPlane') return { '': spec, api, network, 'zones.*': zone }[pattern];
    return {
      ...Object.fromEntries(Object.entries(group).filter(([, schema]) => !plainOf(schema)?.refused)),
      ...controlPlane,
    };
  }

  plain(scope: Scope): PlainField[] {
    const inMap = (pattern: string, above?: string[]) => plainFieldsIn(this.at(pattern), scope, above);
    return (this.#plain[scope] ??=
      scope === 'cluster'
        ? [...inMap(''), ...inMap('api', ['api']), ...inMap('network', ['network'])]
        : inMap(PATTERNS[scope].join('.')));
  }

  get defaults(): Record<string, Json> {
    const entries = (Object.keys(PATTERNS) as Scope[]).flatMap((scope) =>
      this.plain(scope).flatMap(({ path, default: value }) =>
        value === undefined ? [] : [[[...PATTERNS[scope], ...path].join('.'), value] as const],
      ),
    );
    return Object.fromEntries(entries);
  }

  /** Why fields are refused, by pattern. */
  get reasons(): Record<string, string> {
    const entries = this.plain('pool').flatMap(({ path, refused }) =>
      refused ? [[path.join('.'), refused.controlPlane] as const] : [],
    );
    return below('controlPlane', Object.fromEntries(entries));
  }
}
