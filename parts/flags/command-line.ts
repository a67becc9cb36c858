import { Group } from '../../intent/group.ts';
import type { Setting } from '../../intent/node-settings.ts';
import { setupOf, type Flag, type Text } from '../../intent/node-setup.ts';
import { memoized } from '../../lib/collections.ts';
import type { Path } from '../../lib/paths.ts';
import type { Program } from './known.ts';

/** The flags that one program gets from the intent, over those that kubeadm gives it. */
export class CommandLine {
  readonly #flags: ReadonlyMap<string, Setting<Text>>;

  constructor(
    readonly program: Program,
    /** Of Kubernetes. */
    readonly version: string,
    flags: readonly Setting<Flag>[],
  ) {
    // The programs of Kubernetes take an underscore for a hyphen.
    const nameOf = ({ name }: Flag) => (program === 'etcd' ? name : name.replaceAll('_', '-'));
    this.#flags = new Map(flags.map(({ value, cause }) => [nameOf(value), { value: value.value, cause }]));
  }

  get names(): string[] {
    return [...this.#flags.keys()];
  }

  has(name: string): boolean {
    return this.#flags.has(name);
  }

  at(name: string): Path {
    return this.#flags.get(name)?.cause ?? [];
  }

  /** Undefined too for a value that only the machine knows. */
  text(name: string): string | undefined {
    const value = this.#flags.get(name)?.value;
    return typeof value === 'string' ? value : undefined;
  }

  list(name: string): string[] | undefined {
    return this.text(name)?.split(',').filter(Boolean);
  }

  isOff(name: string): boolean {
    return isFalse(this.text(name));
  }
}

/** As Go reads a boolean. */
export const isFalse = (text = ''): boolean => /^(?:0|f|F|false|False|FALSE)$/.test(text);
export const isBoolean = (text: string): boolean => isFalse(text) || /^(?:1|t|T|true|True|TRUE)$/.test(text);

export const kubeletOf = memoized(
  (group: Group) => new CommandLine('kubelet', group.version, setupOf(group).kubeletArgs),
);
