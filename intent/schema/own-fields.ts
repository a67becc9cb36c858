import type { InferShape, Shape } from './kit.ts';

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
  settings: unknown;
  api: unknown;
  network: unknown;
  zone: unknown;
  machine: unknown;
}

type ValuesIn<S, Name> = Name extends keyof S ? (S[Name] extends Shape ? InferShape<S[Name]> : unknown) : unknown;

export interface FieldsOf<Own extends OwnFields, Name extends string = string> extends Fields {
  settings: ValuesIn<Own['sections'], 'spec'> extends Record<Name, infer Settings> ? Settings : unknown;
  api: ValuesIn<Own['sections'], 'api'>;
  network: ValuesIn<Own['sections'], 'network'>;
  zone: ValuesIn<Own['sections'], 'zone'>;
  machine: ValuesIn<Own['sections'], 'group'> &
    ValuesIn<Own['sections'], 'controlPlane'> &
    ValuesIn<Own['sections'], 'pool'>;
}

/** Built on first use, so that a run pays only for the parts that it meets. */
export class OwnFields<S extends Sections = Sections> {
  #sections?: S;

  constructor(private readonly make: () => S) {}

  get sections(): S {
    return (this.#sections ??= this.make());
  }

  /** Those in the map that a pattern names, such as `pools.*`. */
  at(pattern: string): Shape | undefined {
    const { spec, api, network, zone, group, controlPlane, pool } = this.sections;
    if (pattern === 'controlPlane') return { ...group, ...controlPlane };
    if (pattern === 'pools.*') return { ...group, ...pool };
    return { '': spec, api, network, 'zones.*': zone }[pattern];
  }
}
