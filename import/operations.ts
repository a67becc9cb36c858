import type { Patch } from '../intent/schema/spec.ts';
import { own, sortedSet } from '../lib/collections.ts';
import { canonical, equal, isObject, type Json } from '../lib/json.ts';
import { toPointer, type Path } from '../lib/paths.ts';
import { LIST_KEYS } from '../plan/diff.ts';

export type Operation = NonNullable<Patch['json']>[number];

/** Operations that only work together, because each counts on the positions that the one before leaves in a list. */
export type Step = Operation[];

const identityOf = (entry: Json) =>
  isObject(entry)
    ? LIST_KEYS.filter((key) => key !== 'description')
        .map((key) => entry[key])
        .find((value) => typeof value === 'string')
    : undefined;

function listOperations(from: Json[], to: Json[], path: Path): Operation[] {
  // For each wanted entry, the generated one that becomes it: an equal one, or one of the same name or position.
  const sources: (number | undefined)[] = to.map(() => undefined);
  const pairBy = (fits: (old: Json, next: Json, i: number, j: number) => boolean) =>
    to.forEach((next, j) => {
      const index = from.findIndex((old, i) => !sources.includes(i) && fits(old, next, i, j));
      if (index >= 0) sources[j] ??= index;
    });
  pairBy((old, next) => equal(old, next));
  pairBy((old, next) => identityOf(old) !== undefined && identityOf(old) === identityOf(next));
  pairBy((old, next, i, j) => i === j && isObject(old) && isObject(next) && identityOf(old) === undefined);

  const operations = sources.flatMap((source, j) =>
    source === undefined ? [] : stepsBetween(from[source], to[j], [...path, source]).flat(),
  );
  const order: (number | undefined)[] = [...from.keys()].filter((index) => sources.includes(index));
  for (const index of [...from.keys()].reverse())
    if (!order.includes(index)) operations.push({ op: 'remove', path: toPointer([...path, index]) });
  sources.forEach((source, j) => {
    const now = source === undefined ? -1 : order.indexOf(source);
    if (now === j) return;
    if (now < 0) operations.push({ op: 'add', path: toPointer([...path, j === order.length ? '-' : j]), value: to[j] });
    else operations.push({ op: 'move', from: toPointer([...path, now]), path: toPointer([...path, j]) });
    if (now >= 0) order.splice(now, 1);
    order.splice(j, 0, source);
  });
  return operations;
}

/** The smallest RFC 6902 steps that turn one value into another. */
export function stepsBetween(from: Json | undefined, to: Json | undefined, path: Path = []): Step[] {
  if (equal(from, to)) return [];
  if (to === undefined) return [[{ op: 'remove', path: toPointer(path) }]];
  if (from === undefined) return [[{ op: 'add', path: toPointer(path), value: to }]];
  if (isObject(from) && isObject(to)) {
    return sortedSet([...Object.keys(from), ...Object.keys(to)]).flatMap((key) =>
      stepsBetween(own(from, key), own(to, key), [...path, key]),
    );
  }
  const whole: Step = [{ op: 'replace', path: toPointer(path), value: to }];
  const inParts = Array.isArray(from) && Array.isArray(to) ? listOperations(from, to, path) : whole;
  return [canonical(inParts).length < canonical(whole).length ? inParts : whole];
}
