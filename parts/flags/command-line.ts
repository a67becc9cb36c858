import { Group } from '../../intent/group.ts';
import type { Setting } from '../../intent/node-settings.ts';
import { setupOf, type Flag } from '../../intent/node-setup.ts';
import { groupBy, memoized } from '../../lib/collections.ts';
import type { Path } from '../../lib/paths.ts';
import type { Program } from './known.ts';

/** The flags that one program gets from the intent, over those that kubeadm gives it. */
export class CommandLine {
  readonly #flags: ReadonlyMap<string, Setting<Flag>[]>;

  constructor(
    readonly program: Program,
    /** Of Kubernetes. */
    readonly version: string,
    flags: readonly Setting<Flag>[],
  ) {
    // The programs of Kubernetes take an underscore for a hyphen.
    const nameOf = ({ name }: Flag) => (program === 'etcd' ? name : name.replaceAll('_', '-'));
    this.#flags = groupBy(flags, ({ value }) => nameOf(value));
  }

  get names(): string[] {
    return [...this.#flags.keys()];
  }

  has(name: string): boolean {
    return this.#flags.has(name);
  }

  at(name: string): Path {
    return this.#flags.get(name)?.at(-1)?.cause ?? [];
  }

  /** Undefined too for a value that only the machine knows. */
  text(name: string): string | undefined {
    const value = this.#flags.get(name)?.at(-1)?.value.value;
    return typeof value === 'string' ? value : undefined;
  }

  /** A patch can repeat a flag, and then its lists add up. */
  list(name: string): string[] | undefined {
    const values = this.#flags.get(name)?.map(({ value }) => value.value);
    return values?.every((value) => typeof value === 'string') ? values.join().split(',').filter(Boolean) : undefined;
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
