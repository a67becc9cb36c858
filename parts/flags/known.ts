import { minorsAhead } from '../../lib/versions.ts';
import { nearest } from '../../lib/wording.ts';
import { ADMISSION_PLUGINS, CIPHER_SUITES, FLAGS, GATES, RELEASES } from './tables.ts';

export const PROGRAMS = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubelet', 'etcd'] as const;
export type Program = (typeof PROGRAMS)[number];

export type ValueKind = 'boolean' | 'integer' | 'number' | 'duration' | 'text';

/** Older releases are in the tables only to tell a name that was removed from one that is misspelt. */
export const OLDEST_CHECKED = 29;

interface Span {
  first: number;
  last: number;
  detail: string;
}

/** The names of one sort, through the releases. It reads its text when first asked, so most renders never do. */
export class Names {
  #spans?: Map<string, Span[]>;

  constructor(private readonly table: string) {}

  get #all(): Map<string, Span[]> {
    if (this.#spans) return this.#spans;
    this.#spans = new Map();
    for (const line of this.table.trim().split('\n')) {
      const [ranges = '', name = '', detail = ''] = line.split(' ');
      const spans = ranges.split(',').map((range) => {
        const [first = 0, last = 0] = range.split('-').map(Number);
        return { first, last, detail };
      });
      this.#spans.set(name, [...(this.#spans.get(name) ?? []), ...spans]);
    }
    return this.#spans;
  }

  /** Undefined where the release lacks the name. */
  detailOf(name: string, minor: number): string | undefined {
    return this.#all.get(name)?.find(({ first, last }) => first <= minor && minor <= last)?.detail;
  }

  /** What to do about a name that the release lacks. */
  advice(name: string, minor: number): string {
    const bare = (word: string) => word.replace(/[-_.]/g, '').toLowerCase();
    const meant = [...this.#all.keys()].find((known) => bare(known) === bare(name)) ?? name;
    if (this.detailOf(meant, minor) !== undefined) return `write ${meant}`;
    const spans = this.#all.get(meant) ?? [];
    const arrives = Math.min(...spans.map(({ first }) => first).filter((first) => first > minor));
    if (arrives < Infinity) return `it comes with Kubernetes 1.${arrives}, so upgrade first or remove it`;

    const present = [...this.#all.keys()].filter((known) => this.detailOf(known, minor) !== undefined);
    if (spans.length === 0) {
      const near = nearest(name, present);
      return near ? `did you mean ${near}?` : 'correct or remove it';
    }
    const heir = present.find((known) => known === meant.replace(/^experimental-/, ''));
    const last = Math.max(...spans.map((span) => span.last));
    const next = RELEASES.find((release) => release > last);
    return `it was removed ${next === last + 1 ? 'in' : 'by'} Kubernetes 1.${next}, so ${heir ? `write ${heir}` : 'remove it'}`;
  }
}

export const KNOWN = {
  flags: Object.fromEntries(PROGRAMS.map((program) => [program, new Names(FLAGS[program])])) as Record<Program, Names>,
  gates: new Names(GATES),
  plugins: new Names(ADMISSION_PLUGINS),
  ciphers: new Names(CIPHER_SUITES),
};

/** The minor release of a version, if the tables know it in full. */
export function checkedMinor(version: string): number | undefined {
  const minor = minorsAhead(version, 'v1.0.0');
  return minor >= OLDEST_CHECKED && RELEASES.includes(minor) ? minor : undefined;
}
