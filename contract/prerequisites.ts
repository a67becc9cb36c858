import { groupBy } from '../lib/collections.ts';
import { findObject, type KubeObject } from '../lib/kube.ts';
import type { Prerequisite } from './part.ts';
import { kindIn, type Provider } from './provider.ts';

/** `rest` continues the sentence after the Secret's name, and its key if there is one. */
export function secretNeeded(namespace: string | undefined, name: string, rest: string, key?: string): Prerequisite {
  const title = `Secret ${namespace}/${name}`;
  return { category: 'secret', text: `${title} ${key ? `with the key ${key}, ` : ''}${rest}`, secret: { title, key } };
}

/** What must exist before one cluster's objects can work, each once. */
export function prerequisitesOf(objects: readonly KubeObject[], provider: Provider): Prerequisite[] {
  if (!findObject(objects, kindIn(provider, 'cluster'))) return [];
  const all = provider.parts.flatMap((part) => part.prerequisites?.(objects, provider) ?? []);
  const subjectOf = ({ text, secret }: Prerequisite) => (secret?.key ? `${secret.title} ${secret.key}` : text);
  return [...groupBy(all, subjectOf).values()].map(([first]) => first);
}

/** For a list to work through: all that one Secret must hold, in one entry. */
export function withEachSecretOnce(prerequisites: readonly Prerequisite[]): Prerequisite[] {
  return [...groupBy(prerequisites, ({ secret, text }) => secret?.title ?? text)].map(
    ([title, [first, ...others]]) => ({
      category: first.category,
      text: [first.text, ...others.map(({ text }) => text.slice(title.length))].join(';'),
      command: first.command,
    }),
  );
}
